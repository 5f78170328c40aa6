// Package v1beta1 holds Holdfast's kinds in the hypershift.openshift.io API group.
//
// +groupName=hypershift.openshift.io
// +groupGoName=Hypershift
// +kubebuilder:object:generate=true
package v1beta1
