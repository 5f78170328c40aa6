package hostedcluster

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

func (r *reconciler) report(ctx context.Context, hc *v1beta1.HostedCluster, done outcome, failure error) error {
	hcp := done.controlPlane
	reconciled := reconciliation(hc, hcp, failure)
	var conditions []metav1.Condition
	for _, serving := range []string{v1beta1.Available, v1beta1.EtcdAvailable, v1beta1.Progressing} {
		if hcp == nil {
			conditions = append(conditions, status.Unknown(serving, reconciled.Message))
		} else {
			conditions = append(conditions, status.Relay(hcp, hcp.Status.Conditions, serving, serving))
		}
	}
	if hcp == nil {
		conditions = append(conditions, status.Unwatched(hc.Status.Conditions, reconciled.Message)...)
	}
	if done.references != nil {
		conditions = append(conditions, *done.references)
	}
	return r.reporter.Patch(ctx, hc, &hc.Status.Conditions, func() {
		for _, c := range append(conditions, reconciled) {
			status.SetCondition(hc, &hc.Status.Conditions, c)
		}
		if done.namespace != "" {
			hc.Status.ControlPlaneNamespace = done.namespace
		}
		hc.Status.APIAccess = cmp.Or(done.access, hc.Status.APIAccess)
		if hcp != nil {
			hc.Status.BackupPolicyGroup = done.group
			hc.Status.EtcdClusterID = cmp.Or(hcp.Status.EtcdClusterID, hc.Status.EtcdClusterID)
			status.RelayBackups(hc, &hc.Status.Conditions, &hc.Status.EtcdBackupRecord, hcp.Status.Conditions, hcp.Status.EtcdBackupRecord)
		}
	})
}

// reconciliation is true only once the spec has reached the end of the chain. Otherwise it says where it stopped.
func reconciliation(hc *v1beta1.HostedCluster, hcp *v1beta1.HostedControlPlane, failure error) metav1.Condition {
	if failure != nil {
		return status.Failed(v1beta1.ReconciliationSucceeded, failure)
	}
	if hcp == nil || !equality.Semantic.DeepEqual(hc.Spec, hcp.Spec) {
		return pause.Holding(v1beta1.ReconciliationSucceeded, hc.Spec.PausedUntil)
	}
	operatorReady := status.Relay(hcp, hcp.Status.Conditions, v1beta1.ControlPlaneOperatorReady, v1beta1.ReconciliationSucceeded)
	if operatorReady.Status != metav1.ConditionTrue {
		return operatorReady
	}
	return status.Relay(hcp, hcp.Status.Conditions, v1beta1.ReconciliationSucceeded, v1beta1.ReconciliationSucceeded)
}
