package cli

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyvault"
)

// WriterFlags say how what a verb stores is compressed and encrypted.
type WriterFlags struct {
	Compression, KMSKeyARN, KeyURL string
	Recipients                     []string
}

// Add registers them.
func (w *WriterFlags) Add(flags *pflag.FlagSet) {
	flags.StringVar(&w.Compression, "compression", codec.Zstd.Name, "one of "+codec.Names())
	flags.StringArrayVarP(&w.Recipients, "recipient", "r", nil, "age public `KEY` to encrypt to; can be repeated")
	flags.StringVar(&w.KMSKeyARN, "kms-key-arn", "", "`ARN` of the KMS key with which S3 must encrypt each object")
	flags.StringVar(&w.KeyURL, "encryption-key-url", "", "`URL` of an RSA key in Azure Key Vault to encrypt to")
}

// Open returns a request with everything but its etcd. cluster may be empty.
func (w WriterFlags) Open(ctx context.Context, location, cluster string) (req backup.Request, err error) {
	if req.Cluster = cluster; cluster != "" {
		if err := catalog.CheckCluster(cluster); err != nil {
			return req, UsageError{err}
		}
	}
	if req.Codec, err = codec.Named(w.Compression); err != nil {
		return req, UsageError{err}
	}
	if req.Lock, err = w.lock(); err != nil {
		return req, UsageError{err}
	}
	req.Repository, err = OpenRepository(ctx, location, w.KMSKeyARN)
	return req, err
}

func (w WriterFlags) lock() (crypt.Lock, error) {
	lock, err := crypt.NewLock(w.Recipients)
	if err != nil || w.KeyURL == "" {
		return lock, err
	}
	if _, err := keyvault.ParseKey(w.KeyURL); err != nil {
		return crypt.Lock{}, fmt.Errorf("--encryption-key-url: %w", err)
	}
	return lock.WithVault(Vault, w.KeyURL)
}
