//go:build e2e

package stores

import (
	"fmt"
	"os"
	"strings"
	"testing"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// route is a store, and the keys that a backup on it has.
type route struct {
	store, keys string
	// large says that it is tried on the large etcd even without FULL=1.
	large bool
}

var routes = []route{
	{"directory", "none", false}, {"directory", "age", true}, {"directory", "vault", false},
	{"s3", "none", false}, {"s3", "age", true}, {"s3", "kms", false}, {"s3", "kms+age", true},
	{"azure", "none", false}, {"azure", "age", false}, {"azure", "vault", true}, {"azure", "vault+age", false},
}

func (r route) has(key string) bool { return strings.Contains(r.keys, key) }

func (r route) s3() s3test.Endpoint {
	if r.has("kms") {
		return servers.kms.Endpoint
	}
	return servers.s3.Endpoint
}

func TestRoundTripOnEachStoreWithEachKey(t *testing.T) {
	for _, megabytes := range []int{1, 600} {
		t.Run(fmt.Sprint(megabytes, "MB"), func(t *testing.T) {
			// etcd's file is a fifth larger than the values in it.
			s := newSource(t, megabytes*1e6*5/6, etcdtest.KubernetesLike)
			namespaces := map[bool]string{false: s.register(t), true: s.register(t, s.key.Recipient)}
			for _, r := range routes {
				if megabytes > 1 && !r.large && os.Getenv("FULL") == "" {
					continue
				}
				t.Run("CLI/"+r.store+"/"+r.keys, func(t *testing.T) { r.byCLI(t, s) })
				if r.store != "directory" {
					t.Run("HCPEtcdBackup/"+r.store+"/"+r.keys, func(t *testing.T) { r.byResource(t, s, namespaces[r.has("age")]) })
				}
			}
		})
	}
}

// used is the keys that a backup says it has.
type used struct {
	recipients          int
	kmsKeyARN, vaultKey string
}

// keysToUse returns the vault key to ask for, if any, and what the backup must then report.
func (r route) keysToUse() (keyURL string, want used) {
	if r.has("age") {
		want.recipients = 1
	}
	if r.has("kms") {
		want.kmsKeyARN = s3test.KMSKeyARN
	}
	if r.has("vault") {
		keyURL = servers.cloud.Vault.NewKey()
		want.vaultKey = servers.cloud.Vault.Rotate(keyURL)
	}
	return keyURL, want
}

func (r route) byCLI(t *testing.T, s *source) {
	t.Helper()
	keyURL, want := r.keysToUse()
	repository := map[string]string{"directory": t.TempDir(), "s3": "s3://" + s3test.Bucket, "azure": publicContainer}[r.store] + "/" + newName()
	args := []string{"--to", repository}
	for key, flag := range map[string]string{"age": "--recipient=" + s.key.Recipient, "kms": "--kms-key-arn=" + want.kmsKeyARN, "vault": "--encryption-key-url=" + keyURL} {
		if r.has(key) {
			args = append(args, flag)
		}
	}
	backup := s.backUp(t, r.s3().Env(), args...)
	e := backup.Encryption
	t.Logf("%d bytes are stored as %d", backup.Size, backup.Object.Size)
	r.restore(t, s, repository, keyURL, used{len(e.AgeRecipients), e.KMSKeyARN, e.KeyVault.KeyURL}, want)
}

func (r route) byResource(t *testing.T, s *source, namespace string) {
	t.Helper()
	keyURL, want := r.keysToUse()
	storage := objects.S3Storage(r.s3(), newName())
	if r.store == "azure" {
		storage = objects.AzureStorage("", newName())
	}
	storage.S3.KMSKeyARN, storage.AzureBlob.EncryptionKeyURL = hyperv1.KMSKeyARN(want.kmsKeyARN), hyperv1.KeyVaultKeyURL(keyURL)
	status := succeeds(t, request(t, namespace, storage))
	e := status.EncryptionMetadata
	r.restore(t, s, string(status.SnapshotURL), keyURL, used{len(status.AgeRecipients), string(e.AWS.KMSKeyARN), string(e.Azure.EncryptionKeyURL)}, want)
}

// restore comes after the vault's key has been rotated or, where there is an offline key too, destroyed.
func (r route) restore(t *testing.T, s *source, from, keyURL string, got, want used) {
	t.Helper()
	if got != want {
		t.Errorf("the backup reports the keys %+v, want %+v", got, want)
	}
	args := []string{"--from", from}
	if r.has("age") {
		args = append(args, "--identity", s.key.IdentityFile)
		servers.cloud.Vault.Purge(keyURL)
	} else if r.has("vault") {
		servers.cloud.Vault.Rotate(keyURL)
	}
	s.restores(t, r.s3().Env(), args...)
}
