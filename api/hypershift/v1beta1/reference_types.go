package v1beta1

// SecretReference names a Secret in the namespace of the object that refers to it.
type SecretReference struct {
	// name is the Secret's name, a DNS subdomain.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$')",message="name must be a DNS subdomain: lower-case letters, digits, '-' and '.', with a letter or digit at each end"
	Name string `json:"name,omitempty"`
}
