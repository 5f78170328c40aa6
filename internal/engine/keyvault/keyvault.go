// Package keyvault wraps secrets with RSA keys in Azure Key Vault or Managed HSM.
package keyvault

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azkeys"

	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

var keyPattern = regexp.MustCompile(`^https://([a-zA-Z0-9.-]{1,200})(?::443)?/keys/([a-zA-Z0-9-]{1,127})(?:/([a-zA-Z0-9]{1,64}))?/?$`)

// Key is the parts of a key's URL. An empty Version is the current one.
type Key struct {
	Cloud               azure.Cloud
	Host, Name, Version string
}

// ParseKey accepts only the hosts of Azure's vaults, so that no URL from a repository can draw a token elsewhere.
func ParseKey(keyURL string) (Key, error) {
	if parts := keyPattern.FindStringSubmatch(keyURL); parts != nil {
		host := strings.ToLower(parts[1])
		if cloud, _ := azure.CloudOf(host); cloud.HasVault(host) {
			return Key{Cloud: cloud, Host: host, Name: parts[2], Version: parts[3]}, nil
		}
	}
	return Key{}, errors.New("the key's URL is not https://NAME.VAULT-SUFFIX/keys/KEY[/VERSION] in one of Azure's clouds")
}

func (k Key) String() string {
	return strings.TrimSuffix("https://"+k.Host+"/keys/"+k.Name+"/"+k.Version, "/")
}

// Vault reaches any vault for which it is given a credential.
type Vault struct {
	// Credential is called only when a vault is needed.
	Credential func(azure.Cloud) (azcore.TokenCredential, error)
	// Origin is named when the credential is refused.
	Origin store.Origin
	// Transport may be nil.
	Transport policy.Transporter
}

var _ crypt.Vault = Vault{}

// Wrap implements crypt.Vault.
func (v Vault) Wrap(ctx context.Context, keyURL string, secret []byte) (string, []byte, error) {
	key, client, err := v.connect(keyURL)
	if err != nil {
		return "", nil, err
	}
	out, err := client.WrapKey(ctx, key.Name, key.Version, operation(secret), nil)
	if err != nil {
		return "", nil, v.failure("wrapping with "+key.String(), err)
	}
	var used Key
	if out.KID != nil {
		used, _ = ParseKey(string(*out.KID))
	}
	if used.Host != key.Host || !strings.EqualFold(used.Name, key.Name) || used.Version == "" || len(out.Result) == 0 {
		return "", nil, fmt.Errorf("the vault did not say which version of %s it wrapped with", key)
	}
	return used.String(), out.Result, nil
}

// Unwrap implements crypt.Vault.
func (v Vault) Unwrap(ctx context.Context, versionURL string, wrapped []byte) ([]byte, error) {
	key, client, err := v.connect(versionURL)
	if err != nil {
		return nil, err
	}
	out, err := client.UnwrapKey(ctx, key.Name, key.Version, operation(wrapped), nil)
	return out.Result, v.failure("unwrapping with "+key.String(), err)
}

func (v Vault) connect(keyURL string) (Key, *azkeys.Client, error) {
	key, err := ParseKey(keyURL)
	if err != nil {
		return Key{}, nil, err
	}
	credential, err := v.Credential(key.Cloud)
	if err != nil {
		return Key{}, nil, err
	}
	client, err := azkeys.NewClient("https://"+key.Host, ownTenant{credential}, &azkeys.ClientOptions{ClientOptions: azure.ClientOptions(v.Transport)})
	return key, client, err
}

func operation(value []byte) azkeys.KeyOperationParameters {
	return azkeys.KeyOperationParameters{Algorithm: new(azkeys.EncryptionAlgorithmRSAOAEP256), Value: value}
}
