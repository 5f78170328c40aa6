// Package install is "holdfast install": it puts the CRDs, the admission policy and the hypershift-operator into a
// management cluster, or prints them.
package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/featuregates"
)

// DefaultNamespace is where the hypershift-operator runs unless --namespace says otherwise.
const DefaultNamespace = "holdfast-system"

// options decide what is installed.
type options struct {
	features featuregates.Selection
	// setNamed says that the feature set was asked for, and is not just the default.
	setNamed  bool
	namespace string
	image     string
	crdsOnly  bool
}

// NewCommand returns "install" and its subcommand "render".
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install or upgrade Holdfast in a management cluster",
		Long: `Install applies the CRDs, the admission policy and the hypershift-operator, and waits until they work. It is safe
to repeat. It changes nothing if it would replace someone else's objects, or if the feature set cannot hold what
the cluster already stores.`,
		Example: "  holdfast install --feature-set TechPreviewNoUpgrade --image registry.example.com/holdfast:v1",
		Args:    cobra.NoArgs,
	}
	parse := addOptionFlags(cmd.PersistentFlags())
	connect := addClusterFlags(cmd)
	wait := cmd.Flags().Bool("wait", true, "wait until the operator has rolled out")
	cmd.RunE = func(*cobra.Command, []string) error {
		opts, err := parse()
		if err != nil {
			return cli.UsageError{Err: err}
		}
		return connect(opts, func(in *installer, ctx context.Context) error { return in.install(ctx, *wait) })
	}
	var sets []cobra.Completion
	for _, set := range featuregates.Sets {
		sets = append(sets, featuregates.SetName(set))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("feature-set", cobra.FixedCompletions(sets, cobra.ShellCompDirectiveNoFileComp)))
	cmd.AddCommand(&cobra.Command{
		Use:   "render",
		Short: "Print what install would apply",
		Long:  "Render prints the manifests as YAML. It contacts no cluster, so it makes none of install's checks.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts, err := parse()
			if err != nil {
				return cli.UsageError{Err: err}
			}
			return render(cmd.OutOrStdout(), opts)
		},
	})
	return cmd
}

// addClusterFlags registers those that say which cluster to work on, and for how long. The result does the work there.
func addClusterFlags(cmd *cobra.Command) func(options, func(*installer, context.Context) error) error {
	management := cli.AddKubeFlags(cmd.Flags())
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "time limit for all of it")
	return func(opts options, work func(*installer, context.Context) error) error {
		if *timeout <= 0 {
			return cli.Usagef("--timeout must be positive, not %s", *timeout)
		}
		config, _, err := management.Load()
		if err != nil {
			return err
		}
		config.WarningHandler = rest.NewWarningWriter(cmd.ErrOrStderr(), rest.WarningWriterOptions{Deduplicate: true})
		config.Timeout = *timeout // API discovery takes no context.
		in, err := newInstaller(config, opts, cmd.OutOrStdout())
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeoutCause(cmd.Context(), *timeout, fmt.Errorf("--timeout of %s passed", *timeout))
		defer cancel()
		return work(in, ctx)
	}
}

// addOptionFlags registers the flags that install and render share. Call the result once they are parsed.
func addOptionFlags(flags *pflag.FlagSet) func() (options, error) {
	var opts options
	features := featuregates.AddFlags(flags)
	flags.StringVarP(&opts.namespace, "namespace", "n", DefaultNamespace, "namespace of the hypershift-operator")
	flags.StringVar(&opts.image, "image", "", "Holdfast's container image, for both operators (required unless --outputs crds)")
	outputs := flags.String("outputs", "all", "all, or crds for the CRDs alone")

	return func() (_ options, err error) {
		if opts.features, err = features(); err != nil {
			return options{}, err
		}
		opts.setNamed = flags.Changed("feature-set")
		if opts.crdsOnly = *outputs == "crds"; !opts.crdsOnly && *outputs != "all" {
			return options{}, fmt.Errorf("unknown --outputs %q: the valid ones are all, crds", *outputs)
		}
		if problems := validation.IsDNS1123Label(opts.namespace); len(problems) > 0 {
			return options{}, fmt.Errorf("--namespace %q: %s", opts.namespace, strings.Join(problems, "; "))
		}
		if opts.crdsOnly {
			return opts, nil
		}
		if opts.image == "" {
			return options{}, errors.New(`--image is required: "make image" builds one`)
		}
		if _, err := name.ParseReference(opts.image); err != nil {
			return options{}, fmt.Errorf("--image: %w", err)
		}
		return opts, nil
	}
}

func render(out io.Writer, opts options) error {
	m, err := newManifests(opts)
	if err != nil {
		return err
	}
	for _, object := range m.all() {
		data, err := yaml.Marshal(object)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "---\n%s", data); err != nil {
			return err
		}
	}
	return nil
}
