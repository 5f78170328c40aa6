package backuppolicy

import (
	"context"
	"errors"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recorders"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/restorer"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// interval is how soon a slot, a changed Secret or a log that falls behind is noticed.
const interval = 5 * time.Second

// Options are what the controller shares with the rest of the operator.
type Options struct {
	Image     string
	Pod       cloudauth.Pod
	Recorders *recorders.Running
}

type reconciler struct {
	Options
	client   apply.Client
	reporter status.Reporter
	// news wakes the controller for a cluster whose recorder has something to tell.
	news chan event.GenericEvent

	mu      sync.Mutex
	keepers map[types.NamespacedName]*keeper
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager, options Options) error {
	r := &reconciler{
		Options: options, news: make(chan event.GenericEvent), keepers: map[types.NamespacedName]*keeper{},
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.ControlPlaneOperator)},
	}
	return errors.Join(mgr.Add(manager.RunnableFunc(r.flushAfter)), ctrl.NewControllerManagedBy(mgr).Named("backuppolicy").
		For(&v1beta1.HCPEtcdCluster{}).Owns(&v1beta1.HCPEtcdBackup{}).Owns(&batchv1.Job{}).Owns(&corev1.ConfigMap{}).
		WatchesRawSource(source.Channel(r.news, &handler.EnqueueRequestForObject{})).
		WithOptions(operator.ControllerOptions(4)).Complete(r))
}

// flushAfter holds up the operator's exit until its recorders have stored what they hold.
func (r *reconciler) flushAfter(ctx context.Context) error {
	<-ctx.Done()
	r.mu.Lock()
	defer r.mu.Unlock()
	var stopping sync.WaitGroup
	for _, k := range r.keepers {
		stopping.Go(func() { k.stopRecorder(ctx) })
	}
	stopping.Wait()
	return nil
}

// pass is one reconcile of a cluster that has a policy.
type pass struct {
	*reconciler
	*keeper
	cluster *v1beta1.HCPEtcdCluster
	policy  *v1beta1.EtcdBackupPolicy
	now     time.Time

	schedules schedules
	// record is zero for an external etcd.
	record etcdplan.Record
	// requests are the policy's HCPEtcdBackups, oldest first.
	requests []v1beta1.HCPEtcdBackup
	// status starts as what has been reported.
	status v1beta1.EtcdBackupPolicyStatus
	// unusable says why nothing can be written to the store as the policy asks.
	unusable      error
	identitiesErr error
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	cluster := &v1beta1.HCPEtcdCluster{}
	if err := r.client.Get(ctx, request.NamespacedName, cluster); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	k := r.keeperOf(ctx, request.NamespacedName, cluster)
	if k == nil {
		return operator.Result(0, r.withdraw(ctx, cluster))
	}
	p := &pass{reconciler: r, keeper: k, cluster: cluster, policy: cluster.Spec.BackupPolicy, now: time.Now(), status: *cluster.Status.BackupPolicy.DeepCopy()}
	p.unusable = p.open(ctx)
	p.runRecorder(ctx)
	if cluster.DeletionTimestamp != nil {
		return operator.Result(time.Second, p.finalFlush(ctx))
	}
	if err := errors.Join(p.setFinalizer(ctx, cluster, p.logging() && cluster.Status.ClusterID != ""), p.recordRetentions(ctx), p.readRequests(ctx)); err != nil {
		return operator.Result(0, err)
	}
	p.schedules, p.record = readSchedules(cluster), restorer.Record(ctx, p.client, cluster)
	if p.identitiesErr = p.keepIdentities(ctx); p.identitiesErr != nil && operator.Raced(p.identitiesErr) {
		return operator.Result(0, p.identitiesErr)
	}
	ended, err := p.collectJob(ctx)
	p.look(ctx)
	err = errors.Join(err, p.requestSnapshot(ctx), p.trimRequests(ctx))
	if reportErr := p.report(ctx); reportErr != nil {
		return operator.Result(0, errors.Join(err, reportErr))
	}
	// A Job goes only once its outcome is in the status.
	return operator.Result(interval, errors.Join(err, p.runJobs(ctx, ended)))
}

// keeperOf returns nil for a cluster that is gone or has no policy, whose recorder it stops.
func (r *reconciler) keeperOf(ctx context.Context, key types.NamespacedName, cluster *v1beta1.HCPEtcdCluster) *keeper {
	r.mu.Lock()
	old := r.keepers[key]
	k := old
	if cluster.Spec.BackupPolicy == nil {
		k = nil
		delete(r.keepers, key)
	} else if old == nil || old.uid != cluster.UID {
		k = &keeper{uid: cluster.UID, running: r.Recorders}
		r.keepers[key] = k
	}
	r.mu.Unlock()
	if old != nil && old != k {
		old.stopRecorder(ctx)
	}
	return k
}

func (p *pass) logging() bool { return p.policy.ChangeLog.Mode == v1beta1.Enabled }

func (p *pass) owner() apply.Owner { return apply.Owner("backupPolicy of " + p.cluster.Name) }
