// Package bundle is the recovery bundle: what a control plane needs besides its data. It is only ever stored encrypted.
package bundle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
)

// maxSize and maxSealed keep a manifest well within its own limit.
const maxSize, maxSealed = 4 << 20, 512 << 10

// ErrNotFetched marks a bundle that the store did not give, and of which nothing is known.
var ErrNotFetched = errors.New("could not be fetched")

// Bundle is one control plane's.
type Bundle struct {
	// Fingerprint goes into the manifest in the clear, so it must tell nothing of the keys.
	Fingerprint string `json:"fingerprint"`
	// PKI has the CAs and the ServiceAccount key in PEM, by file name.
	PKI map[string][]byte `json:"pki"`
	// EncryptionConfig is the API server's file, with every key that it has had.
	EncryptionConfig []byte `json:"encryptionConfig"`
	// Spec is the HostedCluster's.
	Spec json.RawMessage `json:"spec"`
}

// Seal gives nothing for a nil bundle or an empty lock.
func (b *Bundle) Seal(ctx context.Context, lock crypt.Lock) (catalog.Bundle, error) {
	if b == nil || lock.Empty() {
		return catalog.Bundle{}, nil
	}
	var sealed bytes.Buffer
	_, err := envelope.Write(ctx, &sealed, codec.Zstd.Frugal(), lock, func(w io.Writer) error { return json.NewEncoder(w).Encode(b) })
	if err == nil && sealed.Len() > maxSealed {
		err = fmt.Errorf("the recovery bundle is larger than the limit of %d KiB", maxSealed>>10)
	}
	return catalog.Bundle{Fingerprint: b.Fingerprint, Sealed: sealed.Bytes()}, err
}

// Open returns nil if the backup has none.
func Open(ctx context.Context, m catalog.Manifest, keys crypt.Keyring) (b *Bundle, _ error) {
	sealed, err := m.SealedBundle(ctx)
	if err != nil {
		return nil, fmt.Errorf("the recovery bundle of backup %s %w: %w", m.ID, ErrNotFetched, err)
	} else if len(sealed) == 0 {
		return nil, nil
	}
	err = envelope.ReadShort(ctx, sealed, keys, m.Encryption.Seal, func(r io.Reader) error {
		text, err := io.ReadAll(io.LimitReader(r, maxSize))
		if err == nil && json.Unmarshal(text, &b) != nil {
			return catalog.ErrDamaged // The parser's own error may quote a key.
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("the recovery bundle of backup %s: %w", m.ID, err)
	}
	return b, nil
}
