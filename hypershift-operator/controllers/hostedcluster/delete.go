package hostedcluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// deletionPoll backs up the watches, which do not see a namespace that has lost its label.
const deletionPoll = 30 * time.Second

// finalize takes one step towards the cluster's removal, and returns when to look again.
func (r *reconciler) finalize(ctx context.Context, hc *v1beta1.HostedCluster) (time.Duration, error) {
	waitingFor, err := r.tearDown(ctx, hc)
	if operator.Raced(err) {
		return 0, err
	}
	if err == nil && waitingFor == "" {
		return 0, r.client.EditFinalizers(ctx, hc, controllerutil.RemoveFinalizer, finalizer)
	}
	deleting := func(conditionType, message string) metav1.Condition {
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: v1beta1.DeletingReason, Message: message}
	}
	progress := deleting(v1beta1.ReconciliationSucceeded, fmt.Sprintf("Waiting for %s to go.", waitingFor))
	if err != nil {
		progress = status.Failed(progress.Type, err)
	}
	return deletionPoll, errors.Join(err, r.reporter.Patch(ctx, hc, &hc.Status.Conditions, func() {
		status.SetCondition(hc, &hc.Status.Conditions, progress)
		status.SetCondition(hc, &hc.Status.Conditions, deleting(v1beta1.Available, progress.Message))
		status.SetCondition(hc, &hc.Status.Conditions, status.Unknown(v1beta1.EtcdAvailable, "The cluster is being deleted."))
	}))
}

// tearDown deletes the next thing and names it, or returns "" when nothing is left. The namespace, and with it the
// control-plane-operator, goes last, since what that operator looks after may have finalizers. Every read is live.
func (r *reconciler) tearDown(ctx context.Context, hc *v1beta1.HostedCluster) (waitingFor string, _ error) {
	ns, _, err := findNamespace(ctx, r.client.Live, hc)
	if err != nil || ns == nil {
		return "", err
	}
	var controlPlanes v1beta1.HostedControlPlaneList
	var etcds v1beta1.HCPEtcdClusterList
	inside := client.InNamespace(ns.Name)
	if err := errors.Join(r.client.Live.List(ctx, &controlPlanes, inside), r.client.Live.List(ctx, &etcds, inside)); err != nil {
		return "", err
	}
	switch {
	case len(controlPlanes.Items) > 0:
		hcp := &controlPlanes.Items[0]
		return fmt.Sprintf("HostedControlPlane %s/%s", ns.Name, hcp.Name), r.client.Remove(ctx, hcp)
	case len(etcds.Items) > 0:
		etcd := &etcds.Items[0]
		if _, skip := hc.Annotations[v1beta1.SkipFinalFlushAnnotation]; skip {
			err = r.client.EditFinalizers(ctx, etcd, controllerutil.RemoveFinalizer, naming.FinalFlushFinalizer)
		}
		return describeEtcd(etcd), errors.Join(err, r.client.Remove(ctx, etcd))
	default:
		return describeNamespace(ns), r.client.Remove(ctx, ns)
	}
}

func describeEtcd(etcd *v1beta1.HCPEtcdCluster) string {
	name := fmt.Sprintf("HCPEtcdCluster %s/%s", etcd.Namespace, etcd.Name)
	if !controllerutil.ContainsFinalizer(etcd, naming.FinalFlushFinalizer) {
		return name
	}
	if c := meta.FindStatusCondition(etcd.Status.Conditions, v1beta1.DeltaSnapshotBackupReady); c != nil && c.Reason == v1beta1.DeletingReason {
		return fmt.Sprintf("%s (%s)", name, c.Message)
	}
	return fmt.Sprintf("%s (its last changes are being stored, unless the annotation %s is set)", name, v1beta1.SkipFinalFlushAnnotation)
}

func describeNamespace(ns *corev1.Namespace) string {
	for _, c := range ns.Status.Conditions {
		if c.Status == corev1.ConditionTrue {
			return fmt.Sprintf("Namespace %s (%s)", ns.Name, c.Message)
		}
	}
	return "Namespace " + ns.Name
}
