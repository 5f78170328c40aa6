package backuppolicy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

const (
	// allowedLag is how far the log may be behind, beyond its interval. It covers an election and a slow upload.
	allowedLag = 15 * time.Second
	// windowRefresh is how often the window's end is written.
	windowRefresh = 5 * time.Minute
)

func met(conditionType, reason, message string) metav1.Condition {
	return metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: reason, Message: message}
}

func unmet(conditionType, reason string, cause error) metav1.Condition {
	return metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: reason, Message: strings.ReplaceAll(cause.Error(), "\n", "; ")}
}

// outlasting is what stays of a status when the policy or its repository does not. Only a later drill clears a failed one.
func outlasting(s v1beta1.EtcdBackupPolicyStatus) (left v1beta1.EtcdBackupPolicyStatus) {
	if s.LastDrill.Result == v1beta1.DrillFailed {
		left.LastDrill = s.LastDrill
	}
	return left
}

func (p *pass) report(ctx context.Context) error {
	conditions := []metav1.Condition{p.snapshotsReady(), p.pruned()}
	if p.logging() {
		conditions = append(conditions, p.logReady())
	}
	if p.policy.Verification.Mode == v1beta1.Enabled || p.identitiesErr != nil {
		conditions = append(conditions, p.verified())
	}
	before := slices.Clone(p.cluster.Status.Conditions)
	changed := func(c metav1.Condition) bool {
		old := meta.FindStatusCondition(before, c.Type)
		return old == nil || old.Reason != c.Reason
	}
	p.noteWindow(slices.ContainsFunc(conditions, changed))
	if p.status.NextSnapshotTime = nil; p.schedules.snapshotsErr == nil {
		p.status.NextSnapshotTime = new(metav1.NewTime(p.schedules.snapshots.Upcoming(p.lastSnapshot(), p.now)))
	}
	err := p.reporter.Patch(ctx, p.cluster, &p.cluster.Status.Conditions, func() {
		p.cluster.Status.BackupPolicy = p.status
		status.SetPolicyConditions(p.cluster, &p.cluster.Status.Conditions, conditions)
	})
	for _, c := range conditions {
		if err == nil && c.Status == metav1.ConditionFalse && c.Reason != v1beta1.StartingReason && changed(c) {
			p.reporter.Warn(p.cluster, c)
		}
	}
	return err
}

// noteWindow rounds the times inwards, so that both can be restored.
func (p *pass) noteWindow(force bool) {
	s, old := p.survey, p.status.Window
	if s.err != nil || s.at.IsZero() {
		return
	}
	if state := p.recording(); s.based && state.Timeline.ID == s.timeline && state.Stored > s.to.Revision {
		s.to = chain.Point{Revision: state.Stored, Time: state.StoredUntil}
	}
	from := metav1.NewTime(s.from.Time.Add(time.Second - 1)).Rfc3339Copy()
	to := metav1.NewTime(s.to.Time).Rfc3339Copy()
	if to.Before(&from) {
		from = to
	}
	window := v1beta1.RestorableWindow{Timeline: v1beta1.Word(s.timeline), FromRevision: s.from.Revision, FromTime: &from, ToRevision: s.to.Revision, ToTime: &to}
	switch {
	case s.base == "":
		p.status.Window = v1beta1.RestorableWindow{}
	case force || window.Timeline != old.Timeline || window.FromRevision != old.FromRevision || old.ToTime == nil,
		window.ToRevision != old.ToRevision && (p.now.Sub(old.ToTime.Time) > windowRefresh || s.ended.Equal(p.now)):
		p.status.Window = window
	}
}

func (p *pass) snapshotsReady() metav1.Condition {
	const conditionType = v1beta1.FullSnapshotBackupReady
	if err := errors.Join(p.unusable, p.schedules.snapshotsErr); err != nil {
		return unmet(conditionType, v1beta1.PolicyUnusableReason, err)
	}
	var trouble error
	var failed bool
	if n := len(p.requests); n > 0 && !p.requests[n-1].Succeeded() && p.current(&p.requests[n-1]) {
		last := p.requests[n-1]
		if c := meta.FindStatusCondition(last.Status.Conditions, v1beta1.BackupCompleted); c != nil {
			trouble = fmt.Errorf("HCPEtcdBackup %s: %s", last.Name, c.Message)
		}
		// A retry does not hide the failure before it.
		failed = last.Finished() || n > 1 && !p.requests[n-2].Succeeded() && p.current(&p.requests[n-2])
	} else if ready := readiness(p.cluster); ready.Status != metav1.ConditionTrue {
		trouble = fmt.Errorf("etcd is not Ready: %s", ready.Reason)
	}
	switch last := p.lastSnapshot(); {
	case !last.IsZero() && p.now.After(p.deadline(last)):
		return unmet(conditionType, v1beta1.StaleReason, errors.Join(fmt.Errorf("the last snapshot is from %s", last.UTC().Format(time.RFC3339)), trouble))
	case failed:
		return unmet(conditionType, v1beta1.BackupFailedReason, cmp.Or(trouble, errors.New("the last snapshot has failed, and another is requested")))
	case p.survey.err != nil:
		return unmet(conditionType, v1beta1.StoreUnusableReason, p.survey.err)
	case last.IsZero() || p.survey.empty:
		return unmet(conditionType, v1beta1.StartingReason, errors.Join(errors.New("there is no snapshot yet"), trouble))
	}
	return met(conditionType, v1beta1.AsExpectedReason, "")
}

