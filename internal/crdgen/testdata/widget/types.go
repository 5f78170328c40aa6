// +groupName=example.com
// +versionName=v1
package widget

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:resource:path=widgets
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Either",type=integer,JSONPath=`.spec.either`
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// +kubebuilder:validation:XValidation:rule="has(self.color)",message="always"
// +openshift:validation:FeatureGateAwareXValidation:featureGate="",rule="has(self.sizes)",message="baseline"
// +openshift:validation:FeatureGateAwareXValidation:featureGate=A,rule="self.either > 0",message="withA"
type Spec struct {
	// +openshift:enable:FeatureGate=A;B
	Either int32 `json:"either"`

	Color Color `json:"color,omitempty"`

	// +openshift:validation:FeatureGateAwareMaxItems:featureGate="",maxItems=2
	// +openshift:validation:FeatureGateAwareMaxItems:featureGate=A,maxItems=3
	// +openshift:validation:FeatureGateAwareMaxItems:featureGate=B,maxItems=1
	Sizes []int32 `json:"sizes,omitempty"`

	// EXTRA
}

// +openshift:validation:FeatureGateAwareEnum:featureGate="",enum=Red
// +openshift:validation:FeatureGateAwareEnum:featureGate=A,enum=Red;Green
// +openshift:validation:FeatureGateAwareEnum:featureGate=B,enum=Red;Blue
type Color string

// +kubebuilder:resource:path=gadgets
// +openshift:enable:FeatureGate=B
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}
