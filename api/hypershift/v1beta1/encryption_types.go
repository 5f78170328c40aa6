package v1beta1

// KMSKeyARN is the ARN of an AWS KMS key, in any partition. An alias is not accepted, since it can be pointed at
// another key.
// +kubebuilder:validation:MaxLength=256
// +kubebuilder:validation:XValidation:rule="self.matches('^arn:aws(-[a-z]+)*:kms:[a-z0-9-]+:[0-9]{12}:key/[a-zA-Z0-9-]+$')",message="kmsKeyARN must be a KMS key ARN: arn:<partition>:kms:<region>:<account>:key/<id>"
type KMSKeyARN string

// KeyVaultKeyURL is the URL of a key in Azure Key Vault or Managed HSM, with or without a version.
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:XValidation:rule="self.matches('^https://[a-zA-Z0-9-]+[.]((vault|managedhsm)[.](azure[.]net|usgovcloudapi[.]net|azure[.]cn|microsoftazure[.]de|sovcloud-api[.]fr)|managedhsm[.]chinacloudapi[.]cn)/keys/[a-zA-Z0-9-]+(/[a-zA-Z0-9]+)?$')",message="encryptionKeyURL must be a Key Vault or Managed HSM key URL: https://<name>.<vault suffix>/keys/<key>[/<version>]"
type KeyVaultKeyURL string

// AgeRecipient is an age public key as age-keygen prints it: X25519 (age1...) or post-quantum (age1pq1...).
// +kubebuilder:validation:MaxLength=2048
type AgeRecipient string

// HCPEtcdBackupConfigPlatform is the cloud whose key service protects a cluster's backups.
// +kubebuilder:validation:Enum=AWS;Azure
type HCPEtcdBackupConfigPlatform string

const (
	// AWSBackupConfigPlatform has S3 encrypt backups with a KMS key.
	AWSBackupConfigPlatform HCPEtcdBackupConfigPlatform = "AWS"
	// AzureBackupConfigPlatform encrypts backups before upload, under a Key Vault key.
	AzureBackupConfigPlatform HCPEtcdBackupConfigPlatform = "Azure"
)

// HCPEtcdBackupConfig is the encryption that every backup of a cluster gets. A request that names another key, or a
// store where this key cannot apply, is rejected.
// +kubebuilder:validation:MinProperties=1
// +kubebuilder:validation:XValidation:rule="has(self.aws) == (has(self.platform) && self.platform == 'AWS')",message="aws is required when platform is AWS, and forbidden otherwise"
// +kubebuilder:validation:XValidation:rule="has(self.azure) == (has(self.platform) && self.platform == 'Azure')",message="azure is required when platform is Azure, and forbidden otherwise"
type HCPEtcdBackupConfig struct {
	// platform selects a cloud key: AWS or Azure. Leave it out to use age alone.
	// +optional
	Platform HCPEtcdBackupConfigPlatform `json:"platform,omitempty"`

	// aws is the KMS key for platform AWS. Backups must then go to S3.
	// +optional
	AWS HCPEtcdBackupConfigAWS `json:"aws,omitzero"`

	// azure is the Key Vault key for platform Azure. Backups must then go to Azure Blob.
	// +optional
	Azure HCPEtcdBackupConfigAzure `json:"azure,omitzero"`

	// age encrypts backups before they leave the operator, alone or together with a cloud key.
	// +optional
	Age HCPEtcdBackupConfigAge `json:"age,omitzero"`
}

// HCPEtcdBackupConfigAWS names an AWS KMS key.
type HCPEtcdBackupConfigAWS struct {
	// kmsKeyARN is the key with which S3 encrypts every object of a backup (SSE-KMS).
	// +required
	KMSKeyARN KMSKeyARN `json:"kmsKeyARN,omitempty"`
}

// HCPEtcdBackupConfigAzure names an Azure Key Vault key.
type HCPEtcdBackupConfigAzure struct {
	// encryptionKeyURL is the RSA key that wraps each backup's own encryption key.
	// +required
	EncryptionKeyURL KeyVaultKeyURL `json:"encryptionKeyURL,omitempty"`
}

// HCPEtcdBackupConfigAge lists age public keys.
type HCPEtcdBackupConfigAge struct {
	// recipients are the public keys to encrypt to. The private key of any one of them opens a backup.
	// Post-quantum keys cannot be mixed with X25519 keys.
	// +required
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="self.all(r, r.matches('^age1([02-9ac-hj-np-z]{58}|pq1[02-9ac-hj-np-z]+)$'))",message="each recipient must be an age public key (age1...), never a private key"
	// +kubebuilder:validation:XValidation:rule="self.all(r, r.startsWith('age1pq1')) || !self.exists(r, r.startsWith('age1pq1'))",message="post-quantum recipients cannot be mixed with X25519 recipients"
	Recipients []AgeRecipient `json:"recipients,omitempty"`

	// identitySecret names a Secret, each of whose values is a file of age private keys. With it, a backup policy can
	// fold and run whole drills. Keys that it held earlier are kept until the field is removed.
	// +optional
	IdentitySecret SecretReference `json:"identitySecret,omitzero"`
}

// HCPEtcdBackupEncryptionMetadata is the cloud key that protects a stored backup, as the cloud reported it.
// +kubebuilder:validation:XValidation:rule="has(self.aws) != has(self.azure)",message="exactly one of aws and azure must be set"
type HCPEtcdBackupEncryptionMetadata struct {
	// aws is the KMS key that S3 confirmed for the stored object.
	// +optional
	AWS HCPEtcdBackupEncryptionMetadataAWS `json:"aws,omitzero"`

	// azure is the Key Vault key that wrapped the backup's key.
	// +optional
	Azure HCPEtcdBackupEncryptionMetadataAzure `json:"azure,omitzero"`
}

// HCPEtcdBackupEncryptionMetadataAWS is the KMS key of a stored backup.
type HCPEtcdBackupEncryptionMetadataAWS struct {
	// kmsKeyARN is the key that a reader must be allowed to decrypt with.
	// +required
	KMSKeyARN KMSKeyARN `json:"kmsKeyARN,omitempty"`
}

// HCPEtcdBackupEncryptionMetadataAzure is the Key Vault key of a stored backup.
type HCPEtcdBackupEncryptionMetadataAzure struct {
	// encryptionKeyURL includes the key's version, which must stay enabled for as long as the backup is kept.
	// +required
	EncryptionKeyURL KeyVaultKeyURL `json:"encryptionKeyURL,omitempty"`
}
