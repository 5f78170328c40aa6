// Package controlplane runs a management cluster on loopback for tests, benchmarks and the demo: a real
// kube-apiserver on a real etcd, with stand-ins for the kubelet and the controller manager.
package controlplane

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// ControlPlane is a running management cluster. Its processes end with Stop or, on Linux, with the calling program.
type ControlPlane struct {
	// Config, Client and the file at Kubeconfig act as the cluster's administrator. Client has no cache.
	Config     *rest.Config
	Client     client.WithWatch
	Kubeconfig string
	// Kubectl is the path of a kubectl of the server's version.
	Kubectl string
	// Etcd is the API server's.
	Etcd *etcdtest.Cluster
	// PodEnv is added to the environment of every pod that starts.
	PodEnv []string

	// RunOnlyIn, if set before any workload runs, is the one namespace whose Deployments do.
	RunOnlyIn string
	// CAFile holds the CA of the API server, and SigningKeyFile the key of ServiceAccount tokens.
	CAFile, SigningKeyFile string

	host    string
	flags   []string
	kubelet *kubelet
	dir     string
	stops   []func()
	stop    sync.Once
}

// New starts a control plane that ends with the test.
func New(tb testing.TB, flags ...string) *ControlPlane {
	tb.Helper()
	cp, err := Start(tb.Context(), tb.TempDir(), flags...)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(cp.Stop)
	return cp
}

// Start starts a control plane whose files and logs are under dir. ctx bounds only the start. flags are kube-apiserver's.
func Start(ctx context.Context, dir string, flags ...string) (*ControlPlane, error) {
	return StartOn(ctx, dir, loopback, flags...)
}

// StartOn is Start on another address, in a network namespace of the caller's own. Pods can reach that one.
func StartOn(ctx context.Context, dir, host string, flags ...string) (*ControlPlane, error) {
	log.SetLogger(logr.Discard()) // Left unset, controller-runtime prints a stack trace after 30 seconds.
	cp := &ControlPlane{dir: dir, host: host, flags: flags, Kubeconfig: filepath.Join(dir, "kubeconfig")}
	if err := cp.start(ctx); err != nil {
		cp.Stop()
		return nil, err
	}
	return cp, nil
}

func (cp *ControlPlane) start(ctx context.Context) (err error) {
	if err := os.MkdirAll(cp.dir, 0o700); err != nil {
		return err
	}
	if err := cp.startAPIServer(ctx); err != nil {
		return err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme), v1beta1.AddToScheme(scheme)); err != nil {
		return err
	}
	if cp.Client, err = client.NewWithWatch(cp.Config, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	return cp.writeKubeconfig(cp.Kubeconfig, cp.Config.BearerToken, "")
}

// KubectlCommand prepares a run of kubectl as the administrator.
func (cp *ControlPlane) KubectlCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, cp.Kubectl, args...)
	cmd.Env = []string{"KUBECONFIG=" + cp.Kubeconfig, "KUBECACHEDIR=" + filepath.Join(cp.dir, "kubectl-cache")}
	return cmd
}

// Stop kills every process, the last one started first.
func (cp *ControlPlane) Stop() {
	cp.stop.Do(func() {
		for _, stop := range slices.Backward(cp.stops) {
			stop()
		}
	})
}

func (cp *ControlPlane) writeKubeconfig(path, token, namespace string) error {
	const name = "holdfast"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: cp.Config.Host, CertificateAuthorityData: cp.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		CurrentContext: name,
	}, path)
}
