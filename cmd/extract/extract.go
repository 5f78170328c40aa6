// Package extract is "holdfast extract".
package extract

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hcp-holdfast/holdfast/cmd/internal/browse"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

type options struct {
	at                   browse.Point
	selector, output     string
	all, withCRDs, lossy bool
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract --from REPO|FILE [--at POINT] [-n NAMESPACE] [RESOURCE[/NAME]]... [-l SELECTOR]",
		Short: "Print objects as they were at a point, for kubectl apply",
		Long: `Extract prints objects without what the API server sets, in an order in which they can be applied. It leaves out those
that controllers make again, unless they are asked for by name. Secrets are printed in the clear.
` + browse.Help,
		Example: `  holdfast extract --from s3://backups/etcd --identity key.txt --at 4210 -n shop | kubectl apply -f -
  holdfast extract --from snapshot.db --encryption-config encryption.yaml -n shop secret/db`,
	}
	var o options
	shared, flags := browse.AddFlags(cmd), cmd.Flags()
	flags.Var(&o.at, "at", "the point to read (default: the newest)")
	flags.StringVarP(&o.selector, "selector", "l", "", "only objects whose labels match the `SELECTOR`")
	flags.StringVarP(&o.output, "output", "o", "yaml", "yaml or json")
	flags.BoolVar(&o.all, "all", false, "leave nothing out: owned Pods, Events, finished Jobs and so on")
	flags.BoolVar(&o.withCRDs, "with-crds", false, "add the CRDs of the custom resources, as they were then")
	flags.BoolVar(&o.lossy, "lossy", false, "print an object even without fields that cannot be decoded; it is still reported")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return shared.Run(cmd, args, o.run) }
	return cmd
}

func (o *options) run(s *browse.Session) error {
	selector, err := labels.Parse(o.selector)
	switch o.output = strings.ToLower(o.output); {
	case err != nil:
		return cli.Usagef("--selector: %w", err)
	case o.output != "yaml" && o.output != "json":
		return cli.Usagef("the formats are yaml and json")
	case s.Raw && (o.selector != "" || o.withCRDs):
		return cli.Usagef("--raw knows no labels and no CRDs")
	}
	s.Also = func(ref kubestore.Ref) bool { return ref.Resource == kubestore.CRDs }
	states, err := s.States(o.at)
	if err != nil {
		return err
	}
	state := states[0]
	if s.Raw {
		return printKeys(s, state, o.output == "json")
	}
	e := &extraction{
		options: o, Session: s, state: state, selector: selector,
		leftOut: map[string]int{}, crdKeys: map[string]string{}, crds: map[string]*apiextensionsv1.CustomResourceDefinition{},
	}
	return e.print()
}

func errNothing(state keyspace.State) error {
	return fmt.Errorf("nothing matches at revision %d. \"holdfast history\" shows when something did", state.Revision)
}
