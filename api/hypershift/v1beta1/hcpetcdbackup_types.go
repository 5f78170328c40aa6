package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HCPEtcdBackup asks for one snapshot of an etcd. Create it in the namespace of the HCPEtcdCluster, which for a
// HostedCluster is status.controlPlaneNamespace. Deleting it cancels a running backup and never deletes a stored one.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hcpetcdbackups,shortName=hcpetcdbk,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Completed",type=string,JSONPath=`.status.conditions[?(@.type=="BackupCompleted")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="BackupCompleted")].reason`
// +kubebuilder:printcolumn:name="Revision",type=integer,JSONPath=`.status.revision`
// +kubebuilder:printcolumn:name="Bytes",type=integer,JSONPath=`.status.storedSizeBytes`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="URL",type=string,JSONPath=`.status.snapshotURL`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="BackupCompleted")].message`,priority=1
// +openshift:enable:FeatureGate=HCPEtcdBackup
type HCPEtcdBackup struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the request. Nothing in it can be changed, added or removed later.
	// +required
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="spec is immutable: create another HCPEtcdBackup"
	Spec HCPEtcdBackupSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HCPEtcdBackupStatus `json:"status,omitzero"`
}

// Compression is how a snapshot is compressed.
// +kubebuilder:validation:Enum=zstd;gzip;zlib;lzw;none
type Compression string

// The compressions. Zstd is the fastest and gives the smallest backups.
const (
	ZstdCompression Compression = "zstd"
	GzipCompression Compression = "gzip"
	ZlibCompression Compression = "zlib"
	LZWCompression  Compression = "lzw"
	NoCompression   Compression = "none"
)

// HCPEtcdBackupSpec says which etcd to back up, and where to.
type HCPEtcdBackupSpec struct {
	// storage is where the backup goes.
	// +required
	Storage HCPEtcdBackupStorage `json:"storage,omitzero"`

	// etcdClusterName is the HCPEtcdCluster to back up. It can be left out when the namespace holds only one.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$')",message="etcdClusterName must be a DNS subdomain"
	EtcdClusterName string `json:"etcdClusterName,omitempty"`

	// compression is zstd (the default), gzip, zlib, lzw or none. A restore finds it out by itself.
	// +optional
	Compression Compression `json:"compression,omitempty"`
}

// HCPEtcdBackupStatus is the progress of a request and, once it has succeeded, what is in the store.
type HCPEtcdBackupStatus struct {
	// conditions holds BackupCompleted. Its reasons BackupSucceeded, BackupFailed and BackupRejected are final;
	// BackupInProgress and EtcdUnhealthy are not.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// snapshotURL is the stored snapshot.
	// +optional
	SnapshotURL SnapshotURL `json:"snapshotURL,omitempty"`

	// backupID is the backup's name in "holdfast list" and "holdfast restore --backup".
	// +optional
	// +kubebuilder:validation:MaxLength=64
	BackupID string `json:"backupID,omitempty"`

	// revision is the etcd revision that the snapshot holds, read from the snapshot itself.
	// +optional
	Revision int64 `json:"revision,omitempty"`

	// etcdVersion is the version of the member that gave the snapshot. Restore it onto that minor or a newer one.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	EtcdVersion string `json:"etcdVersion,omitempty"`

	// snapshotSizeBytes is the size of etcd's snapshot file, and so the disk space that a restore needs.
	// +optional
	SnapshotSizeBytes int64 `json:"snapshotSizeBytes,omitempty"`

	// storedSizeBytes is the size of the object at snapshotURL.
	// +optional
	StoredSizeBytes int64 `json:"storedSizeBytes,omitempty"`

	// digest is "sha256:" and the hex SHA-256 of the object at snapshotURL.
	// +optional
	// +kubebuilder:validation:MaxLength=71
	Digest string `json:"digest,omitempty"`

	// encryptionMetadata is the cloud key that protects the backup. It is absent when there is none.
	// +optional
	EncryptionMetadata HCPEtcdBackupEncryptionMetadata `json:"encryptionMetadata,omitzero"`

	// ageRecipients are the public keys that the snapshot was encrypted to.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	AgeRecipients []AgeRecipient `json:"ageRecipients,omitempty"`

	// startTime is when the request left the queue for its first attempt.
	// +optional
	StartTime *metav1.MicroTime `json:"startTime,omitempty"`

	// completionTime is when the request reached its final state.
	// +optional
	CompletionTime *metav1.MicroTime `json:"completionTime,omitempty"`
}

// HCPEtcdBackupList is a list of HCPEtcdBackups.
//
// +kubebuilder:object:root=true
type HCPEtcdBackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HCPEtcdBackup `json:"items"`
}
