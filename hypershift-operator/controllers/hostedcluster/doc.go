// Package hostedcluster gives each HostedCluster a namespace with a HostedControlPlane and copies of its Secrets, and
// brings the HostedControlPlane's status back up.
package hostedcluster

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclusters,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclusters/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=list;watch;patch;delete
// +kubebuilder:rbac:groups="",resources=namespaces;secrets,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
