// Package backup is "holdfast backup".
package backup

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyvault"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

type options struct {
	to, cluster, compression, kmsKeyARN, keyURL string
	recipients                                  []string
	timeout, stallTimeout                       time.Duration
	etcd                                        func() (member.Config, error)
	output                                      *cli.Format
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
	flags.StringVar(&o.compression, "compression", codec.Zstd.Name, "one of "+codec.Names())
	flags.StringArrayVarP(&o.recipients, "recipient", "r", nil, "age public `KEY` to encrypt to; can be repeated")
	flags.StringVar(&o.kmsKeyARN, "kms-key-arn", "", "`ARN` of the KMS key with which S3 must encrypt the backup")
	flags.StringVar(&o.keyURL, "encryption-key-url", "", "`URL` of an RSA key in Azure Key Vault to encrypt to")
	flags.DurationVar(&o.timeout, "timeout", backup.DefaultTimeout, "how long the whole backup may take")
	flags.DurationVar(&o.stallTimeout, "stall-timeout", member.DefaultStallTimeout, "how long a member may send nothing before another is tried")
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
	url := req.Repository.URL(m)
	return cli.Report(cmd.OutOrStdout(), *o.output, cli.Backup{Manifest: m, URL: url}, [][]string{
		{"Backup:", m.ID},
		{"Cluster:", m.Cluster},
		{"Revision:", strconv.FormatInt(m.Revision, 10)},
		{"Size:", cli.Size(m.Size) + ", stored as " + cli.Size(m.Object.Size)},
		{"Encryption:", cli.Protection(m.Encryption)},
		{"URL:", url},
	})
}

func (o options) request(ctx context.Context) (req backup.Request, err error) {
	if o.timeout <= 0 || o.stallTimeout <= 0 {
		return req, cli.Usagef("--timeout and --stall-timeout must be more than zero")
	}
	if req.Cluster = o.cluster; o.cluster != "" {
		if err := catalog.CheckCluster(o.cluster); err != nil {
			return req, cli.UsageError{Err: err}
		}
	}
	if req.Codec, err = codec.Named(o.compression); err != nil {
		return req, cli.UsageError{Err: err}
	}
	if req.Lock, err = o.lock(); err != nil {
		return req, cli.UsageError{Err: err}
	}
	if req.Etcd, err = o.etcd(); err != nil {
		return req, err
	}
	req.Etcd.StallTimeout, req.Source = o.stallTimeout, req.Etcd.Endpoints[0]
	req.Repository, err = cli.OpenRepository(ctx, o.to, o.kmsKeyARN)
	return req, err
}

func (o options) lock() (crypt.Lock, error) {
	lock, err := crypt.NewLock(o.recipients)
	if err != nil || o.keyURL == "" {
		return lock, err
	}
	if _, err := keyvault.ParseKey(o.keyURL); err != nil {
		return crypt.Lock{}, fmt.Errorf("--encryption-key-url: %w", err)
	}
	return lock.WithVault(cli.Vault, o.keyURL)
}
