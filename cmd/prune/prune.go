// Package prune is "holdfast prune".
package prune

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/retention"
)

type report struct {
	Cluster   string               `json:"cluster"`
	DryRun    bool                 `json:"dryRun"`
	Decisions []retention.Decision `json:"decisions"`
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prune --from REPO",
		Short: "Delete the snapshots and change log of one cluster that are no longer wanted; needs no key",
		Long: `Prune covers what record, fold and a backup policy have made, and never a backup that was taken on demand. By default it
keeps a snapshot for each hour of a day, each day of a week and each week of four. The newest chain always stays.`,
		Example: "  holdfast prune --from s3://backups/etcd --cluster prod --dry-run",
		Args:    cobra.NoArgs,
	}
	var from string
	var policy retention.Policy
	var r report
	cli.AddFromFlag(cmd, &from)
	flags := cmd.Flags()
	flags.StringVar(&r.Cluster, "cluster", "", "`NAME` of the cluster, where the repository holds several")
	flags.IntVar(&policy.Limit, "keep-last", 0, "keep the newest `N` snapshots, in place of hourly, daily and weekly ones")
	cli.AddSpanFlag(flags, &policy.Log, "keep-log", retention.DefaultLog, "how far back any moment stays restorable")
	flags.BoolVar(&r.DryRun, "dry-run", false, "print the plan, and delete nothing")
	output := cli.AddOutputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("keep-last") && policy.Limit < 1 || policy.Log < 0 {
			return cli.Usagef("--keep-last must be 1 or more, and --keep-log not negative")
		}
		repo, err := cli.OpenRepository(cmd.Context(), from, "")
		if err != nil {
			return err
		}
		inv, ref, err := repo.Locate(cmd.Context(), catalog.Ref{Cluster: r.Cluster})
		if err != nil {
			return err
		}
		r.Cluster = ref.Cluster
		if r.Decisions, err = retention.Prune(cmd.Context(), repo, inv, policy, time.Now(), r.DryRun); err != nil {
			return err
		}
		return cli.Report(cmd.OutOrStdout(), *output, r, r.rows())
	}
	return cmd
}

func (r report) rows() [][]string {
	rows := [][]string{{"ACTION", "WHAT", "SIZE", "REASON"}}
	for _, d := range r.Decisions {
		action := "deleted"
		if d.Keep {
			action = "keep"
		} else if r.DryRun {
			action = "would delete"
		}
		rows = append(rows, []string{action, d.What, cli.Size(d.Bytes), d.Reason})
	}
	return rows
}
