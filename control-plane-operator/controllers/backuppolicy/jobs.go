package backuppolicy

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/jobs"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/job"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/status"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

const (
	// A Job's annotations say what it does, and to which store with which keys.
	kindAnnotation, subjectAnnotation = "hypershift.openshift.io/task", "hypershift.openshift.io/subject"
	// drillRetry is how soon a drill that has failed is repeated, unless there is a new snapshot or a new key before.
	drillRetry = time.Hour
)

// ending is how a task has ended.
type ending struct {
	task.Outcome
	kind task.Kind
	at   *metav1.Time
}

func (p *pass) runner() jobs.Runner { return jobs.Runner{Client: p.client, Owner: p.owner()} }

// readJob returns the cluster's Job, or nil. It has one name, so there is never a second.
func (p *pass) readJob(ctx context.Context) (*batchv1.Job, error) {
	found := &batchv1.Job{}
	if err := p.client.Get(ctx, client.ObjectKey{Namespace: p.cluster.Namespace, Name: naming.EtcdOf(p.cluster).Job()}, found); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return found, nil
}

// collectJob takes the outcome of a Job that has ended, and returns that Job.
func (p *pass) collectJob(ctx context.Context) (*batchv1.Job, error) {
	if p.refused != nil {
		p.note(*p.refused)
	}
	j, err := p.readJob(ctx)
	if j == nil || j.DeletionTimestamp != nil || j.UID == p.removedJob {
		return nil, err
	}
	end := ending{kind: task.Kind(j.Annotations[kindAnnotation])}
	if j.Annotations[subjectAnnotation] != p.specHash {
		return j, nil
	}
	if end.Outcome, end.at, err = p.runner().Outcome(ctx, j); end.at == nil {
		return nil, err
	}
	p.note(end)
	return j, nil
}

func (p *pass) note(end ending) {
	switch report := end.Drill; {
	case end.kind == task.Drill && end.Error == "":
		p.status.LastDrill = v1beta1.EtcdDrill{
			Time: end.at, Result: v1beta1.Word(report.Result), Message: v1beta1.Message(status.EventNote(report.String())),
			Revision: report.Revision, RestoreMilliseconds: report.RestoreMilliseconds,
		}
	case end.kind == task.Drill:
		p.status.LastDrill = v1beta1.EtcdDrill{Time: end.at, Result: v1beta1.DrillFailed, Message: v1beta1.Message(status.EventNote(end.Error))}
	case end.Error != "":
		p.foldFailed = p.survey.base
		p.reporter.Warn(p.cluster, metav1.Condition{Reason: "FoldFailed", Message: "A fresh snapshot is taken in place of the fold: " + end.Error})
	default:
		p.survey.subject = ""
	}
}

// runJobs removes a Job that has ended, or else starts the next.
func (p *pass) runJobs(ctx context.Context, ended *batchv1.Job) error {
	if p.refused = nil; ended != nil {
		err := p.runner().Remove(ctx, ended)
		if err == nil {
			p.removedJob = ended.UID // The cache may show it for longer than its pod lasts.
		}
		return err
	}
	kind := p.nextJob()
	if running, err := p.readJob(ctx); running != nil || err != nil || kind == "" {
		return err
	}
	err := p.startJob(ctx, kind)
	if apierrors.IsInvalid(err) || apierrors.IsForbidden(err) {
		p.refused, err = &ending{Error: err.Error(), kind: kind, at: new(metav1.NewTime(p.now.Add(time.Second)).Rfc3339Copy())}, nil
	}
	return err
}

func (p *pass) nextJob() task.Kind {
	if p.record.Restore.Active() || p.unusable != nil || p.identitiesErr != nil || p.survey.err != nil || p.survey.empty || p.survey.base == "" ||
		slices.ContainsFunc(p.requests, func(r v1beta1.HCPEtcdBackup) bool { return !r.Finished() && !p.survey.based }) {
		return ""
	}
	last := p.status.LastDrill
	switch {
	case p.policy.Verification.Mode == v1beta1.Disabled || p.schedules.drillsErr != nil:
	case last.Time == nil || p.schedules.drills.Latest(p.now).After(last.Time.Time):
		return task.Drill
	case last.Result == v1beta1.DrillFailed && (p.now.Sub(last.Time.Time) > drillRetry || p.lastSnapshot().After(last.Time.Time) || p.keysChanged.After(last.Time.Time)):
		return task.Drill
	case last.Result == v1beta1.Word(drill.DigestsOnly) && p.keysChanged.After(last.Time.Time) && len(p.identities) > 0:
		return task.Drill
	}
	if p.foldDue() && p.canRead() && p.foldFailed != p.survey.base {
		return task.Fold
	}
	return ""
}

// canRead reports whether a Job has a key for what the policy writes.
func (p *pass) canRead() bool {
	return p.identitiesErr == nil && (p.to.Lock.Empty() || len(p.identities) > 0 || p.to.Vaulted)
}

func (p *pass) startJob(ctx context.Context, kind task.Kind) error {
	placement, err := p.placement(ctx)
	if err != nil {
		return err
	}
	manifests := job.Manifests{Meta: p.meta(naming.EtcdOf(p.cluster).Job()), Image: p.Image, Placement: placement, Policy: p.policy}
	manifests.Meta.Annotations = map[string]string{kindAnnotation: string(kind), subjectAnnotation: p.specHash}
	t := task.Task{
		Kind: kind, Cluster: string(p.uid), Backup: p.survey.base, Storage: p.policy.Storage, Encryption: *p.cluster.Spec.BackupConfig(),
		Compression: p.policy.Compression, Credentials: p.credentials, Identities: p.identities,
	}
	if p.survey.based {
		t.Timeline, t.Backup = p.survey.timeline, ""
	}
	if kind == task.Drill && p.survey.based {
		attesting, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		err := p.recorder.Attest(attesting)
		if t.Attested = err == nil; err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "The drill goes ahead without a hash from the live etcd")
		}
	}
	return p.runner().Start(ctx, manifests, t)
}

// placement is that of the control plane or, for an etcd alone, of its members.
func (p *pass) placement(ctx context.Context) (placement v1beta1.Placement, _ error) {
	if hcp, err := recovery.ControlPlane(ctx, p.client, p.cluster); hcp != nil {
		return hcp.Spec.Placement, err
	}
	if managed := p.cluster.Spec.Managed; managed != nil {
		placement = managed.Placement
	}
	return placement, nil
}
