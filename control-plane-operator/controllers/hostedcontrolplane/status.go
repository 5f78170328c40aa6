package hostedcontrolplane

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

func (p *pass) report(ctx context.Context, failure error) error {
	hcp := p.hcp
	reconciled := p.reconciled(failure)
	serving := status.Unobserved(hcp)
	if serving == nil {
		etcdAvailable := status.Unknown(v1beta1.EtcdAvailable, reconciled.Message)
		if p.etcd != nil {
			etcdAvailable = p.relay(v1beta1.Ready, v1beta1.EtcdAvailable)
		}
		serving = []metav1.Condition{p.available(etcdAvailable, reconciled), etcdAvailable}
	}
	return p.reporter.Patch(ctx, hcp, &hcp.Status.Conditions, func() {
		if p.kubeconfig != "" {
			hcp.Status.APIAccess = v1beta1.APIAccess{Kubeconfig: v1beta1.SecretReference{Name: p.kubeconfig}, ControlPlaneEndpoint: p.endpoint}
		}
		if etcd := p.etcd; etcd != nil {
			hcp.Status.EtcdClusterID = cmp.Or(etcd.Status.ClusterID, hcp.Status.EtcdClusterID)
			status.RelayBackups(hcp, &hcp.Status.Conditions, &hcp.Status.EtcdBackupRecord, etcd.Status.Conditions, etcd.Status.EtcdBackupRecord)
		}
		for _, c := range append(serving, reconciled, p.progressing()) {
			status.SetCondition(hcp, &hcp.Status.Conditions, c)
		}
	})
}

func (p *pass) relay(from, to string) metav1.Condition {
	return status.Relay(p.etcd, p.etcd.Status.Conditions, from, to)
}

func (p *pass) reconciled(failure error) metav1.Condition {
	switch {
	case failure != nil:
		return status.Failed(v1beta1.ReconciliationSucceeded, failure)
	case p.held:
		return pause.Holding(v1beta1.ReconciliationSucceeded, p.hcp.Spec.PausedUntil)
	case p.etcd.Spec.Managed != nil:
		return p.relay(v1beta1.ReconciliationSucceeded, v1beta1.ReconciliationSucceeded)
	}
	return metav1.Condition{Type: v1beta1.ReconciliationSucceeded, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason}
}

// available is true when every part is, and otherwise names the first that is not.
func (p *pass) available(etcd, reconciled metav1.Condition) metav1.Condition {
	if etcd.Type = v1beta1.Available; etcd.Status != metav1.ConditionTrue {
		return etcd
	}
	missing := func(format string, args ...any) metav1.Condition {
		return metav1.Condition{Type: v1beta1.Available, Status: metav1.ConditionFalse, Reason: v1beta1.NotReadyReason, Message: fmt.Sprintf(format, args...)}
	}
	for _, c := range []component{p.apiServer, p.controllerManager} {
		if c.deployment == nil && reconciled.Status == metav1.ConditionFalse {
			return missing("%s is not started: %s", c.name, reconciled.Message)
		} else if !c.serving() {
			return missing("%s has no ready replica%s", c.name, c.obstacle())
		}
	}
	if p.service != nil && p.endpoint.Host == "" {
		return missing("the API server's load balancer has no address yet")
	}
	return metav1.Condition{Type: v1beta1.Available, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason, Message: "The control plane is available."}
}

func (p *pass) progressing() metav1.Condition {
	if p.etcd != nil && p.etcd.Spec.Managed != nil {
		if etcd := p.relay(v1beta1.Progressing, v1beta1.Progressing); etcd.Status != metav1.ConditionFalse {
			return etcd
		}
	}
	rolling := metav1.Condition{Type: v1beta1.Progressing, Status: metav1.ConditionTrue, Reason: v1beta1.RollingOutReason, Message: p.encrypting}
	for _, c := range []component{p.controllerManager, p.apiServer} {
		if !c.rolledOut() && (c.deployment != nil || !p.stopping()) {
			rolling.Message = fmt.Sprintf("Not every replica of %s is up to date and ready%s.", c.name, c.obstacle())
		}
	}
	if rolling.Message == "" {
		rolling.Status, rolling.Reason = metav1.ConditionFalse, v1beta1.AsExpectedReason
	}
	return rolling
}
