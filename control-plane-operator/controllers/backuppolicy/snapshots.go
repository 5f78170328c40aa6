package backuppolicy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
)

const (
	// A request's annotations say what it is for, and how many there have been for that.
	occasionAnnotation = "hypershift.openshift.io/occasion"
	attemptAnnotation  = "hypershift.openshift.io/attempt"
	// keptRequests is how many that succeeded are kept, and as many that failed.
	keptRequests = 3
)

// schedules are the policy's. One that is wrong is zero, with its error.
type schedules struct {
	snapshots, drills       schedule.Spread
	snapshotsErr, drillsErr error
}

func readSchedules(cluster *v1beta1.HCPEtcdCluster) (s schedules) {
	policy := cluster.Spec.BackupPolicy
	read := func(expression v1beta1.CronSchedule, purpose string) (schedule.Spread, error) {
		zone, err := schedule.Zone(policy.TimeZone)
		if err != nil {
			return schedule.Spread{}, err
		}
		parsed, err := schedule.Parse(string(expression), zone)
		return schedule.Spread{Schedule: parsed, Window: time.Duration(*policy.SpreadSeconds) * time.Second, Seed: string(cluster.UID) + purpose}, err
	}
	s.snapshots, s.snapshotsErr = read(policy.Schedule, "")
	s.drills, s.drillsErr = read(policy.Verification.Schedule, "drill")
	return s
}

func (p *pass) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: p.cluster.Namespace, Name: name, Labels: map[string]string{naming.BackupPolicyLabel: naming.EtcdOf(p.cluster).Name},
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(p.cluster, v1beta1.SchemeGroupVersion.WithKind("HCPEtcdCluster"))},
	}
}

func (p *pass) own() []client.ListOption {
	return []client.ListOption{client.InNamespace(p.cluster.Namespace), client.MatchingLabels(p.meta("").Labels)}
}

func (p *pass) readRequests(ctx context.Context) error {
	var list v1beta1.HCPEtcdBackupList
	err := p.client.List(ctx, &list, p.own()...)
	p.requests = slices.DeleteFunc(list.Items, func(r v1beta1.HCPEtcdBackup) bool { return !metav1.IsControlledBy(&r, p.cluster) })
	slices.SortFunc(p.requests, func(a, b v1beta1.HCPEtcdBackup) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(attemptOf(&a), attemptOf(&b)))
	})
	for _, r := range p.requests {
		if r.Succeeded() && p.current(&r) {
			p.noteSnapshot(r.Status.StartTime.Time)
		}
	}
	return err
}

func (p *pass) current(r *v1beta1.HCPEtcdBackup) bool {
	return equality.Semantic.DeepEqual(r.Spec.Storage, p.policy.Storage)
}

func attemptOf(r *v1beta1.HCPEtcdBackup) int {
	attempt, _ := strconv.Atoi(r.Annotations[attemptAnnotation])
	return attempt
}

func (p *pass) lastSnapshot() time.Time {
	return cmp.Or(p.status.LastSnapshotTime, &metav1.Time{}).Time
}

// occasion names what a snapshot is needed for now, or is empty. Any snapshot serves them all.
func (p *pass) occasion(ctx context.Context) string {
	surveyed := p.survey.err == nil && !p.survey.at.IsZero()
	if p.schedules.snapshotsErr == nil {
		if slot := p.schedules.snapshots.Latest(p.now); slot.After(p.lastSnapshot()) || surveyed && p.survey.empty {
			return slot.UTC().Format("20060102-1504")
		}
	}
	switch timeline, drill := p.recording().Timeline, p.status.LastDrill; {
	case timeline.ID != "" && (surveyed && p.survey.recorded == timeline.ID && !p.survey.based || p.lastSnapshot().Add(time.Second).Before(timeline.StartedAt)):
		return "base-" + timeline.ID[len(timeline.ID)-8:]
	// The pause keeps damage that every snapshot has from making one after another.
	case drill.Result == v1beta1.DrillFailed && strings.Contains(string(drill.Message), catalog.ErrDamaged.Error()) && drill.Time.Sub(p.lastSnapshot()) > drillRetry/2:
		return "repair-" + drill.Time.UTC().Format("20060102-1504")
	case surveyed && p.survey.empty:
		return "first"
	case p.foldDue() && (!p.canRead() || p.foldFailed == p.survey.base):
		return "after-" + p.survey.base[len(p.survey.base)-8:]
	}
	return p.occasionOfChange(ctx, surveyed)
}

// occasionOfChange is for an upgrade that is to come, a restore that has been, or keys that no recovery bundle has.
func (p *pass) occasionOfChange(ctx context.Context, surveyed bool) string {
	upgrade, restore := p.record.Upgrade, p.record.Restore
	switch {
	case upgrade.Phase == etcdplan.Pending && p.lastSnapshot().Before(upgrade.Since) && p.now.After(upgrade.Since):
		return "upgrade-" + upgrade.Since.UTC().Format("20060102-150405")
	case restore.Phase == etcdplan.Restored && surveyed && p.survey.highest < restore.RaiseTo:
		return "restored-" + restore.ID
	case !surveyed || p.to.Lock.Empty():
		return ""
	}
	if b, _ := recovery.Read(ctx, p.client, p.cluster); b != nil && !slices.Contains(p.survey.bundles, b.Fingerprint) {
		return "keys-" + b.Fingerprint[:8]
	}
	return ""
}

// requestSnapshot makes one request at a time. Its name follows from its occasion, so a retry finds it. One that has
// ended without meeting the need is followed by another, later each time, or at once if the credentials have changed.
func (p *pass) requestSnapshot(ctx context.Context) error {
	occasion := p.occasion(ctx)
	if occasion == "" || p.record.Restore.Holds() || p.unusable != nil || readiness(p.cluster).Status != metav1.ConditionTrue && p.cluster.DeletionTimestamp == nil {
		return nil //nolint:nilerr // The status reports an unusable store.
	}
	occasion += "-" + apply.Hash(p.policy.Storage)[:4]
	attempt := 1
	for _, r := range p.requests {
		if !r.Finished() {
			return nil
		}
		if r.Annotations[occasionAnnotation] == occasion {
			ended := r.Status.CompletionTime.Time
			if attempt = max(attempt, attemptOf(&r)+1); p.now.Sub(ended) < min(interval<<min(attemptOf(&r), 8), 15*time.Minute) && ended.After(p.opened) {
				return nil
			}
		}
	}
	name := naming.EtcdOf(p.cluster).Name + "-" + occasion
	if attempt > 1 {
		name += fmt.Sprint("-", attempt)
	}
	request := &v1beta1.HCPEtcdBackup{
		ObjectMeta: p.meta(name), Spec: v1beta1.HCPEtcdBackupSpec{Storage: p.policy.Storage, EtcdClusterName: p.cluster.Name, Compression: p.policy.Compression},
	}
	request.Annotations = map[string]string{occasionAnnotation: occasion, attemptAnnotation: strconv.Itoa(attempt)}
	return client.IgnoreAlreadyExists(p.client.Create(ctx, request))
}

// trimRequests also cancels one that is still trying a store that the policy no longer names.
func (p *pass) trimRequests(ctx context.Context) error {
	var errs []error
	seen := map[bool]int{}
	for _, r := range slices.Backward(p.requests) {
		if r.Finished() {
			seen[r.Succeeded()]++
		}
		if r.Finished() && seen[r.Succeeded()] > keptRequests || !r.Finished() && !p.current(&r) {
			errs = append(errs, p.client.Remove(ctx, &r))
		}
	}
	return errors.Join(errs...)
}
