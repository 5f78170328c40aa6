package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HostedClusterGroup gives one backup policy to many HostedClusters in its namespace, and counts those that are protected.
// A member's own policy wins. Leaving the group, or deleting it, deletes no backup.
//
// +genclient
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=hostedclustergroups,shortName=hcg,scope=Namespaced
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Members",type=integer,JSONPath=`.status.members`
// +kubebuilder:printcolumn:name="Protected",type=integer,JSONPath=`.status.protectedMembers`
// +kubebuilder:printcolumn:name="Stale",type=integer,JSONPath=`.status.staleMembers`
// +kubebuilder:printcolumn:name="Unprotected",type=integer,JSONPath=`.status.unprotectedMembers`
// +kubebuilder:printcolumn:name="Resolved",type=string,JSONPath=`.status.conditions[?(@.type=="MembersReferencesResolved")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="MembersReferencesResolved")].message`,priority=1
// +openshift:enable:FeatureGate=HCPEtcdBackup
type HostedClusterGroup struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec names the members and their policy.
	// +required
	Spec HostedClusterGroupSpec `json:"spec,omitzero"`

	// status is what was observed.
	// +optional
	Status HostedClusterGroupStatus `json:"status,omitzero"`
}

// HostedClusterGroupSpec has the members that are listed, and those that are selected.
// +kubebuilder:validation:XValidation:rule="has(self.members) || has(self.selector)",message="members or selector is required"
type HostedClusterGroupSpec struct {
	// members are HostedClusters by name.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=5000
	Members []HostedClusterReference `json:"members,omitempty"`

	// selector chooses HostedClusters by their labels. An empty one chooses all in the namespace.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// backupPolicy is for each member that has none of its own. Its Secret is beside the group. A cluster that two groups
	// claim stays with the one that it is in, or else goes to the older.
	// +required
	BackupPolicy EtcdBackupPolicy `json:"backupPolicy,omitzero"`
}

// HostedClusterReference names a HostedCluster in the same namespace.
type HostedClusterReference struct {
	// name is the HostedCluster's.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`
}

// HostedClusterGroupStatus counts the members that exist, whichever policy they have.
type HostedClusterGroupStatus struct {
	// conditions holds MembersReferencesResolved.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=16
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// members is the sum of the three that follow.
	// +optional
	Members int32 `json:"members"`

	// protectedMembers have backups that are as recent as their policy asks.
	// +optional
	ProtectedMembers int32 `json:"protectedMembers"`

	// staleMembers have a backup, but their policy is behind, is failing or is not being watched.
	// +optional
	StaleMembers int32 `json:"staleMembers"`

	// unprotectedMembers have no backup from a policy, or have failed their last drill.
	// +optional
	UnprotectedMembers int32 `json:"unprotectedMembers"`
}

// HostedClusterGroupList is a list of HostedClusterGroups.
//
// +kubebuilder:object:root=true
type HostedClusterGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HostedClusterGroup `json:"items"`
}
