package restorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/pause"
)

const (
	// grace lets one "kubectl apply" create a request before its Secrets, and gives pods time to be placed.
	grace = 10 * time.Second
	// veleroLabel is on whatever Velero has put back.
	veleroLabel = "velero.io/restore-name"
)

var errNowhereToSave = errors.New("the present data is backed up first, and not into another cluster's repository: add a backupPolicy")

// begin returns why the request does not begin. One that begins and fails at once does so in the record.
func (p *Pass) begin(ctx context.Context, r *request) error {
	v, id := p.View, apply.Hash([]string{r.id, p.View.Now.String()})
	next := etcdplan.Restore{Request: r.id, DryRun: r.dryRun, ID: id[:10], Fingerprint: r.fingerprint()}
	if err := p.admit(r); err != nil {
		return err
	}
	known, err := p.plan(ctx, r, &next)
	if isPending(err) {
		return err
	} else if apierrors.IsNotFound(err) && v.Now.Sub(r.created) < grace {
		return pending(err.Error())
	}
	for _, m := range v.Members {
		known = max(known, m.Probe.Revision)
	}
	next.RaiseTo = restore.Beyond(max(known, p.restore().RaiseTo), v.Now)
	// A cluster that was made anew on its old volumes has its own history under another identity.
	latest := p.wantsOwnLatest(r) || r.source.Type == v1beta1.LatestRestoreSource && r.source.Timeline == "" && next.Plan.LostRevisions != nil
	latest = latest && next.Cluster != catalog.GardenerCluster
	inspect := r.source.Type == v1beta1.SurvivorRestoreSource || latest && !v.Quorum() && v.Mismatch() == ""
	if err != nil {
		next.Plan = v1beta1.EtcdRestorePlan{Summary: v1beta1.Message("No backup can be used: " + err.Error())}
	}
	err = cmp.Or(p.AdmitsNewPod(ctx), p.checkSaving(ctx, r), err)
	// A repository that cannot be read may hold more than any survivor, and one that is empty cannot.
	if v.BeginRestore(next, inspect); err != nil && (!inspect || !errors.Is(err, catalog.ErrNoBackup) && !errors.Is(err, errNoRepository)) {
		v.FailRestore(err.Error())
	}
	return nil
}

func (p *Pass) wantsOwnLatest(r *request) bool {
	return r.source.Type == v1beta1.LatestRestoreSource && r.source.Timeline == "" && p.readsOwn(r)
}

func (p *Pass) readsOwn(r *request) bool {
	return r.source.Cluster == "" || r.source.Cluster == string(p.Cluster.UID)
}

func (p *Pass) admit(r *request) error {
	v, paused := p.View, false
	if p.hcp != nil {
		paused, _ = pause.Active(p.hcp.Spec.PausedUntil)
	}
	placed := len(v.Reachable())
	switch survivor := r.source.Type == v1beta1.SurvivorRestoreSource; {
	case r.object == nil && (placed == 0 || slices.ContainsFunc(v.Members[:v.Replicas()], func(m etcdplan.Member) bool { return m.Pod.Placed && !m.Empty })):
		return pending("the members have yet to start")
	case r.object == nil:
		return nil
	case r.object.Labels[veleroLabel] != "":
		return errors.New("this request was put back by Velero, and may have been carried out before: create a new one to restore again")
	case !r.dryRun && slices.Contains(v.Record.Attempted, r.fingerprint()):
		return errors.New("a request of this name and source has been made before: give it another name to restore again")
	case p.Cluster.Annotations[naming.HeldAnnotation] != "":
		return errors.New("the cluster is still etcd-druid's: let the migration finish")
	case v.Want == 0:
		return errors.New("the cluster is scaled to zero: give it members first")
	case paused && !r.dryRun:
		return errors.New("the HostedCluster is paused: remove pausedUntil first")
	case placed < v.Want && v.Now.Sub(r.created) < grace:
		return pending("not every member has a pod yet")
	case v.Quorum() && v.Record.Target() != v.Record.Release || slices.ContainsFunc(v.Members, func(m etcdplan.Member) bool { return m.Pod.Unpulled }):
		return errors.New("the members are changing to another image: let that finish, or call it off")
	case v.Quorum() && p.Cluster.Spec.BackupPolicy == nil && !p.readsOwn(r):
		return errNowhereToSave
	case survivor && v.Quorum():
		return errors.New("the cluster has quorum, and replaces lost members by itself")
	case survivor && v.Mismatch() != "":
		return errors.New("there is no telling whose data is this cluster's, since " + v.Mismatch())
	case p.wantsOwnLatest(r) && r.source.Storage.StorageType == "" && v.Quorum() && meta.IsStatusConditionTrue(p.Cluster.Status.Conditions, v1beta1.DeltaSnapshotBackupReady):
		return errors.New("the cluster has quorum and its change log is current, so the latest point is the present: use PointInTime or Backup")
	}
	return nil
}

