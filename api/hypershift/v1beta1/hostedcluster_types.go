package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HostedCluster is a hosted control plane as its owner configures it. Holdfast gives it a namespace of its own, with
// a HostedControlPlane, an HCPEtcdCluster and a control-plane-operator. Deleting it removes that namespace, and never
// touches an external etcd or stored backups.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hostedclusters,shortName=hc;hcs,scope=Namespaced
// +kubebuilder:subresource:status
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

	// spec is the desired control plane.
	// +required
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
	// +required
	Etcd EtcdSpec `json:"etcd,omitzero"`

	// controllerAvailabilityPolicy is SingleReplica (the default) or HighlyAvailable, which runs a standby
	// control-plane-operator on another node.
	// +optional
	// +kubebuilder:default=SingleReplica
	ControllerAvailabilityPolicy AvailabilityPolicy `json:"controllerAvailabilityPolicy,omitempty"`

	// pullSecret names a Secret with the key .dockerconfigjson, used to pull the control plane's images.
	// +optional
	PullSecret SecretReference `json:"pullSecret,omitzero"`

	// nodeSelector restricts the control plane's pods to nodes with these labels.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(k, size(k) <= 317 && size(self[k]) <= 63)",message="a nodeSelector key may have at most 317 characters, and a value 63"
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// tolerations are given to the control plane's pods.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:XValidation:rule="self.all(t, size(t.?key.orValue('')) <= 317 && size(t.?value.orValue('')) <= 63 && size(t.?operator.orValue('')) <= 63 && size(t.?effect.orValue('')) <= 63)",message="a toleration's key may have at most 317 characters, and its other fields 63"
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// pausedUntil holds back changes to the control plane: "true" until the field is changed, or an RFC 3339 time
	// until then. Status, backups, changes to their encryption, Secret rotation and deletion go on.
	// +optional
	// +kubebuilder:validation:MaxLength=35
	// +kubebuilder:validation:XValidation:rule="self in ['true', 'false'] || (self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})$') && timestamp(self) >= timestamp('0001-01-01T00:00:00Z'))",message="pausedUntil must be 'true', 'false' or an RFC 3339 time"
	PausedUntil string `json:"pausedUntil,omitempty"`
}

// HostedClusterStatus is the observed state of a HostedCluster.
type HostedClusterStatus struct {
	// conditions holds Available, EtcdAvailable, ReferencesResolved, ReconciliationSucceeded and, once a backup has
	// finished, EtcdBackupSucceeded.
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
