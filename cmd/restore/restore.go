// Package restore is "holdfast restore".
package restore

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

type options struct {
	source  cli.SourceFlags
	target  chain.Target
	dataDir string
	member  datadir.Member
	bump    int64
	dryRun  bool
	keys    func() (crypt.Keyring, error)
	output  *cli.Format
}

type report struct {
	restore.Result
	DryRun bool `json:"dryRun"`
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "restore --from REPO|FILE --data-dir DIR",
		Short: "Build an etcd data directory as it was at a point in time, or from a snapshot file",
		Example: `  holdfast restore --from s3://backups/etcd --cluster prod --identity key.txt --data-dir /var/lib/etcd
  holdfast restore --from s3://backups/etcd --cluster prod --identity key.txt --data-dir /var/lib/etcd --to-time 90m
  holdfast restore --from snapshot.db --data-dir /var/lib/etcd`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	o.source.Add(cmd)
	cli.AddTargetFlags(flags, &o.target)
	flags.StringVar(&o.dataDir, "data-dir", "", "`DIR` to create; it must be absent or empty")
	flags.Int64Var(&o.bump, "bump-revision", 0, "add `N` to the revision and mark it compacted; 0 keeps revisions and history (default: past every revision ever served)")
	flags.BoolVar(&o.dryRun, "dry-run", false, "read and check the snapshot and print the plan, but write nothing")
	flags.StringVar(&o.member.Name, "name", datadir.DefaultName, "this member's `NAME`")
	flags.StringSliceVar(&o.member.PeerURLs, "initial-advertise-peer-urls", nil, "this member's peer `URLS` (default: from --initial-cluster, or "+datadir.DefaultPeerURL+")")
	flags.StringVar(&o.member.InitialCluster, "initial-cluster", "", "all `MEMBERS`, as NAME=PEER_URL,... (default: this member alone)")
	flags.StringVar(&o.member.Token, "initial-cluster-token", "", "`TOKEN` that sets the cluster ID (default: derived from the snapshot and its new revision)")
	o.keys = cli.AddIdentityFlag(flags)
	o.output = cli.AddOutputFlag(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("data-dir"))
	return cmd
}

func (o options) run(cmd *cobra.Command) error {
	req, err := o.request(cmd)
	if err != nil {
		return err
	}
	run, doing := restore.Run, "Restoring"
	if o.dryRun {
		run, doing = restore.Plan, "Checking"
	}
	progress, finish := cli.Progress(doing)
	req.Progress = progress
	result, err := run(cmd.Context(), req)
	finish()
	if errors.Is(err, restore.ErrBumpNeeded) {
		return cli.Usagef("%w: run this once with --dry-run, and give every member the point and the --bump-revision that it prints", err)
	} else if errors.Is(err, snapfile.ErrNoTrailer) {
		return fmt.Errorf("%w. For a copy of member/snap/db, which has none, pass --skip-hash-check", err)
	} else if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		cli.Warn(cmd, warning)
	}
	return cli.Report(cmd.OutOrStdout(), *o.output, report{Result: result, DryRun: o.dryRun}, o.rows(result))
}

func (o options) request(cmd *cobra.Command) (req restore.Request, err error) {
	req = restore.Request{DataDir: o.dataDir, Member: o.member}
	if o.bump < 0 {
		return req, cli.Usagef("--bump-revision cannot be negative")
	}
	if cmd.Flags().Changed("bump-revision") {
		req.Bump = &o.bump
	}
	if _, err := o.member.Complete(); err != nil {
		return req, cli.UsageError{Err: err}
	}
	if req.Keys, err = o.keys(); err != nil {
		return req, err
	}
	req.Source, err = o.source.Resolve(cmd.Context(), req.Keys, o.target)
	return req, err
}

func (o options) rows(r restore.Result) [][]string {
	verb, same := "Restored:", fmt.Sprintf("--bump-revision %d", r.Bump)
	if o.dryRun {
		verb = "Would restore:"
	}
	rows := [][]string{{verb, r.Source}}
	if m := r.Manifest; m != nil {
		point := "--backup " + m.ID
		if r.Segments > 0 {
			point = fmt.Sprintf("--timeline %s --to-revision %d", m.Timeline, r.DataRevision)
		}
		same = point + " " + same
		rows = append(rows, []string{"Taken:", m.TakenAt.Format(time.RFC3339)})
		if m.Etcd.Version != "" {
			rows = append(rows, []string{"etcd:", m.Etcd.Version + "; start that minor version or a newer one"})
		}
	}
	if r.Segments > 0 {
		rows = append(rows, []string{"Change log:", fmt.Sprintf("revisions %d to %d, from %d segments of timeline %s", r.SnapshotRevision+1, r.DataRevision, r.Segments, r.Manifest.Timeline)})
	}
	revision := fmt.Sprint(r.DataRevision)
	if r.Bump > 0 {
		revision += fmt.Sprintf(", raised to %d and marked compacted", r.Revision)
	}
	rows = append(rows, []string{"Revision:", revision}, []string{"Data directory:", r.DataDir},
		[]string{"Member:", r.Name + " at " + strings.Join(r.PeerURLs, ",")})
	if r.Members > 1 {
		rows = append(rows, []string{"For every member:", same})
	}
	return rows
}
