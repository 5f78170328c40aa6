// Package kubeconfig is "holdfast kubeconfig".
package kubeconfig

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	hypershift "github.com/hcp-holdfast/holdfast/client/clientset/typed/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
)

// NewCommand returns "kubeconfig".
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "kubeconfig [NAME]",
		Short:   "Print the administrator's kubeconfig of a HostedCluster",
		Long:    "Kubeconfig prints the credentials of a hosted cluster's administrator. NAME may be left out if the namespace has one HostedCluster.",
		Example: "  holdfast kubeconfig -n clusters example > example.kubeconfig",
		Args:    cobra.MaximumNArgs(1),
	}
	management := cli.AddKubeFlags(cmd.Flags())
	namespace := cmd.Flags().StringP("namespace", "n", "", "namespace of the HostedCluster (default the context's)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, fallback, err := management.Load()
		if err != nil {
			return err
		}
		config.Timeout = time.Minute
		clusters, err := hypershift.NewForConfig(config)
		if err != nil {
			return err
		}
		core, err := corev1client.NewForConfig(config)
		if err != nil {
			return err
		}
		hc, err := choose(cmd.Context(), clusters, cmp.Or(*namespace, fallback), args)
		if err != nil {
			return err
		}
		if hc.Status.Kubeconfig.Name == "" {
			available := cmp.Or(meta.FindStatusCondition(hc.Status.Conditions, v1beta1.Available), &metav1.Condition{Message: "no operator has looked at it"})
			return fmt.Errorf("HostedCluster %s/%s has no kubeconfig yet: %s", hc.Namespace, hc.Name, available.Message)
		}
		secret, err := core.Secrets(hc.Namespace).Get(cmd.Context(), hc.Status.Kubeconfig.Name, metav1.GetOptions{})
		if err == nil {
			_, err = cmd.OutOrStdout().Write(secret.Data[v1beta1.KubeconfigKey])
		}
		return err
	}
	return cmd
}

func choose(ctx context.Context, from hypershift.HostedClustersGetter, namespace string, args []string) (*v1beta1.HostedCluster, error) {
	if len(args) > 0 {
		hc, err := from.HostedClusters(namespace).Get(ctx, args[0], metav1.GetOptions{})
		if err != nil {
			return nil, fmt.Errorf("in namespace %s: %w", namespace, err)
		}
		return hc, nil
	}
	list, err := from.HostedClusters(namespace).List(ctx, metav1.ListOptions{})
	switch {
	case err != nil:
		return nil, err
	case len(list.Items) == 0:
		return nil, fmt.Errorf("namespace %s has no HostedCluster", namespace)
	case len(list.Items) == 1:
		return &list.Items[0], nil
	}
	var names []string
	for _, hc := range list.Items {
		names = append(names, hc.Name)
	}
	return nil, cli.Usagef("namespace %s has several HostedClusters: name one of %s", namespace, strings.Join(names, ", "))
}
