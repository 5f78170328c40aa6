// Package controlplaneoperator runs a control-plane-operator in every namespace that holds a HostedControlPlane, an
// HCPEtcdCluster or an Etcd to migrate, and speaks for it while it is down.
package controlplaneoperator

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes;hcpetcdclusters,verbs=list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes/status;hcpetcdclusters/status,verbs=patch
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=list;watch;create
// +kubebuilder:rbac:groups="",resources=serviceaccounts,resourceNames=control-plane-operator,verbs=get;update;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=list;watch;create
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,resourceNames=control-plane-operator,verbs=get;update;delete
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list;watch;create
// +kubebuilder:rbac:groups=apps,resources=deployments,resourceNames=control-plane-operator,verbs=get;update;delete
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=holdfast-control-plane-operator,verbs=get;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
