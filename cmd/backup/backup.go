// Package backup is "holdfast backup".
package backup

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

type options struct {
	to, cluster           string
	writer                cli.WriterFlags
	timeout, stallTimeout time.Duration
	etcd                  func() (member.Config, error)
	output                *cli.Format
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "backup --endpoints URLS --to REPO",
		Short: "Stream a checked snapshot of an etcd into a repository",
		Example: `  holdfast backup --endpoints https://etcd-0:2379,https://etcd-1:2379 \
    --cacert ca.crt --cert client.crt --key client.key \
    --to s3://backups/etcd --cluster prod --recipient "$(age-keygen -y key.txt)"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.to, "to", "", "`REPO`: "+cli.RepositoryHelp)
	flags.StringVar(&o.cluster, "cluster", "", "`NAME` to keep the backup under (default: etcd's cluster ID, which a restore changes)")
	flags.DurationVar(&o.timeout, "timeout", backup.DefaultTimeout, "how long the whole backup may take")
	flags.DurationVar(&o.stallTimeout, "stall-timeout", member.DefaultStallTimeout, "how long a member may send nothing before another is tried")
	o.writer.Add(flags)
	o.etcd = cli.AddEtcdFlags(flags)
	o.output = cli.AddOutputFlag(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	return cmd
}

func (o options) run(cmd *cobra.Command) error {
	ctx, cancel := context.WithTimeoutCause(cmd.Context(), o.timeout, fmt.Errorf("the backup did not finish within --timeout, %s", o.timeout))
	defer cancel()
	req, err := o.request(ctx)
	if err != nil {
		return err
	}
	debug.SetGCPercent(backup.GCPercent)
	progress, finish := cli.Progress("Backing up")
	req.Progress = progress
	req.Warn = func(err error) {
		finish()
		cli.Warn(cmd, err.Error())
	}
	m, err := backup.Run(ctx, req)
	finish()
	if err != nil {
		return err
	}
	return cli.ReportBackup(cmd, *o.output, req.Repository, m)
}

func (o options) request(ctx context.Context) (req backup.Request, err error) {
	if o.timeout <= 0 || o.stallTimeout <= 0 {
		return req, cli.Usagef("--timeout and --stall-timeout must be more than zero")
	}
	if req, err = o.writer.Open(ctx, o.to, o.cluster); err != nil {
		return req, err
	}
	if req.Etcd, err = o.etcd(); err == nil {
		req.Etcd.StallTimeout, req.Source = o.stallTimeout, req.Etcd.Endpoints[0]
	}
	return req, err
}
