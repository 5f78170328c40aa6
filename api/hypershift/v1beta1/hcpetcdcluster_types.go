package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HCPEtcdCluster is an etcd that Holdfast watches and can back up. Every HostedControlPlane has one, and it also works
// alone, in any namespace. Its UID is the cluster's identity in a backup repository.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hcpetcdclusters,shortName=hcpetcd,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.spec.managementType`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Last Backup",type=date,JSONPath=`.status.lastSuccessfulEtcdBackupTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type HCPEtcdCluster struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec describes the etcd.
	// +required
	Spec EtcdSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HCPEtcdClusterStatus `json:"status,omitzero"`
}

// HCPEtcdClusterStatus is the observed state of an etcd.
type HCPEtcdClusterStatus struct {
	// conditions holds Ready and, once a backup has finished, EtcdBackupSucceeded.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=16
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	EtcdBackupRecord `json:",inline"`
}

// HCPEtcdClusterList is a list of HCPEtcdClusters.
//
// +kubebuilder:object:root=true
type HCPEtcdClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HCPEtcdCluster `json:"items"`
}
