package destination

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	corev1 "k8s.io/api/core/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/s3store"
)

// Destination is where backups go, and what they are encrypted to on the way.
type Destination struct {
	Repository catalog.Repository
	Lock       crypt.Lock
}

// SecretName is the Secret that Open needs.
func (b Binding) SecretName() string {
	return cmp.Or(b.storage.S3.Credentials.Name, b.storage.AzureBlob.Credentials.Name)
}

// Open builds the clients. It sends no request.
func (b Binding) Open(secret *corev1.Secret) (Destination, error) {
	s, err := openS3(b.storage.S3, secret)
	return Destination{Repository: catalog.Repository{Store: s}, Lock: b.lock}, err
}

func openS3(spec hyperv1.HCPEtcdBackupS3, secret *corev1.Secret) (*s3store.Store, error) {
	trust, err := trusting(spec.CABundle)
	if err != nil {
		return nil, err
	}
	cfg := aws.Config{
		Region:     spec.Region,
		HTTPClient: s3store.NewHTTPClient().WithTransportOptions(func(t *http.Transport) { t.TLSClientConfig = trust }),
	}
	if spec.Endpoint != "" {
		cfg.BaseEndpoint = &spec.Endpoint
	}
	if cfg.Credentials, err = cloudauth.AWS(secret); err != nil {
		return nil, err
	}
	opts := s3store.Options{Bucket: spec.Bucket, Prefix: spec.KeyPrefix, KMSKeyARN: string(spec.KMSKeyARN)}
	switch spec.AddressingStyle {
	case hyperv1.PathAddressing:
		opts.Addressing = s3store.PathAddressing
	case hyperv1.VirtualHostedAddressing:
		opts.Addressing = s3store.VirtualHostedAddressing
	}
	return s3store.New(cfg, opts)
}

// trusting adds a bundle to the system's certificate authorities.
func trusting(bundle hyperv1.CABundle) (*tls.Config, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if bundle != "" && !roots.AppendCertsFromPEM([]byte(bundle)) {
		return nil, errors.New("caBundle holds no valid PEM certificate")
	}
	return &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}, nil
}