// deadline is when the snapshot after the one at last is overdue: at its timeout, or when the next is due as well.
func (p *pass) deadline(last time.Time) time.Time {
	s := p.schedules.snapshots
	slot := s.Next(last)
	return s.Start(slot).Add(min(time.Duration(p.policy.SnapshotTimeoutSeconds)*time.Second, s.Next(slot).Sub(slot)))
}

func (p *pass) logReady() metav1.Condition {
	const conditionType = v1beta1.DeltaSnapshotBackupReady
	ready, state := readiness(p.cluster), p.recording()
	lag := time.Duration(p.policy.ChangeLog.IntervalSeconds)*time.Second + allowedLag
	trouble := cmp.Or(state.StoreErr, state.EtcdErr)
	switch {
	case p.route == "":
		return unmet(conditionType, v1beta1.PolicyUnusableReason, cmp.Or(p.unusable, errors.New(ready.Message)))
	case ready.Reason == v1beta1.ScaledToZeroReason && p.survey.err != nil:
		return unmet(conditionType, v1beta1.StoreUnusableReason, p.survey.err)
	case ready.Reason == v1beta1.ScaledToZeroReason && state.StoreErr == nil:
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionUnknown, Reason: ready.Reason, Message: "etcd is stopped"}
	case p.now.Sub(state.Complete) > lag && p.now.Sub(p.started) <= lag:
		return unmet(conditionType, v1beta1.StartingReason, errors.Join(errors.New("the recorder is starting"), trouble))
	case state.Timeline.ID == "":
		return unmet(conditionType, v1beta1.StaleReason, errors.Join(errors.New("the recorder cannot start"), trouble))
	case p.now.Sub(state.Complete) > lag:
		return unmet(conditionType, v1beta1.StaleReason, errors.Join(errors.New("the log is behind"), trouble))
	case p.survey.err != nil:
		return unmet(conditionType, v1beta1.StoreUnusableReason, p.survey.err)
	case !p.survey.based || p.survey.timeline != state.Timeline.ID:
		return unmet(conditionType, v1beta1.NoBaseSnapshotReason, fmt.Errorf("no snapshot leads to the end of timeline %s yet: %s", state.Timeline.ID, cmp.Or(state.Timeline.Cause, "it is new, or has lost a part")))
	}
	return met(conditionType, v1beta1.AsExpectedReason, "")
}

func (p *pass) verified() metav1.Condition {
	const conditionType = v1beta1.BackupVerified
	last := p.status.LastDrill
	switch err := errors.Join(p.schedules.drillsErr, p.identitiesErr); {
	case err != nil:
		return unmet(conditionType, v1beta1.PolicyUnusableReason, err)
	case last.Time == nil:
		return status.Unknown(conditionType, "No drill has ended yet.")
	case last.Result == v1beta1.DrillFailed:
		return unmet(conditionType, v1beta1.DrillFailedReason, errors.New(string(last.Message)))
	case p.now.After(p.schedules.drills.Start(p.schedules.drills.Next(last.Time.Time)).Add(2 * time.Duration(p.policy.SnapshotTimeoutSeconds) * time.Second)):
		return unmet(conditionType, v1beta1.StaleReason, fmt.Errorf("the last drill ended at %s", last.Time.UTC().Format(time.RFC3339)))
	case last.Result == v1beta1.Word(drill.DigestsOnly):
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionUnknown, Reason: string(last.Result), Message: string(last.Message)}
	}
	return met(conditionType, string(last.Result), string(last.Message))
}

func (p *pass) pruned() metav1.Condition {
	if err := cmp.Or(p.survey.err, p.survey.pruneErr); err != nil {
		return unmet(v1beta1.BackupsPruned, v1beta1.PruneFailedReason, err)
	} else if p.survey.at.IsZero() {
		return status.Unknown(v1beta1.BackupsPruned, "The store has not been opened.")
	}
	return met(v1beta1.BackupsPruned, v1beta1.AsExpectedReason, "")
}
