package hostedcluster

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/metadata"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

const finalizer = "hypershift.openshift.io/control-plane-namespace"

type reconciler struct {
	client   apply.Client
	reporter status.Reporter
	// grouping says that HostedClusterGroups are in force.
	grouping bool
	// leaving has the time at which a cluster, by UID, was found to be in no group any more.
	leaving *utilcache.Expiring
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager, features featuregates.Selection) error {
	r := &reconciler{
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.HypershiftOperator)},
		leaving:  utilcache.NewExpiring(),
		grouping: features.Enabled(featuregates.HCPEtcdBackup),
	}
	objects, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	inControlPlane := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, obj client.Object) []ctrl.Request {
		return r.clusterOfNamespace(ctx, obj.GetNamespace())
	})
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &v1beta1.HostedCluster{}, secretsIndex, secretsOf); err != nil {
		return err
	}
	controller := ctrl.NewControllerManagedBy(mgr)
	if r.grouping {
		controller.Watches(&v1beta1.HostedClusterGroup{}, handler.EnqueueRequestsFromMapFunc(r.membersOf), builder.WithPredicates(predicate.GenerationChangedPredicate{}))
	}
	return controller.
		For(&v1beta1.HostedCluster{}).
		Watches(&corev1.Namespace{}, handler.EnqueueRequestsFromMapFunc(clusterOf)).
		Watches(&v1beta1.HostedControlPlane{}, inControlPlane).
		Watches(&v1beta1.HCPEtcdCluster{}, inControlPlane).
		WatchesRawSource(r.secretChanges(objects)).
		WithOptions(operator.ControllerOptions(8)).
		Complete(r)
}

// owner goes by UID: a HostedCluster made anew never inherits what another of its name left behind.
func owner(hc *v1beta1.HostedCluster) apply.Owner {
	return apply.Owner("HostedCluster " + hc.UID)
}

// outcome is what one pass found and did. A field is empty if the pass did not get that far.
type outcome struct {
	namespace    string
	controlPlane *v1beta1.HostedControlPlane
	references   *metav1.Condition
	access       v1beta1.APIAccess
	// group is the one whose policy the cluster should have.
	group string
	// graceLeft is how long the policy of a group that the cluster has left is kept.
	graceLeft time.Duration
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	hc := &v1beta1.HostedCluster{}
	if err := r.client.Get(ctx, request.NamespacedName, hc); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if hc.DeletionTimestamp != nil {
		return operator.Result(r.finalize(ctx, hc))
	}
	paused, left := pause.Active(hc.Spec.PausedUntil)
	var done outcome
	err := r.converge(ctx, hc, paused, &done)
	if operator.Raced(err) {
		return operator.Result(0, err)
	}
	return operator.Result(operator.Sooner(left, done.graceLeft), errors.Join(err, r.report(ctx, hc, done, err)))
}

func (r *reconciler) converge(ctx context.Context, hc *v1beta1.HostedCluster, paused bool, done *outcome) error {
	// The finalizer comes first, so that no crash can leave a namespace behind.
	if err := r.client.EditFinalizers(ctx, hc, controllerutil.AddFinalizer, finalizer); err != nil {
		return err
	}
	var err error
	if err = r.inherit(ctx, hc, done); err != nil {
		return err
	}
	sources, readErr := r.readSecrets(ctx, hc.Namespace, &hc.Spec)
	done.references = new(referencesResolved(sources, readErr))

	if done.namespace, err = r.applyNamespace(ctx, hc, paused); err != nil || done.namespace == "" {
		return errors.Join(readErr, err)
	}
	spec, err := r.specInForce(ctx, hc, paused, done)
	if err != nil || spec == nil {
		return errors.Join(readErr, err)
	}
	if paused {
		sources, readErr = r.readSecrets(ctx, hc.Namespace, spec)
	}
	// Secrets go first, so that the control plane finds them. Their failure must not hold back the spec, which may
	// carry a new backup key.
	copyErr := errors.Join(r.grantRead(ctx, hc, done.namespace), r.copySecrets(ctx, hc, done.namespace, sources))
	if done.controlPlane, err = r.applyControlPlane(ctx, hc, done.namespace, spec, done.group); err == nil {
		done.access, err = r.publishKubeconfig(ctx, hc, done.controlPlane)
		err = errors.Join(err, r.pruneSecrets(ctx, hc, done.controlPlane))
	}
	return errors.Join(readErr, copyErr, err)
}

// specInForce is what the HostedControlPlane's spec should be now, or nil if a pause holds back its creation. A pause
// holds the group along with its policy.
func (r *reconciler) specInForce(ctx context.Context, hc *v1beta1.HostedCluster, paused bool, done *outcome) (*v1beta1.HostedClusterSpec, error) {
	if !paused {
		return hc.Spec.DeepCopy(), nil
	}
	// A cached copy could be older than the last spec written, and holding that would undo a change.
	hcp := &v1beta1.HostedControlPlane{}
	if err := r.client.Live.Get(ctx, client.ObjectKey{Namespace: done.namespace, Name: hc.Name}, hcp); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	hcp.Spec.PausedUntil, hcp.Spec.Etcd = hc.Spec.PausedUntil, pause.Etcd(&hcp.Spec.Etcd, &hc.Spec.Etcd)
	done.group = hcp.Annotations[naming.PolicyGroupAnnotation]
	return &hcp.Spec, nil
}

func (r *reconciler) applyControlPlane(ctx context.Context, hc *v1beta1.HostedCluster, namespace string, spec *v1beta1.HostedClusterSpec, group string) (*v1beta1.HostedControlPlane, error) {
	wanted := &v1beta1.HostedControlPlane{Spec: *spec,
		Namespace: namespace, Name: hc.Name, Annotations: map[string]string{naming.ClusterAnnotation: client.ObjectKeyFromObject(hc).String()}}
	if request := hc.Annotations[v1beta1.RenewCertificatesAnnotation]; request != "" {
		wanted.Annotations[v1beta1.RenewCertificatesAnnotation] = request
	}
	hcp, err := apply.Edit(ctx, r.client, owner(hc), wanted, func(hcp *v1beta1.HostedControlPlane) error {
		apply.Annotate(&hcp.ObjectMeta, naming.PolicyGroupAnnotation, group)
		// If the whole namespace was lost, this is all that keeps its etcd from starting empty.
		if hcp.Spec = *spec; hcp.UID == "" && hc.Status.EtcdClusterID != "" {
			hcp.Annotations[naming.EtcdClusterIDAnnotation] = string(hc.Status.EtcdClusterID)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return hcp, nil
}
