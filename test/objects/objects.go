// Package objects builds the custom resources and Secrets that point Holdfast at the harness's servers.
package objects

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/azuretest"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

const (
	etcdSecretName  = "etcd-client"
	s3SecretName    = "s3-credentials"
	azureSecretName = "azure-credentials"
)

// Named is the metadata of an object.
func Named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

// EtcdSecret is the client Secret that EtcdSpec names.
func EtcdSecret(namespace string, etcd *etcdtest.Cluster) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: Named(namespace, etcdSecretName), Data: etcd.Certs.SecretData()}
}

// EtcdSpec is an external etcd whose backups are encrypted to the given age recipients, if any.
func EtcdSpec(endpoints []string, recipients ...string) hyperv1.EtcdSpec {
	external := &hyperv1.UnmanagedEtcdSpec{
		Endpoint: hyperv1.EtcdEndpoint(endpoints[0]),
		TLS:      hyperv1.EtcdTLSConfig{ClientSecret: hyperv1.SecretReference{Name: etcdSecretName}},
	}
	for _, endpoint := range endpoints[1:] {
		external.AdditionalEndpoints = append(external.AdditionalEndpoints, hyperv1.EtcdEndpoint(endpoint))
	}
	for _, recipient := range recipients {
		external.Backup.Age.Recipients = append(external.Backup.Age.Recipients, hyperv1.AgeRecipient(recipient))
	}
	return hyperv1.EtcdSpec{ManagementType: hyperv1.Unmanaged, Unmanaged: external}
}

// S3Secret is the credentials Secret that S3Storage names.
func S3Secret(namespace string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: Named(namespace, s3SecretName), Data: map[string][]byte{"credentials": s3test.CredentialsFile()}}
}

// S3Storage is a prefix on a server.
func S3Storage(server s3test.Endpoint, prefix string) hyperv1.HCPEtcdBackupStorage {
	return hyperv1.HCPEtcdBackupStorage{StorageType: hyperv1.S3BackupStorage, S3: hyperv1.HCPEtcdBackupS3{
		Bucket: s3test.Bucket, Region: s3test.Region, KeyPrefix: prefix, Endpoint: string(server),
		Credentials: hyperv1.SecretReference{Name: s3SecretName},
	}}
}

// AzureSecret is the credentials Secret that AzureStorage names, with one key.
func AzureSecret(namespace, key string, value []byte) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: Named(namespace, azureSecretName), Data: map[string][]byte{key: value}}
}

// AzureStorage is a prefix on Azurite. With no endpoint, it is reached under the account's public name.
func AzureStorage(endpoint, prefix string) hyperv1.HCPEtcdBackupStorage {
	return hyperv1.HCPEtcdBackupStorage{StorageType: hyperv1.AzureBlobBackupStorage, AzureBlob: hyperv1.HCPEtcdBackupAzureBlob{
		Container: azuretest.Container, StorageAccount: cloudtest.Account, KeyPrefix: prefix, Endpoint: endpoint,
		Credentials: hyperv1.SecretReference{Name: azureSecretName},
	}}
}

// Policy stores changes each second, and starts nothing late.
func Policy(storage hyperv1.HCPEtcdBackupStorage) *hyperv1.EtcdBackupPolicy {
	return &hyperv1.EtcdBackupPolicy{Storage: storage, SpreadSeconds: new(int32(0)), ChangeLog: hyperv1.EtcdChangeLog{IntervalSeconds: 1}}
}

// Backup is a request.
func Backup(namespace, name string, storage hyperv1.HCPEtcdBackupStorage) *hyperv1.HCPEtcdBackup {
	return &hyperv1.HCPEtcdBackup{ObjectMeta: Named(namespace, name), Spec: hyperv1.HCPEtcdBackupSpec{Storage: storage}}
}
