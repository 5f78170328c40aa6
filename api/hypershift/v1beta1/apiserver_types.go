package v1beta1

// KubeconfigKey is the key of the Secret that status.kubeconfig names.
const KubeconfigKey = "kubeconfig"

// AESCBCKeySecretKey is the key of a Secret that holds an encryption key.
const AESCBCKeySecretKey = "key"

// SecretEncryptionType is a way to encrypt Secrets at rest.
// +kubebuilder:validation:Enum=aescbc
type SecretEncryptionType string

// AESCBC is the API server's provider of that name.
const AESCBC SecretEncryptionType = "aescbc"

// SecretEncryptionSpec is how the hosted API server encrypts Secrets in etcd.
type SecretEncryptionSpec struct {
	// type is aescbc.
	// +optional
	// +kubebuilder:default=aescbc
	Type SecretEncryptionType `json:"type,omitempty"`

	// aescbc names the keys.
	// +required
	AESCBC AESCBCSpec `json:"aescbc,omitzero"`
}

// AESCBCSpec names Secrets whose key "key" holds 16, 24 or 32 bytes, or the base64 of 32.
type AESCBCSpec struct {
	// activeKey encrypts. When it changes, every Secret is written again. Earlier keys are kept for reading.
	// +required
	ActiveKey SecretReference `json:"activeKey,omitzero"`

	// backupKey only decrypts, such as data that was restored from another cluster.
	// +optional
	BackupKey SecretReference `json:"backupKey,omitzero"`
}

// ServiceType is a part of the control plane that can be published.
// +kubebuilder:validation:Enum=APIServer
type ServiceType string

// APIServer is the hosted kube-apiserver.
const APIServer ServiceType = "APIServer"

// PublishingStrategyType is a way to be reached from outside the management cluster.
// +kubebuilder:validation:Enum=NodePort;LoadBalancer
type PublishingStrategyType string

// The ways.
const (
	NodePort     PublishingStrategyType = "NodePort"
	LoadBalancer PublishingStrategyType = "LoadBalancer"
)

// Host is a DNS name or an IP address.
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:XValidation:rule="self.matches('^[a-zA-Z0-9]([-.a-zA-Z0-9]*[a-zA-Z0-9])?$') || isIP(self)",message="must be a DNS name or an IP address, with no scheme or port"
type Host string

// ServicePublishingStrategyMapping says how one part is published.
type ServicePublishingStrategyMapping struct {
	// service is APIServer.
	// +required
	Service ServiceType `json:"service,omitempty"`

	// servicePublishingStrategy is how it is reached.
	// +required
	ServicePublishingStrategy ServicePublishingStrategy `json:"servicePublishingStrategy,omitzero"`
}

// ServicePublishingStrategy is the type of a Service, and its address.
// +kubebuilder:validation:XValidation:rule="has(self.nodePort) == (self.type == 'NodePort')",message="nodePort is required when type is NodePort, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancer) || self.type == 'LoadBalancer'",message="loadBalancer is allowed only when type is LoadBalancer"
type ServicePublishingStrategy struct {
	// type is NodePort or LoadBalancer.
	// +required
	Type PublishingStrategyType `json:"type,omitempty"`

	// nodePort is the address for type NodePort.
	// +optional
	NodePort NodePortPublishingStrategy `json:"nodePort,omitzero"`

	// loadBalancer is the name for type LoadBalancer.
	// +optional
	LoadBalancer LoadBalancerPublishingStrategy `json:"loadBalancer,omitzero"`
}

// NodePortPublishingStrategy is a port on the management cluster's nodes.
type NodePortPublishingStrategy struct {
	// address leads to one or more of the nodes.
	// +required
	Address Host `json:"address,omitempty"`

	// port is the node port. By default Kubernetes chooses one.
	// +optional
	Port UnprivilegedPort `json:"port,omitempty"`
}

// LoadBalancerPublishingStrategy is a load balancer.
type LoadBalancerPublishingStrategy struct {
	// hostname is a name that you point at the load balancer. The default is the address that it reports.
	// +optional
	Hostname Host `json:"hostname,omitempty"`
}

// ClusterNetworking is the hosted cluster's address ranges.
type ClusterNetworking struct {
	// serviceNetwork is the range of its Services' addresses, or one of each IP family.
	// +optional
	// +listType=atomic
	// +kubebuilder:default={{cidr: "172.31.0.0/16"}}
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:XValidation:rule="size(self) < 2 || self[0].cidr.contains(':') != self[1].cidr.contains(':')",message="two service networks must be of different IP families"
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="serviceNetwork cannot be changed"
	ServiceNetwork []ServiceNetworkEntry `json:"serviceNetwork,omitempty"`
}

// ServiceNetworkEntry is one range.
type ServiceNetworkEntry struct {
	// cidr is a range such as 172.31.0.0/16, of 8 to 2^20 addresses.
	// +required
	// +kubebuilder:validation:MaxLength=43
	// +kubebuilder:validation:XValidation:rule="isCIDR(self) && cidr(self) == cidr(self).masked() && cidr(self).prefixLength() >= (self.contains(':') ? 108 : 12) && cidr(self).prefixLength() <= (self.contains(':') ? 125 : 29)",message="cidr must be the first address of a range and its length: /12 to /29, or /108 to /125 for IPv6"
	CIDR string `json:"cidr,omitempty"`
}

// APIEndpoint is where an API server is reached.
type APIEndpoint struct {
	// host is a DNS name or an IP address.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Host string `json:"host,omitempty"`

	// port is its HTTPS port.
	// +optional
	Port int32 `json:"port,omitempty"`
}

// APIAccess is the way into a hosted API server.
type APIAccess struct {
	// kubeconfig names the Secret, in this object's namespace, whose key "kubeconfig" makes its holder the hosted
	// cluster's administrator. Its certificate lasts a year and is renewed in the Secret.
	// +optional
	Kubeconfig SecretReference `json:"kubeconfig,omitzero"`

	// controlPlaneEndpoint is the address in that kubeconfig.
	// +optional
	ControlPlaneEndpoint APIEndpoint `json:"controlPlaneEndpoint,omitzero"`
}
