package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

// AddIdentityFlag registers --identity. Call the result once it is parsed, for those keys and Key Vault.
func AddIdentityFlag(flags *pflag.FlagSet) func() (crypt.Keyring, error) {
	paths := flags.StringArrayP("identity", "i", nil, "`FILE` of age private keys; can be repeated")
	return func() (crypt.Keyring, error) {
		var keys crypt.Keyring
		keys.UseVault(Vault)
		for _, path := range *paths {
			if err := addIdentities(&keys, path); err != nil {
				return crypt.Keyring{}, UsageError{err}
			}
		}
		return keys, nil
	}
}

func addIdentities(keys *crypt.Keyring, path string) error {
	if strings.Contains(strings.ToUpper(path), "AGE-SECRET-KEY-") {
		return Usagef("--identity takes the name of a file, not the key itself")
	}
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("--identity: %w", err)
	}
	defer f.Close()
	if err := keys.AddIdentities(f); err != nil {
		return fmt.Errorf("the identity file %s: %w", path, err)
	}
	return nil
}
