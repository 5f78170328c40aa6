package destination

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/aws/aws-sdk-go-v2/aws"
	corev1 "k8s.io/api/core/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyvault"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/s3store"
)

// Destination is where backups go, and what they are encrypted to on the way.
type Destination struct {
	Repository catalog.Repository
	Lock       crypt.Lock
	// Keys has the vault, if the credentials can reach one. Vaulted says that Lock has a key there.
	Keys    crypt.Keyring
	Vaulted bool
}

// SecretName is the Secret that Open needs.
func (b Binding) SecretName() string {
	return b.storage.CredentialsName()
}

// Open builds the clients. It sends no request. A caBundle is trusted for the store alone, never for signing in or for
// the vault.
func (b Binding) Open(secret *corev1.Secret, pod cloudauth.Pod) (Destination, error) {
	if b.storage.StorageType == hyperv1.S3BackupStorage {
		return b.openS3(secret, pod)
	}
	return b.openAzure(secret, pod)
}

func (b Binding) openS3(secret *corev1.Secret, pod cloudauth.Pod) (Destination, error) {
	spec := b.storage.S3
	transport, err := Trusting(spec.CABundle)
	if err != nil {
		return Destination{}, err
	}
	cfg := aws.Config{
		Region:     spec.Region,
		HTTPClient: s3store.NewHTTPClient().WithTransportOptions(func(t *http.Transport) { t.TLSClientConfig = transport.TLSClientConfig }),
	}
	if spec.Endpoint != "" {
		cfg.BaseEndpoint = &spec.Endpoint
	}
	if cfg.Credentials, err = pod.AWS(secret, spec.Region); err != nil {
		return Destination{}, err
	}
	opts := s3store.Options{Bucket: spec.Bucket, Prefix: spec.KeyPrefix, KMSKeyARN: string(spec.KMSKeyARN), Origin: cloudauth.AWSOrigin(secret)}
	switch spec.AddressingStyle {
	case hyperv1.PathAddressing:
		opts.Addressing = s3store.PathAddressing
	case hyperv1.VirtualHostedAddressing:
		opts.Addressing = s3store.VirtualHostedAddressing
	}
	s, err := s3store.New(cfg, opts)
	return b.to(s), err
}

func (b Binding) openAzure(secret *corev1.Secret, pod cloudauth.Pod) (Destination, error) {
	spec := b.storage.AzureBlob
	transport, err := Trusting(spec.CABundle)
	if err != nil {
		return Destination{}, err
	}
	access, err := pod.Azure(secret, likelyCloud(spec.Endpoint, string(spec.EncryptionKeyURL)))
	if err != nil {
		return Destination{}, err
	}
	vault := keyvault.Vault{
		Transport: pod.Client, Origin: access.IdentityOrigin,
		Credential: func(azure.Cloud) (azcore.TokenCredential, error) { return access.Identity, nil },
	}
	if spec.EncryptionKeyURL != "" {
		if access.Identity == nil {
			return Destination{}, fmt.Errorf(`an account key or signature cannot reach Key Vault: add the key "credentials" or "cloud" to Secret %q`, secret.Name)
		}
		if b.lock, err = b.lock.WithVault(vault, string(spec.EncryptionKeyURL)); err != nil {
			return Destination{}, err
		}
	}
	s, err := azurestore.New(azurestore.Options{
		Endpoint: cmp.Or(spec.Endpoint, access.Cloud.BlobEndpoint(spec.StorageAccount)),
		Account:  spec.StorageAccount, Container: spec.Container, Prefix: spec.KeyPrefix,
		Auth: access.Auth, Origin: access.StoreOrigin, Transport: &http.Client{Transport: transport},
	})
	to := b.to(s)
	if to.Vaulted = spec.EncryptionKeyURL != ""; access.Identity != nil {
		to.Keys.UseVault(vault)
	}
	return to, err
}

func (b Binding) to(s store.Store) Destination {
	return Destination{Repository: catalog.Repository{Store: s}, Lock: b.lock}
}

// likelyCloud is the cloud of the first URL that lies in one.
func likelyCloud(urls ...string) azure.Cloud {
	for _, raw := range urls {
		if cloud, ok := azure.CloudOfURL(raw); ok {
			return cloud
		}
	}
	return azure.Public
}

// Trusting adds a bundle to the system's certificate authorities.
func Trusting(bundle hyperv1.CABundle) (*http.Transport, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if bundle != "" && !roots.AppendCertsFromPEM([]byte(bundle)) {
		return nil, errors.New("caBundle holds no valid PEM certificate")
	}
	return &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		Proxy:           http.ProxyFromEnvironment, MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
	}, nil
}