// plan settles on a backup and a revision, so that every member reads the same. It returns the highest revision in the repository.
func (p *Pass) plan(ctx context.Context, r *request, next *etcdplan.Restore) (highest int64, _ error) {
	if r.source.Type == v1beta1.SurvivorRestoreSource {
		return 0, nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	from, err := p.open(ctx, r)
	if err != nil {
		return 0, err
	}
	if r.url != "" {
		next.Plan.Summary = "The cluster starts from restoreSnapshotURL."
		return 0, p.checkKeys(ctx, r, nil)
	}
	if err := p.answers(ctx, from.Repository); errors.Is(err, store.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded) {
		return 0, err
	}
	if r.source.Cluster == "" && r.source.Storage.StorageType != "" && from.Repository.IsGardeners(ctx) {
		if from.target.Cluster, next.Cluster = catalog.GardenerCluster, catalog.GardenerCluster; p.View.Quorum() && p.Cluster.Spec.BackupPolicy == nil {
			return 0, errNowhereToSave
		}
	}
	c, err := chain.Choose(ctx, from.Repository, from.Keys, from.target)
	if err != nil {
		return 0, reworded{err}
	}
	next.Cluster, next.Plan = c.Base.Cluster, p.describe(c, from.target.Time)
	if next.Bundles, err = chooseBundles(ctx, c, from.Keys); err != nil {
		return c.HighestRevision(), err
	} else if p.hcp == nil {
		next.Bundles = nil
	}
	bundles, err := openBundles(ctx, from, next)
	return c.HighestRevision(), cmp.Or(err, p.checkKeys(ctx, r, bundles))
}

func (p *Pass) describe(c chain.Chain, asked time.Time) v1beta1.EtcdRestorePlan {
	at := c.Base.TakenAt
	if n := len(c.Log.Segments); n > 0 {
		at = c.Log.Segments[n-1].Until
	}
	at = cmp.Or(asked, at).UTC()
	plan := v1beta1.EtcdRestorePlan{Revision: c.Revision(), BackupID: v1beta1.Word(c.Base.ID), Time: new(metav1.NewTime(at.Add(time.Second - 1)).Rfc3339Copy())}
	loss := "all that it holds now"
	if c.Base.Etcd.ClusterID == p.View.Record.ClusterID && c.Base.Origin != catalog.Gardener {
		present := c.HighestRevision()
		for _, m := range p.View.Members {
			present = max(present, m.Probe.Revision)
		}
		plan.LostRevisions = new(present - plan.Revision)
		loss = fmt.Sprintf("every later write: at least %d revisions, over %s", *plan.LostRevisions, p.View.Now.Sub(at).Round(time.Second))
	}
	summary := fmt.Sprintf("The cluster goes to revision %d (%s), from backup %s and %d segments of log. It loses %s.",
		plan.Revision, at.Format(time.RFC3339), c.Base.ID, len(c.Log.Segments), loss)
	for _, warning := range c.Warnings {
		summary += " Note that " + warning + "."
	}
	// Only the members can tell the revision of a snapshot that may be newer than its name.
	if plan.Summary = v1beta1.Message(summary); c.Base.Origin == catalog.Gardener && len(c.Log.Segments) == 0 && !c.Exact {
		plan.Revision = 0
	}
	return plan
}
