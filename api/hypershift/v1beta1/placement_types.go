package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
)

// ImageName is a container image, or a place that holds some.
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-zA-Z0-9][a-zA-Z0-9._:@-]*(/[a-zA-Z0-9._:@-]+)*$')",message="must be an image's name, with no scheme, blank or trailing slash"
type ImageName string

// Placement is where pods run, and where their images come from.
type Placement struct {
	// imageRepository is a mirror that holds the images etcd, kube-apiserver and kube-controller-manager, tagged
	// vVERSION. The default is each project's own.
	// +optional
	ImageRepository ImageName `json:"imageRepository,omitempty"`

	// pullSecret names a Secret with the key .dockerconfigjson, used to pull the pods' images.
	// +optional
	PullSecret SecretReference `json:"pullSecret,omitzero"`

	// nodeSelector restricts the pods to nodes with these labels.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(k, size(k) <= 317 && size(self[k]) <= 63)",message="a nodeSelector key may have at most 317 characters, and a value 63"
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// tolerations are given to the pods.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:XValidation:rule="self.all(t, size(t.?key.orValue('')) <= 317 && size(t.?value.orValue('')) <= 63 && size(t.?operator.orValue('')) <= 63 && size(t.?effect.orValue('')) <= 63)",message="a toleration's key may have at most 317 characters, and its other fields 63"
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// ExtraMetadata is added to an object that Holdfast makes. Where a key is one of Holdfast's own, Holdfast's value stays.
type ExtraMetadata struct {
	// labels are the extra labels.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(k, size(k) <= 317 && size(self[k]) <= 63)",message="a label's key may have at most 317 characters, and its value 63"
	Labels map[string]string `json:"labels,omitempty"`

	// annotations are the extra annotations.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(k, size(k) <= 317 && size(self[k]) <= 4096)",message="an annotation's key may have at most 317 characters, and its value 4096"
	Annotations map[string]string `json:"annotations,omitempty"`
}
