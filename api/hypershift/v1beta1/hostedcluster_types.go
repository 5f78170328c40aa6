package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HostedCluster is a hosted control plane as its owner configures it. Holdfast gives it a namespace of its own, with
// an etcd, an API server and a controller manager. Deleting it removes that namespace with its volumes, and never
// touches an external etcd or stored backups.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hostedclusters,shortName=hc;hcs,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.kubernetesVersion`,priority=1
// +kubebuilder:printcolumn:name="Progressing",type=string,JSONPath=`.status.conditions[?(@.type=="Progressing")].status`,priority=1
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].status`
// +kubebuilder:printcolumn:name="Etcd",type=string,JSONPath=`.status.conditions[?(@.type=="EtcdAvailable")].status`
// +kubebuilder:printcolumn:name="Last Backup",type=date,JSONPath=`.status.lastSuccessfulEtcdBackupTime`
// +kubebuilder:printcolumn:name="Control Plane",type=string,JSONPath=`.status.controlPlaneNamespace`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].message`,priority=1
type HostedCluster struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the desired control plane. Every field has a default.
	// +optional
	// +kubebuilder:default={}
	Spec HostedClusterSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HostedClusterStatus `json:"status,omitzero"`
}

// AvailabilityPolicy is how many replicas a control plane's components get.
// +kubebuilder:validation:Enum=SingleReplica;HighlyAvailable
type AvailabilityPolicy string

const (
	// SingleReplica runs one replica of each component.
	SingleReplica AvailabilityPolicy = "SingleReplica"
	// HighlyAvailable runs enough replicas to survive the loss of a node.
	HighlyAvailable AvailabilityPolicy = "HighlyAvailable"
)

// HostedClusterSpec is the desired state of a control plane.
type HostedClusterSpec struct {
	// etcd is the control plane's store.
	// +optional
	// +kubebuilder:default={managementType: Managed, managed: {}}
	Etcd EtcdSpec `json:"etcd,omitzero"`

	// controllerAvailabilityPolicy is SingleReplica (the default) or HighlyAvailable, which runs two API servers,
	// standbys of the controller manager and the control-plane-operator, and by default three etcd members.
	// +optional
	// +kubebuilder:default=SingleReplica
	ControllerAvailabilityPolicy AvailabilityPolicy `json:"controllerAvailabilityPolicy,omitempty"`

	// kubernetesVersion is the release of the API server and the controller manager, 1.30 or later. Its minor version
	// can be raised by one at a time. One lower than has run is refused in the status.
	// +optional
	// +kubebuilder:default="1.34.3"
	// +kubebuilder:validation:MaxLength=10
	// +kubebuilder:validation:XValidation:rule="self.matches('^v?1[.][3-9][0-9][.][0-9]+$')",message="kubernetesVersion must be 1.30 or later with a patch number, such as 1.34.3"
	// +kubebuilder:validation:XValidation:rule="int(self.split('.')[1]) - int(oldSelf.split('.')[1]) <= 1",message="Kubernetes is upgraded by one minor version at a time"
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`

	// secretEncryption encrypts the hosted cluster's Secrets in etcd, and so in its backups.
	// +optional
	SecretEncryption SecretEncryptionSpec `json:"secretEncryption,omitzero"`

	// services publishes the API server. By default it is reached only from within the management cluster.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1
	Services []ServicePublishingStrategyMapping `json:"services,omitempty"`

	// networking is the hosted cluster's address ranges.
	// +optional
	// +kubebuilder:default={}
	Networking ClusterNetworking `json:"networking,omitzero"`

	// issuerURL is the issuer in the hosted cluster's ServiceAccount tokens.
	// +optional
	// +kubebuilder:default="https://kubernetes.default.svc"
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:XValidation:rule="self.matches('^https://[^/?#@$ ]+(/[^?#$ ]*)?$') && isURL(self)",message="issuerURL must be an https URL with no user, query or fragment"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="issuerURL cannot be changed"
	IssuerURL string `json:"issuerURL,omitempty"`

	Placement `json:",inline"`

	// pausedUntil holds back changes to the control plane: "true" until the field is changed, or an RFC 3339 time
	// until then. Status, backups, changes to their encryption, Secret rotation and deletion go on.
	// +optional
	// +kubebuilder:validation:MaxLength=35
	// +kubebuilder:validation:XValidation:rule="self in ['true', 'false'] || (self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})$') && timestamp(self) >= timestamp('0001-01-01T00:00:00Z'))",message="pausedUntil must be 'true', 'false' or an RFC 3339 time"
	PausedUntil string `json:"pausedUntil,omitempty"`
}

// HostedClusterStatus is the observed state of a HostedCluster.
type HostedClusterStatus struct {
	// conditions holds Available, EtcdAvailable, ReferencesResolved, ReconciliationSucceeded, Progressing and, once a
	// backup has finished, EtcdBackupSucceeded.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=16
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// controlPlaneNamespace is where the control plane runs, and where its HCPEtcdBackups are created. It is
	// NAMESPACE-NAME, with a hash suffix if that is taken or is not a valid namespace name.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	ControlPlaneNamespace string `json:"controlPlaneNamespace,omitempty"`

	// etcdClusterID is etcd's cluster ID in hex. Once it is set, a managed etcd that has lost its data waits for a
	// restore, and never starts empty.
	// +optional
	EtcdClusterID Word `json:"etcdClusterID,omitempty"`

	// backupPolicyGroup is the HostedClusterGroup whose policy the cluster has, for want of its own.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	// +kubebuilder:validation:MaxLength=253
	BackupPolicyGroup string `json:"backupPolicyGroup,omitempty"`

	APIAccess        `json:",inline"`
	EtcdBackupRecord `json:",inline"`
}

// HostedClusterList is a list of HostedClusters.
//
// +kubebuilder:object:root=true
type HostedClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HostedCluster `json:"items"`
}
