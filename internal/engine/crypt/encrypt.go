// Package crypt encrypts and decrypts streams in the age format.
package crypt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"filippo.io/age"
)

// Extension ends the name of an encrypted object.
const Extension = ".age"

// Lock is the set of keys to encrypt to. Any one of them opens the result. The zero value encrypts nothing.
type Lock struct {
	recipients []age.Recipient
	publicKeys []string
	vault      *vaultKey
}

// Seal tells what a stream was encrypted to. It holds nothing secret.
type Seal struct {
	AgeRecipients []string `json:"ageRecipients,omitempty"`
	KeyVault      Wrapped  `json:"keyVault,omitzero"`
}

// Encrypted reports whether the stream is in the age format.
func (s Seal) Encrypted() bool {
	return len(s.AgeRecipients) > 0 || s.KeyVault.KeyURL != ""
}

// String names the keys that open the stream.
func (s Seal) String() string {
	keys := s.AgeRecipients
	if s.KeyVault.KeyURL != "" {
		keys = append([]string{s.KeyVault.KeyURL}, keys...)
	}
	return strings.Join(keys, ", ")
}

// NewLock parses age public keys.
func NewLock(publicKeys []string) (Lock, error) {
	var lock Lock
	for i, key := range publicKeys {
		key = strings.ToLower(strings.TrimSpace(key))
		if strings.Contains(key, "age-secret-key-") {
			return Lock{}, fmt.Errorf("recipient %d is a private key: give its public key, which \"age-keygen -y\" prints", i+1)
		}
		parsed, err := age.ParseRecipients(strings.NewReader(key))
		if err != nil || len(parsed) != 1 {
			return Lock{}, fmt.Errorf("recipient %d is not one valid age public key (age1...): check it for a typing error", i+1)
		}
		if !slices.Contains(lock.publicKeys, key) {
			lock.recipients, lock.publicKeys = append(lock.recipients, parsed[0]), append(lock.publicKeys, key)
		}
	}
	if len(lock.recipients) > 1 {
		if _, err := age.Encrypt(io.Discard, lock.recipients...); err != nil {
			return Lock{}, fmt.Errorf("these recipients cannot be used together: %w", err)
		}
	}
	return lock, nil
}

// Empty reports whether the lock has no key.
func (l Lock) Empty() bool {
	return len(l.recipients) == 0 && l.vault == nil
}

// Encrypt writes age's header to w, and returns the writer for the plaintext. Closing it leaves w open.
func (l Lock) Encrypt(ctx context.Context, w io.Writer) (io.WriteCloser, Seal, error) {
	if l.Empty() {
		return nil, Seal{}, errors.New("there is no key to encrypt to")
	}
	recipients, seal := l.recipients, Seal{AgeRecipients: l.publicKeys}
	if l.vault != nil {
		session, err := l.vault.session(ctx)
		if err != nil {
			return nil, Seal{}, err
		}
		recipients, seal.KeyVault = append([]age.Recipient{session}, recipients...), session.wrapped
	}
	plain, err := age.Encrypt(w, recipients...)
	return plain, seal, err
}
