// Package fleet is the one judgement of a cluster that groups, "holdfast status" and the metrics all report.
package fleet

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Protection is how well a cluster could be restored.
type Protection string

// The states.
const (
	// Unprotected has no backup from a policy, or has failed its last drill.
	Unprotected Protection = "Unprotected"
	// Stale has one, but may lose more than its policy allows.
	Stale     Protection = "Stale"
	Protected Protection = "Protected"
)

// Protections are worst first.
var Protections = []Protection{Unprotected, Stale, Protected}

// unattended is how long after a scheduled snapshot an operator is sure to have moved the next one on.
const unattended = 10 * time.Minute

// Judge takes the status of any kind that reports on a backup policy. It says why unless the cluster is Protected.
func Judge(conditions []metav1.Condition, policy v1beta1.EtcdBackupPolicyStatus, now time.Time) (_ Protection, why string) {
	snapshots, log := meta.FindStatusCondition(conditions, v1beta1.FullSnapshotBackupReady), meta.FindStatusCondition(conditions, v1beta1.DeltaSnapshotBackupReady)
	for _, c := range []*metav1.Condition{snapshots, log} {
		if c != nil && c.Status != metav1.ConditionTrue {
			why = cmp.Or(why, c.Reason+": "+c.Message)
		}
	}
	switch {
	case snapshots == nil:
		return Unprotected, "no backup policy is being carried out"
	case policy.Window.ToTime == nil:
		return Unprotected, cmp.Or(why, "there is no snapshot")
	case drillFailed(conditions, policy):
		return Unprotected, v1beta1.DrillFailedReason + ": " + string(policy.LastDrill.Message)
	case policy.NextSnapshotTime != nil && now.Sub(policy.NextSnapshotTime.Time) > unattended:
		return Stale, cmp.Or(why, "no operator has updated its status since a snapshot was due")
	// An etcd that is stopped with its log whole misses snapshots, and no write.
	case why == "" || log != nil && log.Reason == v1beta1.ScaledToZeroReason && (snapshots.Status == metav1.ConditionTrue || snapshots.Reason == v1beta1.StaleReason):
		return Protected, ""
	}
	return Stale, why
}

// drillFailed is false under a policy that has drills turned off, since none could pass again.
func drillFailed(conditions []metav1.Condition, policy v1beta1.EtcdBackupPolicyStatus) bool {
	turnedOff := meta.FindStatusCondition(conditions, v1beta1.FullSnapshotBackupReady) != nil && meta.FindStatusCondition(conditions, v1beta1.BackupVerified) == nil
	return policy.LastDrill.Result == v1beta1.DrillFailed && !turnedOff
}
