package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HCPEtcdRestore asks for a managed etcd's data to be replaced. Create it in the namespace of the HCPEtcdCluster, which
// for a HostedCluster is status.controlPlaneNamespace. Deleting it calls the restore off, unless the members have begun
// to change over: then it is carried to its end.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hcpetcdrestores,shortName=hcpetcdrs,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Source",type=string,JSONPath=`.spec.source.type`
// +kubebuilder:printcolumn:name="Completed",type=string,JSONPath=`.status.conditions[?(@.type=="RestoreCompleted")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="RestoreCompleted")].reason`
// +kubebuilder:printcolumn:name="Revision",type=integer,JSONPath=`.status.plan.revision`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="RestoreCompleted")].message`,priority=1
// +openshift:enable:FeatureGate=HCPEtcdBackup
type HCPEtcdRestore struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the request. Nothing in it can be changed, added or removed later.
	// +required
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="spec is immutable: create another HCPEtcdRestore"
	Spec HCPEtcdRestoreSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HCPEtcdRestoreStatus `json:"status,omitzero"`
}

// HCPEtcdRestoreSpec says which etcd to restore, and to what.
type HCPEtcdRestoreSpec struct {
	// source is the data to restore.
	// +required
	Source EtcdRestoreSource `json:"source,omitzero"`

	// etcdClusterName is the HCPEtcdCluster to restore. It can be left out when the namespace holds only one.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	EtcdClusterName string `json:"etcdClusterName,omitempty"`

	// dryRun makes every check and puts the plan in the status. The cluster keeps its data, and goes on serving.
	// +optional
	DryRun bool `json:"dryRun,omitempty"`
}

// EtcdRestoreSourceType is a kind of data to restore.
// +kubebuilder:validation:Enum=Latest;Backup;PointInTime;Survivor
type EtcdRestoreSourceType string

const (
	// LatestRestoreSource is the newest point in the repository or, after a loss of quorum, a member that is further on.
	LatestRestoreSource EtcdRestoreSourceType = "Latest"
	// BackupRestoreSource is one snapshot.
	BackupRestoreSource EtcdRestoreSourceType = "Backup"
	// PointInTimeRestoreSource is a time or a revision in the change log.
	PointInTimeRestoreSource EtcdRestoreSourceType = "PointInTime"
	// SurvivorRestoreSource is the most advanced member of a cluster that has lost quorum.
	SurvivorRestoreSource EtcdRestoreSourceType = "Survivor"
)

// EtcdRestoreSource is the data that an HCPEtcdRestore puts in place.
// +kubebuilder:validation:XValidation:rule="(self.type == 'Backup') == (has(self.backupName) || has(self.backupID))",message="backupName or backupID is required when type is Backup, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="(self.type == 'PointInTime') == (has(self.time) || has(self.revision))",message="time or revision is required when type is PointInTime, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="!has(self.backupName) || !has(self.backupID) && !has(self.storage) && !has(self.cluster) && !has(self.timeline)",message="backupName says where the backup is: leave out backupID, storage, cluster and timeline"
// +kubebuilder:validation:XValidation:rule="self.type != 'Survivor' || !has(self.storage) && !has(self.cluster) && !has(self.timeline) && !has(self.identitySecret)",message="type Survivor takes no other field"
type EtcdRestoreSource struct {
	// type is Latest, Backup, PointInTime or Survivor.
	// +required
	Type EtcdRestoreSourceType `json:"type,omitempty"`

	// backupName is an HCPEtcdBackup in this namespace.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	BackupName string `json:"backupName,omitempty"`

	EtcdRestorePoint `json:",inline"`
}

