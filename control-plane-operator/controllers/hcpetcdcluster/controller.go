package hcpetcdcluster

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

const (
	probeInterval    = 10 * time.Second
	minProbeInterval = 250 * time.Millisecond
)

// Options are what the controller shares with the rest of the operator.
type Options struct {
	LauncherImage string
	// Turn is held by whatever streams a snapshot or defragments.
	Turn *semaphore.Weighted
	// Backups says that backup policies are carried out.
	Backups bool
	Pod     cloudauth.Pod
}

type reconciler struct {
	Options
	client   apply.Client
	reporter status.Reporter

	mu       sync.Mutex
	memories map[types.NamespacedName]*memory
}

// memory is what passes from one reconcile of a cluster to the next. Losing it costs at most a repeated step.
type memory struct {
	uid       types.UID
	operation v1beta1.EtcdOperation
	chore     *chore
	repair    failedRepair
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager, options Options) error {
	r := &reconciler{
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.ControlPlaneOperator)},
		Options:  options, memories: map[types.NamespacedName]*memory{},
	}
	controller := ctrl.NewControllerManagedBy(mgr).
		For(&v1beta1.HCPEtcdCluster{}, builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}))).
		WithOptions(operator.ControllerOptions(4)) // An etcd that does not answer holds a worker until its probe times out.
	for _, kind := range []client.Object{
		&appsv1.StatefulSet{}, &corev1.Pod{}, &corev1.PersistentVolumeClaim{}, &corev1.Secret{}, &corev1.Service{},
		&policyv1.PodDisruptionBudget{}, &networkingv1.NetworkPolicy{}, &batchv1.Job{},
	} {
		controller.Watches(kind, handler.EnqueueRequestsFromMapFunc(r.clustersOf))
	}
	if options.Backups {
		controller.Watches(&v1beta1.HCPEtcdRestore{}, handler.EnqueueRequestsFromMapFunc(r.clustersOf))
	}
	return controller.Complete(r)
}

// clustersOf leads from a part to its cluster, and from anything else, such as a client's pod or a Secret, to all.
func (r *reconciler) clustersOf(ctx context.Context, obj client.Object) (requests []ctrl.Request) {
	var list v1beta1.HCPEtcdClusterList
	if err := r.client.List(ctx, &list, client.InNamespace(obj.GetNamespace())); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing HCPEtcdClusters")
	}
	instance, part := obj.GetLabels()[naming.InstanceLabel], apply.Managed.AsSelector().Matches(labels.Set(obj.GetLabels()))
	for i := range list.Items {
		if cluster := &list.Items[i]; instance == "" || !part || instance == naming.EtcdOf(cluster).Name {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(cluster)})
		}
	}
	return requests
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	cluster := &v1beta1.HCPEtcdCluster{}
	if err := r.client.Get(ctx, request.NamespacedName, cluster); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	if cluster.UID == "" || cluster.DeletionTimestamp != nil {
		r.forget(request.NamespacedName)
		return ctrl.Result{}, nil
	}
	if cluster.Spec.Managed != nil {
		return operator.Result(r.manage(ctx, cluster))
	}
	if err := r.report(ctx, cluster, r.observeExternal(ctx, cluster)); err != nil {
		return operator.Result(0, err)
	}
	if ready := meta.FindStatusCondition(cluster.Status.Conditions, v1beta1.Ready); ready.Status != metav1.ConditionTrue {
		return operator.Result(backOff(ready.LastTransitionTime.Time, probeInterval), nil)
	}
	return operator.Result(probeInterval, nil)
}

// backOff looks again soon at what has just changed, and less often the longer it stays as it is.
func backOff(since time.Time, limit time.Duration) time.Duration {
	return min(max(time.Since(since)/8, minProbeInterval), limit)
}

func (r *reconciler) recall(cluster *v1beta1.HCPEtcdCluster) *memory {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := client.ObjectKeyFromObject(cluster)
	if known := r.memories[key]; known == nil || known.uid != cluster.UID {
		r.memories[key] = &memory{uid: cluster.UID, operation: cluster.Status.LastOperation}
	}
	return r.memories[key]
}

func (r *reconciler) forget(key types.NamespacedName) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.memories, key)
}
