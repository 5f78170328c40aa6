// Package list is "holdfast list".
package list

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
)

type options struct {
	from, cluster string
	output        *cli.Format
}

type report struct {
	Backups []cli.Backup `json:"backups"`
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:     "list --from REPO",
		Short:   "List the backups in a repository, oldest first; needs no key",
		Example: "  holdfast list --from s3://backups/etcd",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	cmd.Flags().StringVar(&o.from, "from", "", "`REPO`: "+cli.RepositoryHelp)
	cmd.Flags().StringVar(&o.cluster, "cluster", "", "list only the cluster of this `NAME`")
	o.output = cli.AddOutputFlag(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("from"))
	return cmd
}

func (o options) run(cmd *cobra.Command) error {
	repo, err := cli.OpenRepository(cmd.Context(), o.from, "")
	if err != nil {
		return err
	}
	listing, err := repo.List(cmd.Context(), o.cluster)
	if err != nil {
		return err
	}
	all := report{Backups: []cli.Backup{}}
	rows := [][]string{{"CLUSTER", "BACKUP", "TAKEN", "REVISION", "ETCD", "SIZE", "STORED", "ENCRYPTION", "SOURCE"}}
	for _, m := range listing.Manifests {
		all.Backups = append(all.Backups, cli.Backup{Manifest: m, URL: repo.URL(m)})
		rows = append(rows, []string{
			m.Cluster, m.ID, m.TakenAt.Format(time.RFC3339), strconv.FormatInt(m.Revision, 10), m.Etcd.Version,
			cli.Size(m.Size), cli.Size(m.Object.Size), cli.Protection(m.Encryption), m.Source,
		})
	}
	return cmp.Or(cli.Report(cmd.OutOrStdout(), *o.output, all, rows), errors.Join(listing.Unreadable...))
}