// EtcdRestorePoint is a point in a repository. With none of backupID, time and revision, it is the newest.
// +kubebuilder:validation:XValidation:rule="[has(self.backupID), has(self.time), has(self.revision)].filter(set, set).size() <= 1",message="at most one of backupID, time and revision may be set"
type EtcdRestorePoint struct {
	// storage is the repository. The default is that of the backupPolicy.
	// +optional
	Storage HCPEtcdBackupStorage `json:"storage,omitzero"`

	// cluster is whose backups to read, as "holdfast list" and status.backupPolicy.cluster name it. An HCPEtcdRestore
	// reads its own cluster's by default.
	// +optional
	// +kubebuilder:validation:MaxLength=128
	Cluster string `json:"cluster,omitempty"`

	// backupID is a snapshot, as "holdfast list" names it.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	BackupID string `json:"backupID,omitempty"`

	// time is RFC 3339, or a span such as 90m before this object was created. It is exact to 3 seconds.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Time string `json:"time,omitempty"`

	// revision is an etcd revision.
	// +optional
	// +kubebuilder:validation:Minimum=1
	Revision int64 `json:"revision,omitempty"`

	// timeline chooses among histories that hold the same point.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Timeline string `json:"timeline,omitempty"`

	// identitySecret names a Secret of age private keys. They are tried along with those of backup.age.identitySecret.
	// +optional
	IdentitySecret SecretReference `json:"identitySecret,omitzero"`
}

// EtcdRestoreFrom is the data that a new cluster starts with.
// +kubebuilder:validation:XValidation:rule="has(self.cluster)",message="cluster is required: holdfast list shows those in a repository"
type EtcdRestoreFrom struct {
	EtcdRestorePoint `json:",inline"`

	// reusePKI gives a HostedCluster the CAs and the ServiceAccount key in the backup's recovery bundle. Old kubeconfigs
	// and tokens then open it, and its own open the source. Set it to replace a lost cluster, never for a copy.
	// +optional
	ReusePKI bool `json:"reusePKI,omitempty"`
}

// RestoreSnapshotURL is a snapshot behind an https URL, which may be signed, or an s3 URL.
// +kubebuilder:validation:MaxLength=4096
// +kubebuilder:validation:XValidation:rule="self.matches('^(https|s3)://[^/?#@ ]+/[^ ]+$')",message="restoreSnapshotURL must be an https or s3 URL with a path"
type RestoreSnapshotURL string

// HCPEtcdRestoreStatus is the progress of a request.
type HCPEtcdRestoreStatus struct {
	// conditions holds RestoreCompleted. Its reasons RestoreSucceeded, DryRunSucceeded, RestoreFailed and RestoreRejected
	// are final. Any other names the step that is under way.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// plan is the point that is restored, once that is settled.
	// +optional
	Plan EtcdRestorePlan `json:"plan,omitzero"`

	// savedBackupID is the snapshot that was taken of the data before it was replaced. There is none without quorum.
	// +optional
	SavedBackupID Word `json:"savedBackupID,omitempty"`

	// completionTime is when the request reached its final state.
	// +optional
	CompletionTime *metav1.MicroTime `json:"completionTime,omitempty"`
}

// EtcdRestorePlan is the point that a restore reaches, and what that costs.
type EtcdRestorePlan struct {
	// revision is the last one that the restored data holds. etcd starts far above it.
	// +optional
	Revision int64 `json:"revision,omitempty"`

	// time is a moment by which that revision had been written. A survivor's is not known.
	// +optional
	Time *metav1.Time `json:"time,omitempty"`

	// backupID is the snapshot that the restore starts from.
	// +optional
	BackupID Word `json:"backupID,omitempty"`

	// survivor is the member whose data is used instead.
	// +optional
	Survivor Word `json:"survivor,omitempty"`

	// lostRevisions is how many later revisions the cluster is known to have had. It is absent if the point is in the
	// history of another etcd, or from before an earlier restore.
	// +optional
	LostRevisions *int64 `json:"lostRevisions,omitempty"`

	// summary says in words what is restored and what is lost.
	// +optional
	Summary Message `json:"summary,omitempty"`
}

// HCPEtcdRestoreList is a list of HCPEtcdRestores.
//
// +kubebuilder:object:root=true
type HCPEtcdRestoreList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HCPEtcdRestore `json:"items"`
}
