// Package hcpetcdbackup answers the HCPEtcdBackups that no control-plane-operator will serve.
package hcpetcdbackup

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups,verbs=list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclusters;hostedcontrolplanes;hcpetcdclusters,verbs=list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
