package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HostedControlPlane is the copy of a HostedCluster in its control plane namespace, which is all that the
// control-plane-operator can see. Edit the HostedCluster: changes made here are overwritten.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hostedcontrolplanes,shortName=hcp;hcps,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].status`
// +kubebuilder:printcolumn:name="Etcd",type=string,JSONPath=`.status.conditions[?(@.type=="EtcdAvailable")].status`
// +kubebuilder:printcolumn:name="Last Backup",type=date,JSONPath=`.status.lastSuccessfulEtcdBackupTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].message`,priority=1
type HostedControlPlane struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the HostedCluster's spec. The Secrets that it names are copied into this namespace.
	// +optional
	// +kubebuilder:default={}
	Spec HostedClusterSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HostedControlPlaneStatus `json:"status,omitzero"`
}

// HostedControlPlaneStatus is the observed state of a control plane.
type HostedControlPlaneStatus struct {
	// conditions holds Available, EtcdAvailable, ReconciliationSucceeded, Progressing, ControlPlaneOperatorReady
	// and, once a backup has finished, EtcdBackupSucceeded.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=16
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// etcdClusterID is etcd's cluster ID in hex. Once it is set, a managed etcd that has lost its data waits for a
	// restore, and never starts empty.
	// +optional
	EtcdClusterID Word `json:"etcdClusterID,omitempty"`

	APIAccess        `json:",inline"`
	EtcdBackupRecord `json:",inline"`
}

// HostedControlPlaneList is a list of HostedControlPlanes.
//
// +kubebuilder:object:root=true
type HostedControlPlaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HostedControlPlane `json:"items"`
}
