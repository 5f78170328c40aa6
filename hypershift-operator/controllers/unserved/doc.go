// Package unserved answers the HCPEtcdBackups and HCPEtcdRestores that no control-plane-operator will serve.
package unserved

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups;hcpetcdrestores,verbs=list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups/status;hcpetcdrestores/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclusters;hostedcontrolplanes;hcpetcdclusters,verbs=list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
