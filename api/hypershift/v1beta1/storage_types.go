package v1beta1

// HCPEtcdBackupStorageType is a kind of object store.
// +kubebuilder:validation:Enum=S3;AzureBlob
type HCPEtcdBackupStorageType string

const (
	// S3BackupStorage is Amazon S3 or a server that speaks its protocol.
	S3BackupStorage HCPEtcdBackupStorageType = "S3"
	// AzureBlobBackupStorage is Azure Blob Storage.
	AzureBlobBackupStorage HCPEtcdBackupStorageType = "AzureBlob"
)

// S3AddressingStyle says where the bucket's name goes in a request.
// +kubebuilder:validation:Enum=Path;VirtualHosted
type S3AddressingStyle string

const (
	// PathAddressing sends requests to https://host/bucket/key.
	PathAddressing S3AddressingStyle = "Path"
	// VirtualHostedAddressing sends requests to https://bucket.host/key.
	VirtualHostedAddressing S3AddressingStyle = "VirtualHosted"
)

// CABundle is one or more PEM certificates.
// +kubebuilder:validation:MaxLength=262144
// +kubebuilder:validation:XValidation:rule="self.contains('-----BEGIN CERTIFICATE-----') && !self.contains('PRIVATE KEY')",message="caBundle must hold PEM certificates, not base64 of them, and no private key"
type CABundle string

// HCPEtcdBackupStorage is where a backup is stored.
// +kubebuilder:validation:XValidation:rule="has(self.s3) == (self.storageType == 'S3')",message="s3 is required when storageType is S3, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="has(self.azureBlob) == (self.storageType == 'AzureBlob')",message="azureBlob is required when storageType is AzureBlob, and forbidden otherwise"
type HCPEtcdBackupStorage struct {
	// storageType is S3 or AzureBlob. Exactly the matching block must be set.
	// +required
	StorageType HCPEtcdBackupStorageType `json:"storageType,omitempty"`

	// s3 is the bucket for storageType S3.
	// +optional
	S3 HCPEtcdBackupS3 `json:"s3,omitzero"`

	// azureBlob is the container for storageType AzureBlob.
	// +optional
	AzureBlob HCPEtcdBackupAzureBlob `json:"azureBlob,omitzero"`
}

// HCPEtcdBackupS3 is a prefix in an S3 bucket.
type HCPEtcdBackupS3 struct {
	// bucket is the name of an existing bucket.
	// +required
	// +kubebuilder:validation:MinLength=3
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9][a-z0-9.-]*[a-z0-9]$') && !self.contains('..')",message="bucket must be lower-case letters, digits, '-' and single '.', with a letter or digit at each end"
	// +kubebuilder:validation:XValidation:rule="!self.matches('^([0-9]+([.][0-9]+){3}$|xn--|sthree-)')",message="bucket must not look like an IP address, or start with xn-- or sthree-"
	Bucket string `json:"bucket,omitempty"`

	// region is the bucket's region. Servers that have no regions usually expect us-east-1.
	// +required
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+(-[a-z0-9]+)*$')",message="region must be lower-case letters and digits, with single hyphens between them"
	Region string `json:"region,omitempty"`

	// keyPrefix is the repository's place in the bucket. Any number of clusters can share one.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-zA-Z0-9/_.!*\\\\x27()-]*$')",message="keyPrefix may hold only letters, digits and /-_.!*'()"
	KeyPrefix string `json:"keyPrefix,omitempty"`

	// credentials names a Secret whose key "credentials" holds an AWS credentials file, or the ARN of a role to
	// assume with the control-plane-operator's ServiceAccount token.
	// +required
	Credentials SecretReference `json:"credentials,omitzero"`

	// kmsKeyARN has S3 encrypt every object of the backup with this key (SSE-KMS). If the cluster has a key, this
	// must be the same one or left out.
	// +optional
	KMSKeyARN KMSKeyARN `json:"kmsKeyARN,omitempty"`

	// endpoint is the http or https URL of an S3 server other than Amazon's.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self.matches('^https?://[^/?#@ ]+(/[^?# ]*)?$') && isURL(self) && size(url(self).getHostname()) > 0",message="endpoint must be an http or https URL with no user, query or fragment"
	Endpoint string `json:"endpoint,omitempty"`

	// addressingStyle is Path or VirtualHosted. The default is Path with an endpoint, and VirtualHosted without.
	// +optional
	AddressingStyle S3AddressingStyle `json:"addressingStyle,omitempty"`

	// caBundle holds certificate authorities to trust for this store, besides the system's.
	// +optional
	CABundle CABundle `json:"caBundle,omitempty"`
}

// HCPEtcdBackupAzureBlob is a prefix in an Azure Blob container.
type HCPEtcdBackupAzureBlob struct {
	// container is the name of an existing container.
	// +required
	// +kubebuilder:validation:MinLength=3
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+(-[a-z0-9]+)*$')",message="container must be lower-case letters and digits, with single hyphens between them"
	Container string `json:"container,omitempty"`

	// storageAccount is the account that holds the container.
	// +required
	// +kubebuilder:validation:MinLength=3
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-z0-9]+$')",message="storageAccount must be lower-case letters and digits"
	StorageAccount string `json:"storageAccount,omitempty"`

	// keyPrefix is the repository's place in the container. Any number of clusters can share one.
	// +required
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-zA-Z0-9/_.-]*$')",message="keyPrefix may hold only letters, digits and /-_."
	KeyPrefix string `json:"keyPrefix,omitempty"`

	// credentials names a Secret with a client secret (key "credentials"), a workload identity (key "cloud"), an
	// account key (key "accountKey") or a shared access signature (key "sasToken").
	// +required
	Credentials SecretReference `json:"credentials,omitzero"`

	// encryptionKeyURL encrypts the backup before upload and wraps its key with this RSA key. If the cluster has a
	// key, this must be the same one or left out.
	// +optional
	EncryptionKeyURL KeyVaultKeyURL `json:"encryptionKeyURL,omitempty"`

	// endpoint is the https URL of the account's Blob service. The default is the account's address in the
	// credentials' cloud: https://STORAGEACCOUNT.blob.core.windows.net in the public one.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self.matches('^https://[^/?#@ ]+(/[^?# ]*)?$') && isURL(self) && size(url(self).getHostname()) > 0",message="endpoint must be an https URL with no user, query or fragment"
	Endpoint string `json:"endpoint,omitempty"`

	// caBundle holds certificate authorities to trust for this store, besides the system's.
	// +optional
	CABundle CABundle `json:"caBundle,omitempty"`
}

// SnapshotURL is the address of a stored snapshot. It carries no credentials, and "holdfast restore --from" takes it.
// +kubebuilder:validation:MaxLength=4096
// +kubebuilder:validation:XValidation:rule="self.matches('^(s3|https)://[^/]+/.+$')",message="must be an s3 or https URL"
type SnapshotURL string

// CredentialsName is the Secret of whichever store is set.
func (s HCPEtcdBackupStorage) CredentialsName() string {
	return s.S3.Credentials.Name + s.AzureBlob.Credentials.Name
}
