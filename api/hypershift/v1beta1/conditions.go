package v1beta1

import (
	"k8s.io/apimachinery/pkg/api/meta"
)

// Condition types.
const (
	// Available is true on a HostedCluster or HostedControlPlane when every part of the control plane is serving.
	Available = "Available"
	// EtcdAvailable is true on a HostedCluster or HostedControlPlane when its HCPEtcdCluster is Ready.
	EtcdAvailable = "EtcdAvailable"
	// EtcdBackupSucceeded tells how the last finished HCPEtcdBackup of a cluster ended. It is absent until one has.
	EtcdBackupSucceeded = "EtcdBackupSucceeded"
	// ReferencesResolved is true on a HostedCluster when every Secret it names exists and has the keys it needs.
	ReferencesResolved = "ReferencesResolved"
	// ReconciliationSucceeded is true when every object has been written as the spec asks. Pods may have yet to follow.
	ReconciliationSucceeded = "ReconciliationSucceeded"
	// Progressing is true while pods are being brought in line with the spec, or etcd is being worked on.
	Progressing = "Progressing"
	// ControlPlaneOperatorReady is true on a HostedControlPlane when its control-plane-operator runs as the spec asks.
	ControlPlaneOperatorReady = "ControlPlaneOperatorReady"
	// Ready is true on an HCPEtcdCluster when its endpoints belong to one etcd cluster and that cluster has quorum.
	Ready = "Ready"
	// AllMembersReady is true on an HCPEtcdCluster when it is Ready, and has as many healthy members as it should.
	AllMembersReady = "AllMembersReady"
	// DataVolumesReady is true on a managed HCPEtcdCluster when each member's volume is bound, and of the size asked.
	DataVolumesReady = "DataVolumesReady"
	// FullSnapshotBackupReady is true on a cluster with a backup policy when no scheduled snapshot is overdue or has failed.
	FullSnapshotBackupReady = "FullSnapshotBackupReady"
	// DeltaSnapshotBackupReady is true when the change log is up to date, and a snapshot leads to its end.
	DeltaSnapshotBackupReady = "DeltaSnapshotBackupReady"
	// BackupVerified is true when the last drill has restored the backups, and the next is not overdue.
	BackupVerified = "BackupVerified"
	// BackupsPruned is true when retention has last deleted all that it should.
	BackupsPruned = "BackupsPruned"
	// BackupCompleted is true on an HCPEtcdBackup once its snapshot and manifest are in the store.
	BackupCompleted = "BackupCompleted"
	// RestoreCompleted is true on an HCPEtcdRestore once the cluster serves the restored data, or a dry run has passed.
	RestoreCompleted = "RestoreCompleted"
	// MembersReferencesResolved is true on a HostedClusterGroup when every member exists, and is in no other group.
	MembersReferencesResolved = "MembersReferencesResolved"
	// MigratedToHoldfast is true on an Etcd of etcd-druid once an HCPEtcdCluster has taken its place.
	MigratedToHoldfast = "MigratedToHoldfast"
)

// The final reasons of RestoreCompleted.
const (
	// RestoreSucceededReason means that the cluster serves the restored data.
	RestoreSucceededReason = "RestoreSucceeded"
	// DryRunSucceededReason means that every check has passed.
	DryRunSucceededReason = "DryRunSucceeded"
	// RestoreFailedReason means that the restore was attempted, and the cluster has the data that it had before. Ready
	// has this reason while a new cluster's restore fails.
	RestoreFailedReason = "RestoreFailed"
	// RestoreRejectedReason means that the request cannot be served as written, and nothing was attempted.
	RestoreRejectedReason = "RestoreRejected"
)

// Reasons of BackupCompleted. EtcdBackupSucceeded uses the three final ones.
const (
	// BackupInProgressReason means the request is queued, streaming, or waiting to try the store again.
	BackupInProgressReason = "BackupInProgress"
	// EtcdUnhealthyReason means no member could give a current snapshot. The request is tried again.
	EtcdUnhealthyReason = "EtcdUnhealthy"
	// BackupSucceededReason is final: the backup is stored.
	BackupSucceededReason = "BackupSucceeded"
	// BackupFailedReason is final: the backup was attempted and is not stored.
	BackupFailedReason = "BackupFailed"
	// BackupRejectedReason is final: the request cannot be served as written, and nothing was attempted.
	BackupRejectedReason = "BackupRejected"
)

