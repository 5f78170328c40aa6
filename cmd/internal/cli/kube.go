package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// KubeFlags choose a management cluster, as kubectl's do.
type KubeFlags struct {
	loader clientcmd.ClientConfig
}

// AddKubeFlags registers --kubeconfig and --context.
func AddKubeFlags(flags *pflag.FlagSet) KubeFlags {
	rules, overrides := clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{}
	flags.StringVar(&rules.ExplicitPath, "kubeconfig", "", "kubeconfig file (default $KUBECONFIG, then ~/.kube/config)")
	flags.StringVar(&overrides.CurrentContext, "context", "", "kubeconfig context (default the current one)")
	return KubeFlags{clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)}
}

// Load returns the way to the cluster, and the context's namespace.
func (f KubeFlags) Load() (config *rest.Config, namespace string, err error) {
	if config, err = f.loader.ClientConfig(); err == nil {
		config.QPS = -1
		namespace, _, err = f.loader.Namespace()
	}
	if clientcmd.IsEmptyConfig(err) {
		// client-go's own advice is KUBERNETES_MASTER, which is not read here.
		err = errors.New("there is none, or its context names no cluster that it has. Set --kubeconfig or KUBECONFIG, and --context")
	}
	if err != nil {
		return nil, "", fmt.Errorf("loading the kubeconfig: %w", err)
	}
	return config, namespace, nil
}
