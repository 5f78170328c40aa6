// The control-plane-operator looks after the HostedControlPlane, etcd clusters and backups of one namespace.
package main

import (
	"errors"
	"net/http"
	"time"

	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hcpetcdbackup"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hcpetcdcluster"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hostedcontrolplane"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=holdfast-control-plane-operator,verbs=get;update

// The admission policy lets only those who can read a namespace's Secrets write an HCPEtcdCluster there.
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get

var tokenDir = pflag.String(cloudtoken.Flag, cloudtoken.Dir, "directory of the ServiceAccount's tokens for the clouds")

func main() {
	operator.Program{Lease: naming.ControlPlaneOperatorLease, Cache: ownNamespace, Setup: setup}.Main()
}

func ownNamespace(namespace string) cache.Options {
	return cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}}
}

func setup(mgr ctrl.Manager, features featuregates.Selection) error {
	err := errors.Join(hostedcontrolplane.Setup(mgr), hcpetcdcluster.Setup(mgr))
	if features.Enabled(featuregates.HCPEtcdBackup) {
		err = errors.Join(err, hcpetcdbackup.Setup(mgr, cloudauth.Pod{TokenDir: *tokenDir, Client: &http.Client{Timeout: time.Minute}}))
	}
	return err
}
