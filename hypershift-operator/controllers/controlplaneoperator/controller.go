package controlplaneoperator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

const owner apply.Owner = naming.HypershiftOperator

type reconciler struct {
	client   apply.Client
	reporter status.Reporter
	image    string
	features featuregates.Selection
	druid    *druidEtcds
}

// Setup adds the controller to mgr. Its requests name a namespace.
func Setup(mgr ctrl.Manager, image string, features featuregates.Selection) error {
	r := &reconciler{
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.HypershiftOperator)},
		image:    image,
		features: features,
	}
	namespaceOf := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []ctrl.Request {
		return []ctrl.Request{{Namespace: obj.GetNamespace(), Name: name}}
	})
	controller := ctrl.NewControllerManagedBy(mgr).Named("controlplaneoperator").WithOptions(operator.ControllerOptions(8))
	for _, kind := range append(parts(), &v1beta1.HostedControlPlane{}, &v1beta1.HCPEtcdCluster{}) {
		controller.Watches(kind, namespaceOf)
	}
	if features.Enabled(featuregates.EtcdDruidMigration) {
		var err error
		if r.druid, err = newDruidEtcds(mgr); err != nil {
			return err
		}
		controller.WatchesRawSource(r.druid.source(namespaceOf))
	}
	return controller.Complete(r)
}

// parts lists the kinds that make up a control-plane-operator, in the order of their removal.
func parts() []client.Object {
	return []client.Object{&appsv1.Deployment{}, &rbacv1.RoleBinding{}, &rbacv1.Role{}, &corev1.ServiceAccount{}}
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var controlPlanes v1beta1.HostedControlPlaneList
	var etcds v1beta1.HCPEtcdClusterList
	inside := client.InNamespace(request.Namespace)
	if err := errors.Join(r.client.List(ctx, &controlPlanes, inside), r.client.List(ctx, &etcds, inside)); err != nil {
		return ctrl.Result{}, err
	}
	migrating, err := r.druid.migrating(ctx, request.Namespace, etcds.Items)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(controlPlanes.Items)+len(etcds.Items) == 0 && !migrating {
		return operator.Result(0, r.remove(ctx, request.NamespacedName))
	}

	if err := r.releaseUnflushable(ctx, etcds.Items); err != nil {
		return operator.Result(0, err)
	}

	wanted := manifests{
		namespace: request.Namespace, image: r.image, features: r.features, spec: oldestSpec(controlPlanes.Items), resources: recorderResources(etcds.Items), migrating: migrating,
	}
	paused, pauseLeft := pause.Active(wanted.spec.PausedUntil)
	held, failure := r.apply(ctx, wanted, paused)
	if apierrors.HasStatusCause(failure, corev1.NamespaceTerminatingCause) {
		return ctrl.Result{}, nil
	}
	if operator.Raced(failure) {
		return operator.Result(0, failure)
	}
	ready, err := r.observe(ctx, request.NamespacedName, failure)
	if err != nil {
		return ctrl.Result{}, errors.Join(failure, err)
	}
	if held && ready.Status == metav1.ConditionTrue {
		ready = pause.Holding(ready.Type, wanted.spec.PausedUntil)
	}
	leaseLeft, err := r.report(ctx, request.Namespace, controlPlanes.Items, etcds.Items, ready, failure)
	return operator.Result(operator.Sooner(pauseLeft, leaseLeft), errors.Join(failure, err))
}

// oldestSpec chooses among HostedControlPlanes made by hand. A HostedCluster's namespace holds one.
func oldestSpec(controlPlanes []v1beta1.HostedControlPlane) v1beta1.HostedClusterSpec {
	if len(controlPlanes) == 0 {
		return v1beta1.HostedClusterSpec{}
	}
	return slices.MinFunc(controlPlanes, func(a, b v1beta1.HostedControlPlane) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	}).Spec
}

// recorderResources are those of the first policy, by its cluster's name, that sets any.
func recorderResources(etcds []v1beta1.HCPEtcdCluster) *corev1.ResourceRequirements {
	slices.SortFunc(etcds, func(a, b v1beta1.HCPEtcdCluster) int { return cmp.Compare(a.Name, b.Name) })
	for _, etcd := range etcds {
		if policy := etcd.Spec.BackupPolicy; policy != nil && policy.RecorderResources != nil {
			return policy.RecorderResources
		}
	}
	return nil
}

// releaseUnflushable lets go of a cluster whose final flush is not wanted, or has no operator left to do it. That is done
// here, since the control-plane-operator may be what is broken.
func (r *reconciler) releaseUnflushable(ctx context.Context, etcds []v1beta1.HCPEtcdCluster) error {
	for i := range etcds {
		etcd, namespace := &etcds[i], &corev1.Namespace{}
		if etcd.DeletionTimestamp == nil {
			continue
		}
		if err := r.client.Live.Get(ctx, client.ObjectKey{Name: etcd.Namespace}, namespace); err != nil {
			return client.IgnoreNotFound(err)
		}
		if _, skip := etcd.Annotations[v1beta1.SkipFinalFlushAnnotation]; skip || namespace.DeletionTimestamp != nil || !r.features.Enabled(featuregates.HCPEtcdBackup) {
			if err := r.client.EditFinalizers(ctx, etcd, controllerutil.RemoveFinalizer, naming.FinalFlushFinalizer); err != nil {
				return err
			}
		}
	}
	return nil
}

// apply stops at the first failure: a ServiceAccount or Role that is someone else's must not be bound or used. It
// reports whether a pause held back a change.
func (r *reconciler) apply(ctx context.Context, m manifests, paused bool) (held bool, _ error) {
	role, binding, deployment := m.role(), m.roleBinding(), m.deployment()
	if _, err := apply.Object(ctx, r.client, owner, m.serviceAccount(), func(*corev1.ServiceAccount) {}); err != nil {
		return false, err
	}
	if _, err := apply.Object(ctx, r.client, owner, role, func(existing *rbacv1.Role) { existing.Rules = role.Rules }); err != nil {
		return false, err
	}
	if _, err := apply.Object(ctx, r.client, owner, binding, func(existing *rbacv1.RoleBinding) { existing.Subjects = binding.Subjects }); err != nil {
		return false, err
	}
	// A missing Deployment is made even during a pause, since status and backups go on.
	_, err := apply.Object(ctx, r.client, owner, deployment, func(existing *appsv1.Deployment) {
		deployment.Spec.Template.Annotations = existing.Spec.Template.Annotations // As from "kubectl rollout restart".
		// No pause holds back a change of feature set, which has already changed the kinds and the Role.
		sameFeatures := slices.Equal(existing.Spec.Template.Spec.Containers[0].Args, deployment.Spec.Template.Spec.Containers[0].Args)
		if held = paused && sameFeatures && !equality.Semantic.DeepEqual(existing.Spec, deployment.Spec); !held {
			existing.Spec = deployment.Spec
		}
	})
	return held, err
}

func (r *reconciler) remove(ctx context.Context, key client.ObjectKey) error {
	for _, part := range parts() {
		if err := r.client.Find(ctx, key, part); client.IgnoreNotFound(err) != nil {
			return err
		}
		if !owner.Owns(part) {
			continue
		}
		// The Lease goes once the operator has lost the right to make another, and while the ServiceAccount is still
		// there to bring a crashed removal back here.
		if _, last := part.(*corev1.ServiceAccount); last {
			lease := &coordinationv1.Lease{Namespace: key.Namespace, Name: naming.ControlPlaneOperatorLease}
			if err := r.client.Delete(ctx, lease); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		if err := r.client.Remove(ctx, part); err != nil {
			return err
		}
	}
	return nil
}
