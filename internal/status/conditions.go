package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Unknown is a condition that cannot be observed, and why.
func Unknown(conditionType, message string) metav1.Condition {
	return metav1.Condition{Type: conditionType, Status: metav1.ConditionUnknown, Reason: v1beta1.StatusUnknownReason, Message: message}
}

// Failed is a condition that reports every failure in err.
func Failed(conditionType string, err error) metav1.Condition {
	return metav1.Condition{
		Type: conditionType, Status: metav1.ConditionFalse, Reason: v1beta1.ReconciliationErrorReason,
		Message: strings.ReplaceAll(err.Error(), "\n", "; "),
	}
}

// Relay returns a child's condition of type from, as type to, for its parent. It is Unknown unless it was observed
// at the child's present generation.
func Relay(child metav1.Object, conditions []metav1.Condition, from, to string) metav1.Condition {
	c := meta.FindStatusCondition(conditions, from)
	if c == nil || c.ObservedGeneration != child.GetGeneration() {
		return Unknown(to, fmt.Sprintf("Waiting for %s/%s to report %s for its present spec.", child.GetNamespace(), child.GetName(), from))
	}
	return metav1.Condition{Type: to, Status: c.Status, Reason: c.Reason, Message: c.Message}
}

// RelayBackups copies a child's backup outcome to its parent. That is history, so it holds whatever the
// generation, and outlasts a child that was made anew and knows of no backup. A policy's status is copied as it is.
func RelayBackups(parent metav1.Object, conditions *[]metav1.Condition, record *v1beta1.EtcdBackupRecord, childConditions []metav1.Condition, childRecord v1beta1.EtcdBackupRecord) {
	if c := meta.FindStatusCondition(childConditions, v1beta1.EtcdBackupSucceeded); c != nil {
		SetCondition(parent, conditions, *c)
	}
	if childRecord.LastSuccessfulEtcdBackupURL != "" {
		record.LastSuccessfulEtcdBackupURL, record.LastSuccessfulEtcdBackupTime = childRecord.LastSuccessfulEtcdBackupURL, childRecord.LastSuccessfulEtcdBackupTime
	}
	record.BackupPolicy = childRecord.BackupPolicy
	SetPolicyConditions(parent, conditions, childConditions)
}

// PolicyConditions are those that only a cluster with a backup policy has.
var PolicyConditions = []string{v1beta1.FullSnapshotBackupReady, v1beta1.DeltaSnapshotBackupReady, v1beta1.BackupVerified, v1beta1.BackupsPruned}

// SetPolicyConditions gives obj those that are among from, and removes the rest.
func SetPolicyConditions(obj metav1.Object, conditions *[]metav1.Condition, from []metav1.Condition) {
	for _, conditionType := range PolicyConditions {
		if c := meta.FindStatusCondition(from, conditionType); c != nil {
			SetCondition(obj, conditions, *c)
		} else {
			meta.RemoveStatusCondition(conditions, conditionType)
		}
	}
}

// Unwatched returns the conditions that replace a policy's claims to be keeping up, while nothing carries it out.
func Unwatched(conditions []metav1.Condition, message string) (unknown []metav1.Condition) {
	for _, conditionType := range []string{v1beta1.FullSnapshotBackupReady, v1beta1.DeltaSnapshotBackupReady} {
		if meta.FindStatusCondition(conditions, conditionType) != nil {
			unknown = append(unknown, Unknown(conditionType, message))
		}
	}
	return unknown
}

// Unobserved returns the conditions that replace a HostedControlPlane's claims to be serving while its
// control-plane-operator is down, and nil while it is up. Both operators apply them, so they never disagree.
func Unobserved(hcp *v1beta1.HostedControlPlane) []metav1.Condition {
	c := meta.FindStatusCondition(hcp.Status.Conditions, v1beta1.ControlPlaneOperatorReady)
	if c == nil || c.Reason != v1beta1.OperatorNotRunningReason {
		return nil
	}
	return append(Unwatched(hcp.Status.Conditions, c.Message), Unknown(v1beta1.Available, c.Message), Unknown(v1beta1.EtcdAvailable, c.Message))
}

// Reporter writes status, and warns of new failures in Events.
type Reporter struct {
	Client client.Client
	Events events.EventRecorder
}

// Patch is the function Patch, followed by a Warning for each of obj's conditions that newly reports a
// reconciliation error or a missing reference. A failure that persists is not announced again.
func (r Reporter) Patch(ctx context.Context, obj client.Object, conditions *[]metav1.Condition, change func()) error {
	before := slices.Clone(*conditions)
	if err := Patch(ctx, r.Client, obj, change); err != nil {
		return client.IgnoreNotFound(err)
	}
	for _, c := range *conditions {
		old := meta.FindStatusCondition(before, c.Type)
		failure := c.Reason == v1beta1.ReconciliationErrorReason || c.Reason == v1beta1.ReferencesMissingReason
		if failure && (old == nil || old.Message != c.Message) {
			r.Warn(obj, c)
		}
	}
	return nil
}

// Warn emits a condition's reason and message as a Warning about obj.
func (r Reporter) Warn(obj client.Object, c metav1.Condition) {
	r.Events.Eventf(obj, nil, corev1.EventTypeWarning, c.Reason, "Reconcile", "%s", EventNote(c.Message))
}