// Reasons of a backup policy's conditions.
const (
	// StartingReason means that the first snapshot, or the recorder's start, is under way.
	StartingReason = "Starting"
	// StaleReason means that the last snapshot, change or drill is older than it should be.
	StaleReason = "Stale"
	// PolicyUnusableReason means that the policy's schedule, Secret or key is refused.
	PolicyUnusableReason = "PolicyUnusable"
	// StoreUnusableReason means that the repository cannot be listed.
	StoreUnusableReason = "StoreUnusable"
	// NoBaseSnapshotReason means that changes are recorded, but cannot be restored until the next snapshot.
	NoBaseSnapshotReason = "NoBaseSnapshot"
	// DrillFailedReason means that the last drill did not pass.
	DrillFailedReason = "DrillFailed"
	// PruneFailedReason means that retention has not deleted what it should. Backups go on.
	PruneFailedReason = "PruneFailed"
)

// Reasons of Ready and EtcdAvailable.
const (
	// QuorumAvailableReason means a member answered a linearizable read.
	QuorumAvailableReason = "QuorumAvailable"
	// QuorumUnavailableReason means no member answered a linearizable read.
	QuorumUnavailableReason = "QuorumUnavailable"
	// ClusterIDMismatchReason means the endpoints belong to more than one etcd cluster.
	ClusterIDMismatchReason = "ClusterIDMismatch"
	// ClientSecretUnusableReason means the etcd client Secret is missing or cannot be parsed.
	ClientSecretUnusableReason = "ClientSecretUnusable"
	// ScaledToZeroReason means the spec asks for no members.
	ScaledToZeroReason = "ScaledToZero"
	// DataLostReason means too many members have lost their data. They wait for a restore.
	DataLostReason = "DataLost"
	// RestoringReason means that a restore is replacing the data.
	RestoringReason = "Restoring"
	// EtcdClaimedReason means the external etcd serves another HostedCluster.
	EtcdClaimedReason = "EtcdClaimed"
	// ClaimFailedReason means it is not known whom the external etcd serves, since its claim key cannot be read or written.
	ClaimFailedReason = "ClaimFailed"
)

// Reasons of MembersReferencesResolved, besides ReferencesMissing.
const (
	// MembersConflictReason means that another group claims some of the members too.
	MembersConflictReason = "MembersConflict"
	// SelectorInvalidReason means that the selector is refused. The clusters that had the group's policy keep it.
	SelectorInvalidReason = "SelectorInvalid"
)

// Reasons shared by several conditions.
const (
	// AsExpectedReason accompanies a condition in its healthy state.
	AsExpectedReason = "AsExpected"
	// StatusUnknownReason means nothing has been observed yet, or whatever observes it is not running.
	StatusUnknownReason = "StatusUnknown"
	// ReferencesMissingReason means a named Secret, a key in one, or a group's member does not exist.
	ReferencesMissingReason = "ReferencesMissing"
	// ReconciliationErrorReason means a change could not be made. It is tried again.
	ReconciliationErrorReason = "ReconciliationError"
	// ReconciliationPausedReason means pausedUntil is holding back a change.
	ReconciliationPausedReason = "ReconciliationPaused"
	// NotReadyReason means that the parts that the message lists are not ready.
	NotReadyReason = "NotReady"
	// RollingOutReason means that not every replica is up to date yet.
	RollingOutReason = "RollingOut"
	// OperatorNotRunningReason means the control-plane-operator has no ready replica.
	OperatorNotRunningReason = "OperatorNotRunning"
	// DeletingReason means the object is being deleted. The message says what that waits for.
	DeletingReason = "Deleting"
)

// Finished reports whether the request has reached a final state: succeeded, failed or rejected.
func (b *HCPEtcdBackup) Finished() bool {
	c := meta.FindStatusCondition(b.Status.Conditions, BackupCompleted)
	return c != nil && (c.Reason == BackupSucceededReason || c.Reason == BackupFailedReason || c.Reason == BackupRejectedReason)
}

// Finished reports whether the request has reached a final state.
func (r *HCPEtcdRestore) Finished() bool { return r.Status.CompletionTime != nil }

// Succeeded reports whether the restore, or its dry run, has.
func (r *HCPEtcdRestore) Succeeded() bool {
	return meta.IsStatusConditionTrue(r.Status.Conditions, RestoreCompleted)
}

// Succeeded reports whether the backup is stored.
func (b *HCPEtcdBackup) Succeeded() bool {
	return meta.IsStatusConditionTrue(b.Status.Conditions, BackupCompleted)
}
