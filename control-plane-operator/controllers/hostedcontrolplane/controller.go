package hostedcontrolplane

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

type reconciler struct {
	client   apply.Client
	reporter status.Reporter
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager) error {
	r := &reconciler{
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.ControlPlaneOperator)},
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1beta1.HostedControlPlane{}).
		Watches(&v1beta1.HCPEtcdCluster{}, handler.EnqueueRequestsFromMapFunc(r.controlPlanesBeside)).
		WithOptions(operator.ControllerOptions(1)).
		Complete(r)
}

// controlPlanesBeside ignores owners: a control plane may be waiting for someone else's object to free the name.
func (r *reconciler) controlPlanesBeside(ctx context.Context, obj client.Object) []ctrl.Request {
	var list v1beta1.HostedControlPlaneList
	if err := r.client.List(ctx, &list, client.InNamespace(obj.GetNamespace())); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing HostedControlPlanes")
	}
	var requests []ctrl.Request
	for i := range list.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&list.Items[i])})
	}
	return requests
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	hcp := &v1beta1.HostedControlPlane{}
	if err := r.client.Get(ctx, request.NamespacedName, hcp); err != nil || hcp.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	paused, left := pause.Active(hcp.Spec.PausedUntil)
	etcd, err := r.applyEtcd(ctx, hcp, paused)
	if operator.Raced(err) {
		return operator.Result(0, err)
	}
	return operator.Result(left, errors.Join(err, r.report(ctx, hcp, etcd, err)))
}

// applyEtcd returns the control plane's HCPEtcdCluster, or nil if that failed or a pause holds back its creation.
func (r *reconciler) applyEtcd(ctx context.Context, hcp *v1beta1.HostedControlPlane, paused bool) (*v1beta1.HCPEtcdCluster, error) {
	wanted := &v1beta1.HCPEtcdCluster{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: hcp.Namespace, Name: naming.EtcdCluster,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(hcp, v1beta1.SchemeGroupVersion.WithKind("HostedControlPlane"))},
		},
		Spec: *hcp.Spec.Etcd.DeepCopy(),
	}
	if paused {
		if err := r.client.Find(ctx, client.ObjectKeyFromObject(wanted), &v1beta1.HCPEtcdCluster{}); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
	}
	// The owner goes by name, so that a HostedControlPlane made anew adopts an etcd that is still there. That keeps
	// the etcd's UID, which is its identity in backup repositories.
	etcd, err := apply.Object(ctx, r.client, apply.Owner("HostedControlPlane "+hcp.Name), wanted, func(existing *v1beta1.HCPEtcdCluster) {
		if paused {
			wanted.Spec = pause.Etcd(&existing.Spec, &wanted.Spec)
		}
		existing.Spec, existing.OwnerReferences = wanted.Spec, wanted.OwnerReferences
	})
	if err != nil {
		return nil, err
	}
	return etcd, nil
}

func (r *reconciler) report(ctx context.Context, hcp *v1beta1.HostedControlPlane, etcd *v1beta1.HCPEtcdCluster, failure error) error {
	reconciled := metav1.Condition{Type: v1beta1.ReconciliationSucceeded, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason}
	if failure != nil {
		reconciled = status.Failed(reconciled.Type, failure)
	} else if etcd == nil || !equality.Semantic.DeepEqual(etcd.Spec, hcp.Spec.Etcd) {
		reconciled = pause.Holding(reconciled.Type, hcp.Spec.PausedUntil)
	}
	serving := status.Unobserved(hcp)
	if serving == nil {
		etcdAvailable := status.Unknown(v1beta1.EtcdAvailable, reconciled.Message)
		if etcd != nil {
			etcdAvailable = status.Relay(etcd, etcd.Status.Conditions, v1beta1.Ready, v1beta1.EtcdAvailable)
		}
		serving = []metav1.Condition{available(etcdAvailable), etcdAvailable}
	}
	return r.reporter.Patch(ctx, hcp, &hcp.Status.Conditions, func() {
		for _, c := range append(serving, reconciled) {
			status.SetCondition(hcp, &hcp.Status.Conditions, c)
		}
		if etcd != nil {
			status.RelayBackups(hcp, &hcp.Status.Conditions, &hcp.Status.EtcdBackupRecord, etcd.Status.Conditions, etcd.Status.EtcdBackupRecord)
		}
	})
}

// available is true when every part is, and otherwise repeats the first part that is not.
func available(parts ...metav1.Condition) metav1.Condition {
	for _, part := range parts {
		if part.Status != metav1.ConditionTrue {
			part.Type = v1beta1.Available
			return part
		}
	}
	return metav1.Condition{Type: v1beta1.Available, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason, Message: "The control plane is available."}
}
