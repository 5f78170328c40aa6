// Package operator is what both operators' programs and controllers have in common.
package operator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

// ProbePort is where an operator serves /healthz and /readyz.
const ProbePort = 8081

// shutdownTimeout leaves time to release the Lease within a pod's default 30 seconds of grace.
const shutdownTimeout = 20 * time.Second

// Program describes an operator. It runs in the namespace $POD_NAMESPACE, as the pod $POD_NAME.
type Program struct {
	// Lease is the name of the Lease by which it leads.
	Lease string
	// Cache says what it watches, given its own namespace.
	Cache func(namespace string) cache.Options
	// Uncached are the kinds that it reads from the API server each time.
	Uncached []client.Object
	// Setup adds its controllers.
	Setup func(ctrl.Manager, featuregates.Selection) error
}

// Main parses the command line and runs the operator until it is told to stop, or loses its Lease.
func (p Program) Main() {
	selection := featuregates.AddFlags(pflag.CommandLine)
	probes := pflag.String("health-probe-bind-address", fmt.Sprintf(":%d", ProbePort), "where to serve /healthz and /readyz")
	metrics := pflag.String(podspec.MetricsFlag, "0", "where to serve /metrics, with TLS, to tokens that may get that URL; 0 serves none")
	pflag.Parse()

	log := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil))
	ctrl.SetLogger(log)
	klog.SetLogger(log)

	features, err := selection()
	if err == nil {
		err = p.run(ctrl.SetupSignalHandler(), features, *probes, *metrics)
	}
	if err != nil {
		log.Error(err, "Exiting")
		os.Exit(1)
	}
}

func (p Program) run(ctx context.Context, features featuregates.Selection, probes, metrics string) error {
	mgr, err := p.newManager(probes, metrics)
	if err != nil {
		return err
	}
	synced := func(request *http.Request) error {
		if !mgr.GetCache().WaitForCacheSync(request.Context()) {
			return errors.New("the caches are not filled")
		}
		return nil
	}
	if err := errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("caches", synced), p.Setup(mgr, features)); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func (p Program) newManager(probes, metrics string) (ctrl.Manager, error) {
	namespace := os.Getenv("POD_NAMESPACE")
	if namespace == "" {
		return nil, errors.New("set POD_NAMESPACE to the namespace that the operator runs in")
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return nil, err
	}
	lock, err := newLock(config, namespace, p.Lease)
	if err != nil {
		return nil, err
	}
	metricsServer, err := metricsOptions(metrics)
	if err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1beta1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	watched := p.Cache(namespace)
	watched.DefaultTransform = cache.TransformStripManagedFields()
	return ctrl.NewManager(config, ctrl.Options{
		Scheme:                  scheme,
		Cache:                   watched,
		Client:                  client.Options{Cache: &client.CacheOptions{DisableFor: p.Uncached}},
		Metrics:                 metricsServer,
		HealthProbeBindAddress:  probes,
		GracefulShutdownTimeout: new(shutdownTimeout),

		LeaderElection:                      true,
		LeaderElectionID:                    p.Lease,
		LeaderElectionResourceLockInterface: lock,
		LeaderElectionReleaseOnCancel:       true,
		LeaseDuration:                       new(leaseDuration),
		RenewDeadline:                       new(renewDeadline),
		RetryPeriod:                         new(retryPeriod),
	})
}
