// Package hcpetcdcluster reports the health of each etcd in the namespace.
package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=get;list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

const (
	probeInterval    = 10 * time.Second
	minProbeInterval = 250 * time.Millisecond
)

type reconciler struct {
	client client.Client
	live   client.Reader
	events events.EventRecorder
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&hyperv1.HCPEtcdCluster{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		// An etcd that does not answer holds a worker until its probe times out.
		WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
		Complete(&reconciler{client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder("control-plane-operator")})
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	cluster := &hyperv1.HCPEtcdCluster{}
	if err := r.client.Get(ctx, req.NamespacedName, cluster); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	ready := r.observe(ctx, cluster)
	if err := r.report(ctx, cluster, ready); apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: minProbeInterval}, nil
	} else if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{RequeueAfter: nextProbe(meta.FindStatusCondition(cluster.Status.Conditions, hyperv1.Ready))}, nil
}

func (r *reconciler) observe(ctx context.Context, cluster *hyperv1.HCPEtcdCluster) metav1.Condition {
	ready := metav1.Condition{Type: hyperv1.Ready, Status: metav1.ConditionFalse}
	config, err := etcdaccess.Config(ctx, r.live, cluster)
	if err != nil {
		ready.Reason, ready.Message = hyperv1.ClientSecretUnusableReason, err.Error()
		return ready
	}
	survey := config.Probe(ctx)
	switch healthy, err := survey.Healthy(); {
	case errors.Is(err, member.ErrMixedClusters):
		ready.Reason, ready.Message = hyperv1.ClusterIDMismatchReason, err.Error()
	case err != nil:
		ready.Reason, ready.Message = hyperv1.QuorumUnavailableReason, err.Error()
	default:
		ready.Status, ready.Reason = metav1.ConditionTrue, hyperv1.QuorumAvailableReason
		ready.Message = fmt.Sprintf("%d of %d endpoints are healthy", len(healthy), len(survey))
		if len(healthy) < len(survey) {
			ready.Message += "; " + survey.Faults()
		}
	}
	return ready
}

func (r *reconciler) report(ctx context.Context, cluster *hyperv1.HCPEtcdCluster, ready metav1.Condition) error {
	before := meta.FindStatusCondition(cluster.Status.Conditions, hyperv1.Ready)
	changed := before == nil || before.Reason != ready.Reason
	err := status.Patch(ctx, r.client, cluster, func() { status.SetCondition(cluster, &cluster.Status.Conditions, ready) })
	if err == nil && changed {
		kind := corev1.EventTypeWarning
		if ready.Status == metav1.ConditionTrue {
			kind = corev1.EventTypeNormal
		}
		r.events.Eventf(cluster, nil, kind, ready.Reason, "Probe", "%s", status.EventNote(ready.Message))
	}
	return err
}

// nextProbe looks again soon at an etcd that has just failed, and less often the longer it stays so.
func nextProbe(ready *metav1.Condition) time.Duration {
	if ready.Status == metav1.ConditionTrue {
		return probeInterval
	}
	return min(max(time.Since(ready.LastTransitionTime.Time)/2, minProbeInterval), probeInterval)
}
