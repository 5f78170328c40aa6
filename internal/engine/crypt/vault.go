package crypt

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"filippo.io/age"
)

// A vault key does not wrap each stream's file key itself. It wraps a throwaway age identity, the session, to which
// any number of streams are then encrypted. So the vault is called once for them all, and stock age opens them once
// the vault has given the identity back. Each stream carries the wrapped identity in a stanza of this type.
const vaultStanza = "azure-keyvault"

// sessionLife is how long a Lock goes on using a key version that may since have been rotated or disabled.
const sessionLife = time.Hour

// Vault holds RSA keys that never leave it.
type Vault interface {
	// Wrap encrypts a short secret, and returns the URL of the key's version that did it.
	Wrap(ctx context.Context, keyURL string, secret []byte) (versionURL string, wrapped []byte, err error)
	// Unwrap decrypts it again. versionURL comes from a repository, and is not to be trusted.
	Unwrap(ctx context.Context, versionURL string, wrapped []byte) ([]byte, error)
}

// Wrapped is an age identity, encrypted with a vault's key.
type Wrapped struct {
	// KeyURL includes the key's version.
	KeyURL string `json:"keyURL"`
	// Identity is in base64.
	Identity string `json:"wrappedIdentity"`
}

// WithVault adds a vault's key to the lock.
func (l Lock) WithVault(vault Vault, keyURL string) (Lock, error) {
	if slices.ContainsFunc(l.recipients, func(r age.Recipient) bool { _, hybrid := r.(*age.HybridRecipient); return hybrid }) {
		return Lock{}, errors.New("post-quantum recipients cannot be used with a Key Vault key, which would undo their protection")
	}
	l.vault = &vaultKey{vault: vault, url: keyURL}
	return l, nil
}

type vaultKey struct {
	vault Vault
	url   string

	mu      sync.Mutex
	current *session
}

// session is an age recipient whose private key exists only in wrapped form.
type session struct {
	public  *age.X25519Recipient
	wrapped Wrapped
	body    []byte
	expires time.Time
}

func (k *vaultKey) session(ctx context.Context) (*session, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.current != nil && time.Now().Before(k.current.expires) {
		return k.current, nil
	}
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, err
	}
	version, body, err := k.vault.Wrap(ctx, k.url, []byte(identity.String()))
	if err != nil {
		return nil, err
	}
	k.current = &session{public: identity.Recipient(), wrapped: newWrapped(version, body), body: body, expires: time.Now().Add(sessionLife)}
	return k.current, nil
}

func newWrapped(keyURL string, body []byte) Wrapped {
	return Wrapped{KeyURL: keyURL, Identity: base64.StdEncoding.EncodeToString(body)}
}

// Wrap implements age.Recipient.
func (s *session) Wrap(fileKey []byte) ([]*age.Stanza, error) {
	stanzas, err := s.public.Wrap(fileKey)
	return append(stanzas, &age.Stanza{Type: vaultStanza, Args: []string{s.wrapped.KeyURL}, Body: s.body}), err
}

// UseVault lets the keyring ask a vault, once for each session that it meets.
func (k *Keyring) UseVault(vault Vault) {
	k.vault = &vaultCache{vault: vault, sessions: map[Wrapped]age.Identity{}}
}

type vaultCache struct {
	vault Vault

	mu       sync.Mutex
	sessions map[Wrapped]age.Identity
}

func (c *vaultCache) open(ctx context.Context, wrapped Wrapped, body []byte) (age.Identity, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if identity, ok := c.sessions[wrapped]; ok {
		return identity, nil
	}
	secret, err := c.vault.Unwrap(ctx, wrapped.KeyURL, body)
	if err != nil {
		return nil, err
	}
	identity, err := age.ParseX25519Identity(string(secret))
	if err != nil {
		return nil, fmt.Errorf("what %s unwrapped is not an age identity", wrapped.KeyURL)
	}
	c.sessions[wrapped] = identity
	return identity, nil
}

// vaultIdentity is the age.Identity of one Decrypt.
type vaultIdentity struct {
	ctx      context.Context
	cache    *vaultCache
	expected Wrapped
	// refusal is why the vault did not help.
	refusal error
}

func (v *vaultIdentity) Unwrap(stanzas []*age.Stanza) ([]byte, error) {
	var found Wrapped
	i := slices.IndexFunc(stanzas, func(s *age.Stanza) bool { return s.Type == vaultStanza && len(s.Args) == 1 })
	if i >= 0 {
		found = newWrapped(stanzas[i].Args[0], stanzas[i].Body)
	}
	if v.expected != (Wrapped{}) && found != v.expected {
		return nil, errors.New("its encryption header and its manifest disagree on the Key Vault key")
	}
	if i < 0 || v.cache == nil {
		return nil, age.ErrIncorrectIdentity
	}
	identity, err := v.cache.open(v.ctx, found, stanzas[i].Body)
	if v.refusal = err; err != nil {
		return nil, age.ErrIncorrectIdentity
	}
	fileKey, err := identity.Unwrap(stanzas)
	if err != nil {
		return nil, errDamagedHeader
	}
	return fileKey, nil
}
