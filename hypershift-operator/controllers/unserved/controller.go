package unserved

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// grace lets one "kubectl apply" create a request before its HCPEtcdCluster.
const grace = 3 * time.Second

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

type reconciler struct {
	client   client.Client
	live     client.Reader
	reporter status.Reporter
	features featuregates.Selection
}

// Setup adds the controller to mgr, if the feature set has the kind.
func Setup(mgr ctrl.Manager, features featuregates.Selection) error {
	if !features.InSchema(featuregates.HCPEtcdBackup) {
		return nil
	}
	r := &reconciler{
		client:   mgr.GetClient(),
		live:     mgr.GetAPIReader(),
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.HypershiftOperator)},
		features: features,
	}
	created := handler.Funcs{CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) {
		q.AddAfter(ctrl.Request{NamespacedName: client.ObjectKeyFromObject(e.Object)}, grace)
	}}
	deleted := handler.Funcs{DeleteFunc: r.enqueueRequestsBeside}
	return ctrl.NewControllerManagedBy(mgr).
		Named("unserved").
		Watches(&v1beta1.HCPEtcdBackup{}, created).
		Watches(&v1beta1.HCPEtcdRestore{}, created).
		Watches(&v1beta1.HostedControlPlane{}, deleted).
		Watches(&v1beta1.HCPEtcdCluster{}, deleted).
		WithOptions(operator.ControllerOptions(2)).
		Complete(r)
}

// enqueueRequestsBeside finds those that a deletion may have left with no operator.
func (r *reconciler) enqueueRequestsBeside(ctx context.Context, e event.DeleteEvent, q queue) {
	for _, list := range []client.ObjectList{&v1beta1.HCPEtcdBackupList{}, &v1beta1.HCPEtcdRestoreList{}} {
		err := r.client.List(ctx, list, client.InNamespace(e.Object.GetNamespace()))
		if err = errors.Join(err, meta.EachListItem(list, func(item runtime.Object) error {
			request, err := meta.Accessor(item)
			if err == nil {
				q.AddAfter(ctrl.Request{Namespace: request.GetNamespace(), Name: request.GetName()}, grace)
			}
			return err
		})); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Listing requests")
		}
	}
}

// Reconcile looks at the backup and the restore of that name.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	backup, restore := &v1beta1.HCPEtcdBackup{}, &v1beta1.HCPEtcdRestore{}
	err := errors.Join(client.IgnoreNotFound(r.client.Get(ctx, request.NamespacedName, backup)), client.IgnoreNotFound(r.client.Get(ctx, request.NamespacedName, restore)))
	// A rejection would say that nothing was attempted.
	if backup.UID != "" && !backup.Finished() {
		ended := metav1.Condition{Type: v1beta1.BackupCompleted, Reason: v1beta1.BackupRejectedReason}
		if backup.Status.StartTime != nil {
			ended.Reason = v1beta1.BackupFailedReason
		}
		err = errors.Join(err, r.end(ctx, backup, &backup.Status.Conditions, &backup.Status.CompletionTime, ended))
	}
	if restore.UID != "" && !restore.Finished() {
		ended := metav1.Condition{Type: v1beta1.RestoreCompleted, Reason: v1beta1.RestoreRejectedReason}
		if len(restore.Status.Conditions) > 0 {
			ended.Reason = v1beta1.RestoreFailedReason
		}
		err = errors.Join(err, r.end(ctx, restore, &restore.Status.Conditions, &restore.Status.CompletionTime, ended))
	}
	return operator.Result(0, err)
}

// end finishes a request if nobody serves it.
func (r *reconciler) end(ctx context.Context, request client.Object, conditions *[]metav1.Condition, completion **metav1.MicroTime, ended metav1.Condition) error {
	why, err := r.whyUnserved(ctx, request.GetNamespace())
	if err != nil || why == "" {
		return err
	}
	ended.Status, ended.Message = metav1.ConditionFalse, why
	err = status.Patch(ctx, r.client, request, func() {
		status.SetCondition(request, conditions, ended)
		*completion = new(metav1.NowMicro())
	})
	if err == nil {
		r.reporter.Warn(request, ended)
	}
	return client.IgnoreNotFound(err)
}

// whyUnserved returns "" if a control-plane-operator serves the namespace's requests, or is about to. The answer is
// final, so its reads are live.
func (r *reconciler) whyUnserved(ctx context.Context, namespace string) (string, error) {
	if !r.features.Enabled(featuregates.HCPEtcdBackup) {
		return fmt.Sprintf("The feature gate %[1]s is off. Install Holdfast with --feature-gates %[1]s=true, and create the request again.", featuregates.HCPEtcdBackup), nil
	}
	var controlPlanes v1beta1.HostedControlPlaneList
	var etcds v1beta1.HCPEtcdClusterList
	inside := client.InNamespace(namespace)
	err := errors.Join(r.live.List(ctx, &controlPlanes, inside, client.Limit(1)), r.live.List(ctx, &etcds, inside, client.Limit(1)))
	if err != nil || len(controlPlanes.Items)+len(etcds.Items) > 0 {
		return "", err
	}
	var clusters v1beta1.HostedClusterList
	if err := r.live.List(ctx, &clusters, inside); err != nil {
		return "", err
	}
	return misplaced(namespace, clusters.Items), nil
}

func misplaced(namespace string, clusters []v1beta1.HostedCluster) string {
	message := fmt.Sprintf("No control-plane-operator serves namespace %s, which holds no HCPEtcdCluster. "+
		"Create the request beside an HCPEtcdCluster, or in a HostedCluster's status.controlPlaneNamespace", namespace)
	var homes []string
	for _, hc := range clusters {
		if hc.Status.ControlPlaneNamespace != "" {
			homes = append(homes, fmt.Sprintf("%s for %s", hc.Status.ControlPlaneNamespace, hc.Name))
		}
	}
	if len(homes) > 0 {
		message += ": " + strings.Join(homes, ", ")
	}
	return message + "."
}
