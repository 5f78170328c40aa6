// Package fold is "holdfast fold".
package fold

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/fold"
)

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fold --from REPO",
		Short: "Merge the newest snapshot and its change log into a new snapshot, without etcd",
		Long: `Fold makes restores quicker, and lets prune drop old log. It deletes nothing. If the chain is encrypted only to the
identities given, so is the result. Otherwise say what to encrypt it to: keys that a repository names are not trusted.`,
		Example: "  holdfast fold --from s3://backups/etcd --cluster prod --identity key.txt",
		Args:    cobra.NoArgs,
	}
	var from string
	var target chain.Target
	var writer cli.WriterFlags
	cli.AddFromFlag(cmd, &from)
	cli.AddHistoryFlags(cmd.Flags(), &target)
	writer.Add(cmd.Flags())
	identities, inScratch, output := cli.AddIdentityFlag(cmd.Flags()), cli.AddScratchFlag(cmd.Flags()), cli.AddOutputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx, req := cmd.Context(), fold.Request{}
		if req.Keys, err = identities(); err != nil {
			return err
		}
		if req.Chain, err = cli.Choose(ctx, from, req.Keys, target); err != nil {
			return err
		}
		log := req.Chain.Log
		if len(log.Segments) == 0 {
			cli.Warn(cmd, "no change log follows the newest snapshot, so there is nothing to fold")
			return cli.ReportBackup(cmd, *output, req.Chain.Repository, req.Chain.Base)
		}
		last, err := changelog.Fetch(ctx, log.Store, log.Timeline, log.Segments[len(log.Segments)-1])
		if err != nil {
			return err
		}
		if err := protectAlike(&writer, req.Keys, req.Chain.Base.Encryption, catalog.Encryption{Seal: last.Encryption}); err != nil {
			return err
		}
		to, err := writer.Open(ctx, from, "")
		if err != nil {
			return err
		}
		req.Chain.Repository, req.Codec, req.Lock = to.Repository, to.Codec, to.Lock
		return inScratch(func(dir string) error {
			req.Scratch = dir
			m, err := fold.Run(ctx, req)
			if err != nil {
				return err
			}
			return cli.ReportBackup(cmd, *output, to.Repository, m)
		})
	}
	return cmd
}

// protectAlike never lets the result be less protected than its parts, or shut out one of their readers unasked.
func protectAlike(writer *cli.WriterFlags, keys crypt.Keyring, parts ...catalog.Encryption) error {
	chosen := len(writer.Recipients) > 0 || writer.KeyURL != ""
	for _, part := range parts {
		foreign := slices.ContainsFunc(part.AgeRecipients, func(key string) bool { return !slices.Contains(keys.PublicKeys(), key) })
		switch {
		case part.KMSKeyARN != "" && writer.KMSKeyARN == "":
			return cli.Usagef("the chain is under the KMS key %q: give --kms-key-arn", part.KMSKeyARN)
		case chosen:
		case foreign || part.KeyVault.KeyURL != "":
			return cli.Usagef("the chain is encrypted to %q: give its --identity, and say with --recipient or --encryption-key-url what to encrypt the result to", part.String())
		default:
			writer.Recipients = append(writer.Recipients, part.AgeRecipients...)
		}
	}
	return nil
}
