package restorer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// seedRetry is how soon a new cluster's restore is tried again.
const seedRetry = 20 * time.Second

// request is an HCPEtcdRestore or, without an object, what the spec of a new cluster asks for.
type request struct {
	object  *v1beta1.HCPEtcdRestore
	id      string
	created time.Time

	source           v1beta1.EtcdRestoreSource
	url              string
	dryRun, reusePKI bool

	// obstacle is why it has not begun. Unless that is pending, it never will.
	obstacle error
}

// fingerprint is the same for an object that is applied again, and empty if there is no object.
func (r *request) fingerprint() string {
	if r.object == nil {
		return ""
	}
	return apply.Hash([]string{r.object.Name, apply.Hash(r.source)})
}

// pending is an obstacle that may pass.
type pending string

func (p pending) Error() string { return string(p) }

func isPending(err error) bool {
	_, ok := errors.AsType[pending](err)
	return ok
}

func (p *Pass) readRequests(ctx context.Context) error {
	storage := p.Make.Spec.Storage
	asked := storage.RestoreFrom != nil || len(storage.RestoreSnapshotURL) > 0
	if p.View.Seeded = asked || p.View.Record.Seeded; asked && p.View.Record.ClusterID == "" {
		seed := &request{id: "spec-" + apply.Hash(storage), created: p.Cluster.CreationTimestamp.Time}
		if from := storage.RestoreFrom; from != nil {
			seed.source.EtcdRestorePoint, seed.reusePKI = from.EtcdRestorePoint, from.ReusePKI
		} else {
			seed.url = string(storage.RestoreSnapshotURL[0])
		}
		p.requests = append(p.requests, seed)
	}
	if !p.Requests {
		return nil
	}
	var list v1beta1.HCPEtcdRestoreList
	var clusters v1beta1.HCPEtcdClusterList
	inside := client.InNamespace(p.Cluster.Namespace)
	if err := errors.Join(p.Client.List(ctx, &list, inside), p.Client.List(ctx, &clusters, inside)); err != nil {
		return err
	}
	for i := range list.Items {
		r := &list.Items[i]
		target, _ := etcdaccess.Named(clusters.Items, r.Namespace, r.Spec.EtcdClusterName)
		if !r.Finished() && r.DeletionTimestamp == nil && (target != nil && target.UID == p.Cluster.UID || string(r.UID) == p.restore().Request) {
			p.requests = append(p.requests, &request{object: r, id: string(r.UID), created: r.CreationTimestamp.Time, source: r.Spec.Source, dryRun: r.Spec.DryRun})
		}
	}
	slices.SortFunc(p.requests, func(a, b *request) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.id, b.id)) })
	return nil
}

func (p *Pass) report(ctx context.Context, r *request) error {
	if r.object == nil {
		return nil
	}
	restore, s := *p.restore(), *r.object.Status.DeepCopy()
	c := metav1.Condition{Type: v1beta1.RestoreCompleted, Status: metav1.ConditionFalse}
	waits := isPending(r.obstacle)
	switch {
	case r.id == restore.Request:
		c.Reason, c.Message, s.SavedBackupID = string(restore.Phase), restore.Description(), v1beta1.Word(restore.Saved)
		if restore.Phase != etcdplan.Inspecting {
			s.Plan, s.Plan.Summary = restore.Plan, v1beta1.Message(status.EventNote(string(restore.Plan.Summary)))
		}
		if restore.Phase == etcdplan.Restored || restore.Phase == etcdplan.Rehearsed {
			c.Status = metav1.ConditionTrue
		}
		waits = restore.Active()
	case waits:
		c.Reason, c.Message = "Pending", "Waiting, since "+r.obstacle.Error()
	case r.obstacle != nil:
		c.Reason, c.Message = v1beta1.RestoreRejectedReason, r.obstacle.Error()
	default:
		return nil
	}
	return Report(ctx, p.Reporter, r.object, s, c, !waits)
}

// Report writes a request's status, with an Event for each new reason.
func Report(ctx context.Context, reporter status.Reporter, r *v1beta1.HCPEtcdRestore, s v1beta1.HCPEtcdRestoreStatus, c metav1.Condition, final bool) error {
	before := meta.FindStatusCondition(r.Status.Conditions, c.Type).DeepCopy()
	err := status.Patch(ctx, reporter.Client, r, func() {
		if r.Status = s; final {
			r.Status.CompletionTime = new(metav1.NowMicro())
		}
		status.SetCondition(r, &r.Status.Conditions, c)
	})
	if err == nil && (before == nil || before.Reason != c.Reason) {
		kind := corev1.EventTypeNormal
		if final && c.Status != metav1.ConditionTrue {
			kind = corev1.EventTypeWarning
		}
		reporter.Events.Eventf(r, nil, kind, c.Reason, "Restore", "%s", status.EventNote(c.Message))
	}
	return client.IgnoreNotFound(err)
}
