package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// EtcdManagementType says who runs an etcd.
// +kubebuilder:validation:Enum=Managed;Unmanaged
type EtcdManagementType string

const (
	// Managed is an etcd that Holdfast runs.
	Managed EtcdManagementType = "Managed"
	// Unmanaged is an etcd that someone else runs. Holdfast watches it and backs it up.
	Unmanaged EtcdManagementType = "Unmanaged"
)

// EtcdSpec describes an etcd cluster.
// +kubebuilder:validation:XValidation:rule="has(self.unmanaged) == (self.managementType == 'Unmanaged')",message="unmanaged is required when managementType is Unmanaged, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="has(self.managed) == (self.managementType == 'Managed')",message="managed is required when managementType is Managed, even if it is {}, and forbidden otherwise"
type EtcdSpec struct {
	// managementType is Managed, or Unmanaged for an etcd that someone else runs.
	// +optional
	// +kubebuilder:default=Managed
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="managementType cannot be changed"
	ManagementType EtcdManagementType `json:"managementType,omitempty"`

	// managed describes an etcd that Holdfast runs.
	// +optional
	Managed *ManagedEtcdSpec `json:"managed,omitempty"`

	// unmanaged says how to reach an external etcd.
	// +optional
	Unmanaged *UnmanagedEtcdSpec `json:"unmanaged,omitempty"`

	// backupPolicy backs the etcd up continuously. Removing it deletes nothing that is stored.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	BackupPolicy *EtcdBackupPolicy `json:"backupPolicy,omitempty"`
}

// BackupConfig points at the backup encryption in whichever block is set. The API server sees to it that one is.
func (s *EtcdSpec) BackupConfig() *HCPEtcdBackupConfig {
	if s.Managed != nil {
		return &s.Managed.Backup
	}
	return &s.Unmanaged.Backup
}

// EtcdEndpoint is the https client URL of an etcd member, such as https://etcd-0.example.com:2379.
// +kubebuilder:validation:MaxLength=300
// +kubebuilder:validation:XValidation:rule="self.matches('^https://[^/?#@, ]+/?$') && isURL(self) && size(url(self).getHostname()) > 0",message="an etcd endpoint must be one https URL with a host and an optional port, and nothing else"
type EtcdEndpoint string

// UnmanagedEtcdSpec is an external etcd.
type UnmanagedEtcdSpec struct {
	// endpoint is the client URL of one member.
	// +required
	Endpoint EtcdEndpoint `json:"endpoint,omitempty"`

	// additionalEndpoints are the client URLs of the other members. List them all, so that backups go on while a
	// member is down.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=8
	AdditionalEndpoints []EtcdEndpoint `json:"additionalEndpoints,omitempty"`

	// tls is how Holdfast and etcd authenticate each other.
	// +required
	TLS EtcdTLSConfig `json:"tls,omitzero"`

	// authSecret names a Secret with the keys username and password, for an etcd with user authentication. A snapshot
	// needs the role root. A hosted API server has no password: etcd takes its certificate's common name for its user.
	// +optional
	AuthSecret SecretReference `json:"authSecret,omitzero"`

	// backup is the encryption that every backup of this etcd gets. A change applies to later backups only.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	Backup HCPEtcdBackupConfig `json:"backup,omitzero"`
}

// EtcdTLSConfig holds the client side of an etcd's TLS.
type EtcdTLSConfig struct {
	// clientSecret names a Secret with the keys etcd-client-ca.crt, etcd-client.crt and etcd-client.key, or with
	// ca.crt, tls.crt and tls.key. It is read anew for each connection.
	// +required
	ClientSecret SecretReference `json:"clientSecret,omitzero"`
}

// EtcdBackupRecord points at a cluster's last good backup. A later failure leaves it as it is, and so does deleting
// the HCPEtcdBackup.
type EtcdBackupRecord struct {
	// lastSuccessfulEtcdBackupURL is the snapshot of the last HCPEtcdBackup that succeeded.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	LastSuccessfulEtcdBackupURL SnapshotURL `json:"lastSuccessfulEtcdBackupURL,omitempty"`

	// lastSuccessfulEtcdBackupTime is when that snapshot was taken.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	LastSuccessfulEtcdBackupTime *metav1.Time `json:"lastSuccessfulEtcdBackupTime,omitempty"`

	// backupPolicy is present while the spec has one.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	BackupPolicy EtcdBackupPolicyStatus `json:"backupPolicy,omitzero"`
}
