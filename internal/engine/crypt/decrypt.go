package crypt

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"filippo.io/age"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNoKey marks a stream that none of the keys at hand opens.
var ErrNoKey = errors.New("no key opens the backup")

// Magic opens every encrypted stream.
const Magic = "age-encryption.org/"

const maxIdentityFile = 1 << 20

// Keyring is the private keys at hand. The zero value has none.
type Keyring struct {
	identities []age.Identity
	publicKeys []string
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
	for i, line := range strings.Split(string(text), "\n") {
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

// Decrypt returns the plaintext of r, which reports any change to the stream as a read error. seal is what the
// stream is said to be encrypted to, if that is known: it tells a wrong key from a damaged header.
func (k Keyring) Decrypt(r io.Reader, seal Seal) (io.Reader, error) {
	needed := "an age key"
	if seal.Encrypted() {
		needed = seal.String()
	}
	if len(k.identities) == 0 {
		return nil, fmt.Errorf("%w: it is encrypted to %s, and no identity was given", ErrNoKey, needed)
	}
	plain, err := age.Decrypt(r, k.identities...)
	if _, unmatched := errors.AsType[*age.NoIdentityMatchError](err); unmatched {
		if slices.ContainsFunc(k.publicKeys, func(key string) bool { return slices.Contains(seal.AgeRecipients, key) }) {
			return nil, errors.New("its encryption header does not open with the key that it was made for")
		}
		return nil, fmt.Errorf("%w: it is encrypted to %s, and the identities given are for %s", ErrNoKey, needed, strings.Join(k.publicKeys, ", "))
	}
	return plain, err
}
