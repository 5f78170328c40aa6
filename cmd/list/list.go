// Package list is "holdfast list".
package list

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
)

type options struct {
	from, cluster string
	output        *cli.Format
}

type report struct {
	Backups []cli.Backup `json:"backups"`
	// Logs has an entry for each cluster that has a change log.
	Logs []log `json:"changeLogs,omitempty"`

	unreadable []error
}

type log struct {
	Cluster   string             `json:"cluster"`
	Timelines []catalog.Timeline `json:"timelines"`
	Windows   []chain.Window     `json:"windows"`
	Gaps      []chain.Gap        `json:"gaps"`
	Outages   []chain.Gap        `json:"outages"`
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:     "list --from REPO",
		Short:   "List the snapshots in a repository, and what its change logs can restore; needs no key",
		Example: "  holdfast list --from s3://backups/etcd",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	cli.AddFromFlag(cmd, &o.from)
	cmd.Flags().StringVar(&o.cluster, "cluster", "", "list only the cluster of this `NAME`")
	o.output = cli.AddOutputFlag(cmd)
	return cmd
}

func (o options) run(cmd *cobra.Command) error {
	repo, err := cli.OpenRepository(cmd.Context(), o.from, "")
	if err != nil {
		return err
	}
	clusters, err := catalog.Summarize(cmd.Context(), repo, o.cluster, func(inv catalog.Inventory) (one report) {
		for _, m := range inv.Snapshots {
			one.Backups = append(one.Backups, cli.Backup{Manifest: m, URL: repo.URL(m)})
		}
		if one.unreadable = inv.Unreadable; len(inv.Timelines) > 0 {
			one.Logs = []log{logOf(inv)}
		}
		return one
	})
	if err != nil {
		return err
	}
	all := report{Backups: []cli.Backup{}}
	for _, one := range clusters {
		all.Backups, all.Logs, all.unreadable = append(all.Backups, one.Backups...), append(all.Logs, one.Logs...), append(all.unreadable, one.unreadable...)
	}
	return cmp.Or(cli.Report(cmd.OutOrStdout(), *o.output, all, all.rows()), errors.Join(all.unreadable...))
}

// logOf leaves out the snapshots that no log follows, but for the last of each timeline. It keeps no segment.
func logOf(inv catalog.Inventory) log {
	windows := chain.Windows(inv)
	l := log{Cluster: inv.Cluster, Windows: []chain.Window{}, Gaps: append([]chain.Gap{}, chain.Gaps(inv, windows)...), Outages: []chain.Gap{}}
	for _, t := range inv.Timelines {
		t.Segments, t.Hashes = nil, nil
		l.Timelines = append(l.Timelines, t)
	}
	for i, w := range windows {
		if w.Logged() || w.Timeline != "" && !slices.ContainsFunc(windows[i+1:], func(later chain.Window) bool { return later.Timeline == w.Timeline }) {
			l.Windows, l.Outages = append(l.Windows, chain.Window{Timeline: w.Timeline, From: w.From, To: w.To}), append(l.Outages, w.Outages()...)
		}
	}
	return l
}

func (r report) rows() [][]string {
	rows := [][]string{{"CLUSTER", "BACKUP", "TAKEN", "REVISION", "ETCD", "SIZE", "STORED", "ENCRYPTION", "ORIGIN", "SOURCE"}}
	for _, m := range r.Backups {
		size := "-"
		if m.Size > 0 {
			size = cli.Size(m.Size)
		}
		rows = append(rows, []string{
			m.Cluster, m.ID, m.TakenAt.Format(time.RFC3339), strconv.FormatInt(m.Revision, 10), cmp.Or(m.Etcd.Version, "-"),
			size, cli.Size(m.Object.Size), cli.Protection(m.Encryption), cmp.Or(string(m.Origin), "on-demand"), m.Source,
		})
	}
	if len(r.Logs) > 0 {
		rows = append(rows, nil, []string{"CLUSTER", "LOG", "FROM", "TO", "REVISIONS", "NOTE"})
	}
	for _, l := range r.Logs {
		rows = append(rows, l.rows()...)
	}
	return rows
}

func (l log) rows() (rows [][]string) {
	add := func(kind string, from, to chain.Point, note string) {
		// The times are rounded inwards, so that either can be given to --to-time.
		start := from.Time.Add(time.Millisecond - 1).Truncate(time.Millisecond)
		rows = append(rows, []string{l.Cluster, kind, start.UTC().Format(cli.Milliseconds), to.Time.UTC().Format(cli.Milliseconds), fmt.Sprint(from.Revision, "-", to.Revision), note})
	}
	for _, w := range l.Windows {
		add("window", w.From, w.To, "timeline "+w.Timeline)
	}
	for _, gap := range l.Gaps {
		add("gap", gap.After, gap.Before, gap.Cause)
	}
	for _, outage := range l.Outages {
		add("outage", outage.After, outage.Before, outage.Cause)
	}
	slices.SortStableFunc(rows, func(a, b []string) int { return cmp.Compare(a[2], b[2]) })
	return rows
}
