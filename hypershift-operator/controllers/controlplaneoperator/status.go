package controlplaneoperator

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// leasePoll is how soon the release of a stopping operator's Lease is noticed. Leases change too often to watch.
const leasePoll = 5 * time.Second

// observe returns the ControlPlaneOperatorReady condition. It reads live, since the cache may still hold the
// Deployment as it was before this pass changed it.
func (r *reconciler) observe(ctx context.Context, key client.ObjectKey, failure error) (metav1.Condition, error) {
	deployment := &appsv1.Deployment{}
	err := client.IgnoreNotFound(r.client.Live.Get(ctx, key, deployment))
	if !owner.Owns(deployment) {
		deployment = &appsv1.Deployment{}
	}
	return readiness(key, deployment, failure), err
}

// report tells the namespace's objects how their operator is, and returns when to look again.
func (r *reconciler) report(ctx context.Context, namespace string, controlPlanes []v1beta1.HostedControlPlane, etcds []v1beta1.HCPEtcdCluster, ready metav1.Condition, failure error) (time.Duration, error) {
	var errs []error
	for i := range controlPlanes {
		hcp := &controlPlanes[i]
		errs = append(errs, client.IgnoreNotFound(status.Patch(ctx, r.client, hcp, func() {
			status.SetCondition(hcp, &hcp.Status.Conditions, ready)
			for _, c := range status.Unobserved(hcp) {
				status.SetCondition(hcp, &hcp.Status.Conditions, c)
			}
		})))
		r.warn(hcp, failure)
	}
	for i := range etcds {
		etcd := &etcds[i]
		if r.warn(etcd, failure); ready.Status == metav1.ConditionTrue && !r.features.Enabled(featuregates.HCPEtcdBackup) {
			errs = append(errs, r.unwatch(ctx, etcd, "The feature gate "+string(featuregates.HCPEtcdBackup)+" is off."))
		}
	}
	if ready.Reason != v1beta1.OperatorNotRunningReason || len(etcds) == 0 {
		return 0, errors.Join(errs...)
	}
	// An operator that holds its Lease may be writing Ready, whatever its Deployment says, and would write it back.
	if held, err := r.leaseHeld(ctx, namespace); held || err != nil {
		return leasePoll, errors.Join(append(errs, err)...)
	}
	for i := range etcds {
		errs = append(errs, r.unwatch(ctx, &etcds[i], ready.Message, status.Unknown(v1beta1.Ready, ready.Message)))
	}
	return 0, errors.Join(errs...)
}

// unwatch takes back an etcd's claim that its policy keeps up.
func (r *reconciler) unwatch(ctx context.Context, etcd *v1beta1.HCPEtcdCluster, why string, more ...metav1.Condition) error {
	return client.IgnoreNotFound(status.Patch(ctx, r.client, etcd, func() {
		for _, c := range append(status.Unwatched(etcd.Status.Conditions, why), more...) {
			status.SetCondition(etcd, &etcd.Status.Conditions, c)
		}
	}))
}

func (r *reconciler) warn(obj client.Object, failure error) {
	if failure != nil {
		r.reporter.Warn(obj, status.Failed(v1beta1.ControlPlaneOperatorReady, failure))
	}
}

// readiness takes an empty Deployment for one that does not exist.
func readiness(key client.ObjectKey, deployment *appsv1.Deployment, failure error) metav1.Condition {
	c := metav1.Condition{Type: v1beta1.ControlPlaneOperatorReady, Status: metav1.ConditionFalse}
	observed, replicas := deployment.Status, ptr.Deref(deployment.Spec.Replicas, 0)
	switch {
	case observed.ReadyReplicas == 0:
		c.Reason, c.Message = v1beta1.OperatorNotRunningReason, fmt.Sprintf("The Deployment %s has no ready replica.%s", key, obstacle(deployment, failure))
	case failure != nil:
		return status.Failed(c.Type, failure)
	case observed.ObservedGeneration < deployment.Generation || observed.UpdatedReplicas != replicas || observed.Replicas != replicas || observed.ReadyReplicas != replicas:
		c.Reason, c.Message = v1beta1.RollingOutReason, fmt.Sprintf("Not every replica of the Deployment %s is up to date and ready.%s", key, obstacle(deployment, nil))
	default:
		c.Status, c.Reason = metav1.ConditionTrue, v1beta1.AsExpectedReason
	}
	return c
}

// obstacle is what is known of why a Deployment is not ready.
func obstacle(deployment *appsv1.Deployment, failure error) string {
	if failure != nil {
		return " Cause: " + failure.Error()
	}
	cause := ""
	for _, c := range deployment.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			return " Cause: " + c.Message
		}
		if c.Type == appsv1.DeploymentProgressing && c.Status == corev1.ConditionFalse {
			cause = " Cause: " + c.Message
		}
	}
	return cause
}

func (r *reconciler) leaseHeld(ctx context.Context, namespace string) (bool, error) {
	lease := &coordinationv1.Lease{}
	if err := r.client.Live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: naming.ControlPlaneOperatorLease}, lease); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	term := time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
	return ptr.Deref(lease.Spec.HolderIdentity, "") != "" && time.Since(ptr.Deref(lease.Spec.RenewTime, metav1.MicroTime{}).Time) < term, nil
}
