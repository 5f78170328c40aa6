// Package verify is "holdfast verify".
package verify

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
)

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify --from REPO",
		Short: "Restore into a throwaway etcd, and compare it with the live one's hash",
		Long: `Verify restores the newest point, or the one asked for, starts an etcd on it inside this process, and compares its hash
with one that the recorder took from the live etcd. If the backups are encrypted and no key is at hand, it checks
only their digests, and says so.`,
		Example: "  holdfast verify --from s3://backups/etcd --cluster prod --identity key.txt",
		Args:    cobra.NoArgs,
	}
	var from string
	var target chain.Target
	cli.AddFromFlag(cmd, &from)
	cli.AddTargetFlags(cmd.Flags(), &target)
	identities, inScratch, output := cli.AddIdentityFlag(cmd.Flags()), cli.AddScratchFlag(cmd.Flags()), cli.AddOutputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		keys, err := identities()
		if err != nil {
			return err
		}
		c, err := cli.Choose(cmd.Context(), from, keys, target)
		if err != nil {
			return err
		}
		for _, warning := range c.Warnings {
			cli.Warn(cmd, warning)
		}
		return inScratch(func(dir string) error {
			report, err := drill.Run(cmd.Context(), c, keys, dir)
			if err != nil {
				return err
			}
			rows := [][]string{{"Result:", string(report.Result)}, {"Cluster:", report.Cluster}, {"Done:", report.String()}}
			if report.RestoreMilliseconds > 0 {
				rows = append(rows, []string{"Restore took:", (time.Duration(report.RestoreMilliseconds) * time.Millisecond).String()})
			}
			return cli.Report(cmd.OutOrStdout(), *output, report, rows)
		})
	}
	return cmd
}
