// Package bundle is "holdfast bundle".
package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
)

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bundle --from REPO",
		Short:   "Print the HostedCluster spec in a backup's recovery bundle, and write out its keys",
		Example: "  holdfast bundle --from s3://backups/etcd --cluster prod --identity key.txt",
		Args:    cobra.NoArgs,
	}
	var from string
	var target chain.Target
	cli.AddFromFlag(cmd, &from)
	cli.AddHistoryFlags(cmd.Flags(), &target)
	cmd.Flags().StringVar(&target.Backup, "backup", "", "the backup's ID (default: the newest)")
	dir := cmd.Flags().String("keys-dir", "", "a new directory for the CAs, the ServiceAccount key and the encryption config")
	identities := cli.AddIdentityFlag(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		keys, err := identities()
		if err != nil {
			return err
		}
		c, err := cli.Choose(cmd.Context(), from, keys, target)
		if err != nil {
			return err
		}
		b, err := bundle.Open(cmd.Context(), c.Base, keys)
		if err != nil {
			return err
		} else if b == nil {
			return fmt.Errorf("backup %s has no recovery bundle: only a HostedCluster's backups under an age or Key Vault key do", c.Base.ID)
		}
		if *dir != "" {
			if err := writeKeys(*dir, b); err != nil {
				return err
			}
		}
		spec, err := specYAML(b.Spec)
		if err == nil {
			_, err = cmd.OutOrStdout().Write(spec)
		}
		return err
	}
	return cmd
}

// specYAML keeps the fields that this version does not know. It refuses a shape that no spec has, since YAML takes memory
// for each value, and indents each by its depth.
func specYAML(spec json.RawMessage) ([]byte, error) {
	const maxDepth, maxTokens = 32, 100_000
	decoder := json.NewDecoder(bytes.NewReader(spec))
	decoder.UseNumber()
	for depth, tokens := 0, 0; depth <= maxDepth && tokens <= maxTokens; tokens++ {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return yaml.JSONToYAML(spec)
		case err != nil:
			return nil, err
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
	return nil, fmt.Errorf("the recovery bundle is %w: its spec is too large or too deeply nested to be a HostedCluster's", catalog.ErrDamaged)
}

func writeKeys(dir string, b *bundle.Bundle) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	files := map[string][]byte{"encryption-config.yaml": b.EncryptionConfig}
	maps.Copy(files, b.PKI)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
