// Command holdfast installs Holdfast's operators, and backs up and restores any etcd.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/cmd/backup"
	"github.com/hcp-holdfast/holdfast/cmd/bundle"
	"github.com/hcp-holdfast/holdfast/cmd/diff"
	"github.com/hcp-holdfast/holdfast/cmd/extract"
	"github.com/hcp-holdfast/holdfast/cmd/fold"
	"github.com/hcp-holdfast/holdfast/cmd/history"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/cmd/job"
	"github.com/hcp-holdfast/holdfast/cmd/kubeconfig"
	"github.com/hcp-holdfast/holdfast/cmd/list"
	"github.com/hcp-holdfast/holdfast/cmd/prune"
	"github.com/hcp-holdfast/holdfast/cmd/record"
	"github.com/hcp-holdfast/holdfast/cmd/restore"
	"github.com/hcp-holdfast/holdfast/cmd/status"
	"github.com/hcp-holdfast/holdfast/cmd/verify"
	"github.com/hcp-holdfast/holdfast/cmd/version"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets the command take back what it began. A second one ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx))
}

func run(ctx context.Context) int {
	var started bool
	root := &cobra.Command{
		Use:           "holdfast",
		Short:         "Run, back up and restore the etcd of hosted Kubernetes control planes",
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := cmp.Or(cmd.ValidateRequiredFlags(), refuseSlips(cmd.Flags()))
			started = err == nil
			return err
		},
	}
	root.AddCommand(install.NewCommand(), backup.NewCommand(), list.NewCommand(), restore.NewCommand(), kubeconfig.NewCommand(),
		record.NewCommand(), verify.NewCommand(), fold.NewCommand(), prune.NewCommand(), bundle.NewCommand(), job.NewCommand(),
		history.NewCommand(), diff.NewCommand(), extract.NewCommand(), status.NewCommand(), install.NewUninstallCommand(), version.NewCommand())
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl holdfast"}
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	// Cobra indents the verbs that it suggests with a tab.
	fmt.Fprintln(os.Stderr, "holdfast:", cli.PrintableLines(strings.ReplaceAll(err.Error(), "\n\t", "\n  ")))
	if cli.EtcdHungUp(err) {
		fmt.Fprintln(os.Stderr, "If etcd is up, check http or https in --endpoints, and that --cert and --key give a certificate that it trusts.")
	}
	switch {
	case !started:
		fmt.Fprintf(os.Stderr, "Run %q for the flags.\n", cmd.CommandPath()+" --help")
		return cli.ExitUsage
	case ctx.Err() != nil && !errors.Is(err, cli.ErrIncomplete):
		return cli.ExitInterrupted
	}
	return cli.ExitCode(err)
}

// refuseSlips keeps a shell variable that was never set from meaning "no key" or "any backup". It also refuses what
// would put a backup or a data directory where nobody will look for it.
func refuseSlips(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		switch value := f.Value.String(); {
		case f.Value.Type() != "string":
		case value == "":
			err = fmt.Errorf("--%s is empty: give it a value, or leave it out", f.Name)
		case strings.HasSuffix(value, "\r"):
			err = fmt.Errorf("--%s %w", f.Name, cli.ErrCarriageReturn)
		case strings.HasPrefix(value, "~/") && f.Name != "password":
			err = fmt.Errorf("--%s starts with a ~ that the shell has not expanded: write $HOME", f.Name)
		}
	})
	return err
}
