// Package v1beta1 holds Holdfast's kinds in the hypershift.openshift.io API group.
//
// +groupName=hypershift.openshift.io
// +groupGoName=Hypershift
// +kubebuilder:object:generate=true
// +kubebuilder:ac:generate=true
// +kubebuilder:ac:output:package=../../../client/applyconfiguration
package v1beta1
