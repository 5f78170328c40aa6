package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HCPEtcdCluster is an etcd that Holdfast runs or watches, and can back up. Every HostedControlPlane has one, and it
// also works alone, in any namespace. Its UID is the cluster's identity in a backup repository. Deleting it keeps its
// volumes.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hcpetcdclusters,shortName=hcpetcd,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.managed.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.spec.managementType`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Members",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Healthy",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name="Last Backup",type=date,JSONPath=`.status.lastSuccessfulEtcdBackupTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type HCPEtcdCluster struct {
	metav1.TypeMeta `json:",inline"`
	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec describes the etcd.
	// +optional
	// +kubebuilder:default={managementType: Managed, managed: {}}
	Spec EtcdSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HCPEtcdClusterStatus `json:"status,omitzero"`
}

// HCPEtcdClusterStatus is the observed state of an etcd.
type HCPEtcdClusterStatus struct {
	// conditions holds Ready and AllMembersReady; for a managed etcd, DataVolumesReady, ReconciliationSucceeded and
	// Progressing; and, once a backup has finished, EtcdBackupSucceeded.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=16
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// clusterID is etcd's cluster ID in hex, as last seen with quorum.
	// +optional
	ClusterID Word `json:"clusterID,omitempty"`

	// version is the lowest release that a member runs.
	// +optional
	Version Word `json:"version,omitempty"`

	// members has an entry for each pod, or each endpoint of an external etcd.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Members []EtcdMemberStatus `json:"members,omitempty"`

	// replicas is the number of those entries.
	// +optional
	Replicas int32 `json:"replicas"`

	// readyReplicas is the number of them that are Ready.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// updatedReplicas is the number of pods that have the present settings and certificates.
	// +optional
	UpdatedReplicas int32 `json:"updatedReplicas,omitempty"`

	// selector is the label selector of the members' pods.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	Selector string `json:"selector,omitempty"`

	// databaseSizeBytes is the size of the largest member's database, which is what counts against the quota. To spare
	// the API server, it may lag by 4 MiB or a twentieth.
	// +optional
	DatabaseSizeBytes int64 `json:"databaseSizeBytes,omitempty"`

	// certificatesExpiryTime is when the first expires of the certificates that the members are given or, for an external
	// etcd, the client certificate.
	// +optional
	CertificatesExpiryTime *metav1.Time `json:"certificatesExpiryTime,omitempty"`

	// alarms are those that etcd has raised: NOSPACE or CORRUPT.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Alarms []Word `json:"alarms,omitempty"`

	// lastOperation is what is being done to a managed etcd, or was done last.
	// +optional
	LastOperation EtcdOperation `json:"lastOperation,omitzero"`

	// lastErrors is what is wrong with a managed etcd now.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	LastErrors []EtcdError `json:"lastErrors,omitempty"`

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
