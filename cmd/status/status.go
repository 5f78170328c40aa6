// Package status is "holdfast status".
package status

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	hypershift "github.com/hcp-holdfast/holdfast/client/clientset/typed/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
)

const watchInterval = 5 * time.Second

type options struct {
	management cli.KubeFlags
	namespace  string
	all, watch bool
	output     *cli.Format
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [NAME]",
		Short: "Show which clusters could not be restored right now",
		Long: `Status has a row for each HostedCluster, and each HCPEtcdCluster that stands alone, worst first. With NAME, it shows
that one's members, recent operations and restorable window. It exits with 9 unless all are protected and healthy.`,
		Example: "  holdfast status -A\n  holdfast status -n clusters example",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	o := &options{management: cli.AddKubeFlags(flags), output: cli.AddOutputFlag(cmd)}
	flags.StringVarP(&o.namespace, "namespace", "n", "", "namespace of the clusters (default the context's)")
	flags.BoolVarP(&o.all, "all-namespaces", "A", false, "every namespace")
	flags.BoolVarP(&o.watch, "watch", "w", false, "look again every five seconds, and print when something has changed")
	cmd.RunE = o.run
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if r, err := o.reader(); err == nil && len(args) == 0 {
			clusters, _ := r.clusters(cmd.Context())
			for _, c := range clusters {
				names = append(names, c.Name)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

func (o *options) reader() (r reader, _ error) {
	config, fallback, err := o.management.Load()
	if err != nil {
		return r, err
	}
	if config.Timeout = time.Minute; !o.all {
		r.namespace = cmp.Or(o.namespace, fallback)
	}
	r.api, err = hypershift.NewForConfig(config)
	return r, err
}

// report is the JSON. Details are there for one cluster.
type report struct {
	Clusters []fleet.Cluster `json:"clusters"`
	Details  *details        `json:"details,omitempty"`
}

func (o *options) run(cmd *cobra.Command, args []string) error {
	r, err := o.reader()
	if err != nil {
		return err
	}
	if !o.watch {
		found, err := r.read(cmd.Context(), args)
		if err != nil {
			return err
		}
		if len(found.Clusters) == 0 && !o.all { // Or a script that looks in the wrong namespace would pass for ever.
			return cli.Usagef("namespace %s has no clusters: name another with -n, or all with -A", r.namespace)
		}
		return cmp.Or(o.print(cmd, found), verdict(found.Clusters))
	}
	for last := ""; cmd.Context().Err() == nil; {
		found, err := r.read(cmd.Context(), args)
		switch hash := apply.Hash(found); {
		case err != nil && last == "":
			return err
		case err != nil && cmd.Context().Err() == nil:
			cli.Warn(cmd, "what is shown may be out of date: "+err.Error())
			last = "failed"
		case err == nil && (hash != last || o.redraws()):
			if last = hash; o.redraws() {
				fmt.Fprint(cmd.OutOrStdout(), "\x1b[H\x1b[2J")
			}
			if err := o.print(cmd, found); err != nil {
				return err
			}
		}
		select {
		case <-time.After(watchInterval):
		case <-cmd.Context().Done():
		}
	}
	return nil
}

func (o *options) redraws() bool {
	return *o.output == cli.Text && term.IsTerminal(int(os.Stdout.Fd()))
}

func (o *options) print(cmd *cobra.Command, found report) error {
	if len(found.Clusters) == 0 && *o.output == cli.Text {
		cli.Warn(cmd, "there are no clusters")
		return nil
	}
	now := time.Now()
	rows := table(found.Clusters, o.all, found.Details == nil, now)
	if found.Details != nil {
		rows = append(rows, found.Details.rows(found.Clusters[0], now)...)
	}
	return cli.Report(cmd.OutOrStdout(), *o.output, found, rows)
}

func verdict(clusters []fleet.Cluster) error {
	if troubled := slices.DeleteFunc(slices.Clone(clusters), fleet.Cluster.Fine); len(troubled) > 0 {
		return fmt.Errorf("%d of %d clusters %w", len(troubled), len(clusters), cli.ErrAttention)
	}
	return nil
}
