package etcdaccess

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// ErrSeveral marks a request that does not say which of a namespace's clusters it is for.
var ErrSeveral = errors.New("several HCPEtcdClusters")

// Named finds the cluster that a request's etcdClusterName stands for.
func Named(clusters []v1beta1.HCPEtcdCluster, namespace, name string) (*v1beta1.HCPEtcdCluster, error) {
	names := make([]string, len(clusters))
	for i, cluster := range clusters {
		if names[i] = cluster.Name; cluster.Name == name || name == "" && len(clusters) == 1 {
			return &clusters[i], nil
		}
	}
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("namespace %s has no HCPEtcdCluster", namespace)
	case name == "":
		return nil, fmt.Errorf("namespace %s has %w: set spec.etcdClusterName to one of %s", namespace, ErrSeveral, strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("namespace %s has no HCPEtcdCluster %q, only %s", namespace, name, strings.Join(names, ", "))
}
