// The control-plane-operator looks after the HostedControlPlane, etcd clusters and backups of one namespace.
package main

import (
	"errors"
	"net/http"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/sync/semaphore"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/backuppolicy"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hcpetcdbackup"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hcpetcdcluster"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hcpetcdrestore"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/hostedcontrolplane"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/controllers/migration"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recorders"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/metrics"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=holdfast-control-plane-operator,verbs=get;update

// The admission policy lets only those who can read a namespace's Secrets write an HCPEtcdCluster there.
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get

var (
	image    = pflag.String("image", os.Getenv("HOLDFAST_IMAGE"), "the image that holds holdfast and etcd-launcher")
	migrate  = pflag.Bool("migrate", false, "take over the namespace's Etcds of etcd-druid that ask for it")
	tokenDir = pflag.String(cloudtoken.Flag, cloudtoken.Dir, "directory of the ServiceAccount's tokens for the clouds")
)

func main() {
	debug.SetGCPercent(backup.GCPercent)
	operator.Program{Lease: naming.ControlPlaneOperatorLease, Cache: ownNamespace, Setup: setup}.Main()
}

// ownNamespace leaves out what others keep in a namespace that they share with an HCPEtcdCluster.
func ownNamespace(namespace string) cache.Options {
	options := cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}, ByObject: map[client.Object]cache.ByObject{}}
	for _, kind := range []client.Object{
		&corev1.Secret{}, &corev1.ConfigMap{}, &corev1.Service{}, &appsv1.StatefulSet{}, &appsv1.Deployment{},
		&policyv1.PodDisruptionBudget{}, &networkingv1.NetworkPolicy{}, &batchv1.Job{},
	} {
		options.ByObject[kind] = cache.ByObject{Label: apply.Managed.AsSelector()}
	}
	// The pods of a cluster that came from etcd-druid keep its label, which their StatefulSet selects by.
	pods, err := labels.Parse("app.kubernetes.io/managed-by in (holdfast, etcd-druid)")
	utilruntime.Must(err)
	options.ByObject[&corev1.Pod{}] = cache.ByObject{Label: pods}
	return options
}

func setup(mgr ctrl.Manager, features featuregates.Selection) error {
	if *image == "" {
		return errors.New("set HOLDFAST_IMAGE, or --image")
	}
	// A defragmentation waits for any snapshot with its member frozen, so the two take turns.
	turn := semaphore.NewWeighted(1)
	backups := features.Enabled(featuregates.HCPEtcdBackup)
	pod := cloudauth.Pod{TokenDir: *tokenDir, Client: &http.Client{Timeout: time.Minute}}
	err := errors.Join(hostedcontrolplane.Setup(mgr), hcpetcdcluster.Setup(mgr, hcpetcdcluster.Options{LauncherImage: *image, Turn: turn, Backups: backups, Pod: pod}))
	if backups {
		options := backuppolicy.Options{Image: *image, Pod: pod, Recorders: &recorders.Running{}}
		err = errors.Join(err, hcpetcdbackup.Setup(mgr, options.Pod, turn, options.Recorders), backuppolicy.Setup(mgr, options), hcpetcdrestore.Setup(mgr),
			ctrlmetrics.Registry.Register(metrics.Recorders(options.Recorders.States)))
	}
	if *migrate && features.Enabled(featuregates.EtcdDruidMigration) {
		err = errors.Join(err, migration.Setup(mgr, os.Getenv("POD_NAMESPACE"), pod))
	}
	return err
}
