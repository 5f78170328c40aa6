// The control-plane-operator looks after the HostedControlPlane, etcd clusters and backups of one namespace.
package main

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=holdfast-control-plane-operator,verbs=get;update

// The admission policy lets only those who can read a namespace's Secrets write an HCPEtcdCluster there.
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get

func main() {}
