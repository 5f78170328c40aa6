package crypt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"filippo.io/age"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// ErrNoKey marks a stream that none of the keys at hand opens.
var ErrNoKey = errors.New("no key opens the backup")

var errDamagedHeader = errors.New("its encryption header does not open with the key that it was made for")

// Magic opens every encrypted stream.
const Magic = "age-encryption.org/"

const maxIdentityFile = 1 << 20

// Keyring is the private keys at hand. The zero value has none.
type Keyring struct {
	identities []age.Identity
	publicKeys []string
	vault      *vaultCache
}

// AddIdentities reads a file as age-keygen writes it. Its errors never quote the file, unlike age's own.
func (k *Keyring) AddIdentities(file io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxIdentityFile+1))
	if err != nil {
		return err
	}
	if len(text) > maxIdentityFile {
		return fmt.Errorf("it is larger than the %d MiB that an identity file may be", maxIdentityFile>>20)
	}
	if bytes.HasPrefix(text, []byte(Magic)) || bytes.HasPrefix(text, []byte("-----BEGIN AGE")) {
		return errors.New("it is itself encrypted: pass it as <(age -d FILE)")
	}
	before := len(k.identities)
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		line = strings.ToUpper(strings.TrimSpace(line))
		if line == "" || line[0] == '#' {
			continue
		}
		if strings.HasPrefix(line, "AGE1") {
			return fmt.Errorf("line %d is a public key: the private key (AGE-SECRET-KEY-...) is needed", i+1)
		}
		parsed, err := age.ParseIdentities(strings.NewReader(line))
		if err != nil {
			return fmt.Errorf("line %d is not a valid age private key (AGE-SECRET-KEY-...)", i+1)
		}
		k.add(parsed[0])
	}
	if len(k.identities) == before {
		return errors.New("it holds no age private key")
	}
	return nil
}

func (k *Keyring) add(identity age.Identity) {
	k.identities = append(k.identities, identity)
	switch id := identity.(type) {
	case *age.X25519Identity:
		k.publicKeys = append(k.publicKeys, id.Recipient().String())
	case *age.HybridIdentity:
		k.publicKeys = append(k.publicKeys, id.Recipient().String())
	}
}

// Decrypt returns the plaintext of r, which reports any change to the stream as a read error. The vault is asked only
// if no identity fits, and its outage is store.ErrUnavailable, not ErrNoKey. seal is what the stream is said to be
// encrypted to, if that is known: it tells a wrong key from a damaged header.
func (k Keyring) Decrypt(ctx context.Context, r io.Reader, seal Seal) (io.Reader, error) {
	last := &vaultIdentity{ctx: ctx, cache: k.vault, expected: seal.KeyVault}
	plain, err := age.Decrypt(r, append(slices.Clone(k.identities), last)...)
	if _, unmatched := errors.AsType[*age.NoIdentityMatchError](err); !unmatched {
		return plain, err
	}
	if slices.ContainsFunc(k.publicKeys, func(key string) bool { return slices.Contains(seal.AgeRecipients, key) }) {
		return nil, errDamagedHeader
	}
	if errors.Is(last.refusal, store.ErrUnavailable) {
		return nil, last.refusal
	}
	needed, tried := "an age key", "no identity was given"
	if seal.Encrypted() {
		needed = seal.String()
	}
	if len(k.identities) > 0 {
		tried = "the identities given are for " + strings.Join(k.publicKeys, ", ")
	}
	if last.refusal != nil {
		return nil, fmt.Errorf("%w: it is encrypted to %s; %s, and %w", ErrNoKey, needed, tried, last.refusal)
	}
	return nil, fmt.Errorf("%w: it is encrypted to %s, and %s", ErrNoKey, needed, tried)
}

// HasIdentities reports whether any private key has been given.
func (k Keyring) HasIdentities() bool { return len(k.identities) > 0 }

// PublicKeys are those of the identities.
func (k Keyring) PublicKeys() []string { return k.publicKeys }
