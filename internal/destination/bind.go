// Package destination turns the storage of a request, and the encryption of its cluster, into a repository to write
// to and the keys to write with.
package destination

import (
	"cmp"
	"fmt"
	"strings"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Binding is a storage with the cluster's keys applied to it.
type Binding struct {
	storage hyperv1.HCPEtcdBackupStorage
	lock    crypt.Lock
}

// Bind applies a cluster's encryption to a storage. It does no I/O, so an error means that the two can never work
// together: a backup is never stored less protected than its cluster asks.
func Bind(storage hyperv1.HCPEtcdBackupStorage, cluster hyperv1.HCPEtcdBackupConfig) (b Binding, err error) {
	toS3 := storage.StorageType == hyperv1.S3BackupStorage
	if storage.S3.KMSKeyARN, err = bindKey(storage.S3.KMSKeyARN, cluster.AWS.KMSKeyARN, toS3, storage.StorageType); err != nil {
		return Binding{}, err
	}
	if storage.AzureBlob.EncryptionKeyURL, err = bindKey(storage.AzureBlob.EncryptionKeyURL, cluster.Azure.EncryptionKeyURL, !toS3, storage.StorageType); err != nil {
		return Binding{}, err
	}
	if _, err := store.CleanPrefix(cmp.Or(storage.S3.KeyPrefix, storage.AzureBlob.KeyPrefix)); err != nil {
		return Binding{}, fmt.Errorf("keyPrefix: %w", err)
	}
	recipients := make([]string, len(cluster.Age.Recipients))
	for i, r := range cluster.Age.Recipients {
		recipients[i] = string(r)
	}
	lock, err := crypt.NewLock(recipients)
	if err != nil {
		return Binding{}, fmt.Errorf("the cluster's backup.age.recipients: %w", err)
	}
	if url := string(storage.AzureBlob.EncryptionKeyURL); url != "" {
		if _, err := lock.WithVault(nil, url); err != nil {
			return Binding{}, err
		}
	}
	return Binding{storage: storage, lock: lock}, nil
}

// Codec is the one that a spec's compression names, or zstd if it is empty.
func Codec(compression hyperv1.Compression) (codec.Codec, error) {
	return codec.Named(string(cmp.Or(compression, hyperv1.ZstdCompression)))
}

func bindKey[Key ~string](requested, cluster Key, applies bool, storage hyperv1.HCPEtcdBackupStorageType) (Key, error) {
	switch {
	case cluster == "":
		return requested, nil
	case !applies:
		return "", fmt.Errorf("the cluster's backups must be encrypted with %s, which cannot apply to storageType %s", cluster, storage)
	case requested != "" && !strings.EqualFold(string(requested), string(cluster)):
		return "", fmt.Errorf("the request names the key %s, but the cluster's backups must be encrypted with %s: name that key or none", requested, cluster)
	}
	return cluster, nil
}
