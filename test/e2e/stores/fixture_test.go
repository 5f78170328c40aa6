//go:build e2e

package stores

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/test/azuretest"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// publicContainer is Azurite's container under the name that it would have in the public cloud.
const publicContainer = "https://" + cloudtest.Account + ".blob.core.windows.net/" + azuretest.Container

// marker is a value in every etcd here.
const marker = "marker-4f1d0c9e7b2a46d8"

// servers is what the tests share. It starts with the first that needs it.
var servers struct {
	once sync.Once
	err  error
	dir  string

	cloud *cloudtest.Cloud
	s3    *s3test.SeaweedFS
	// kms stands in for a bucket with SSE-KMS, which SeaweedFS cannot give under an ARN.
	kms     *s3test.Fake
	azurite *azuretest.Azurite
	cp      *controlplane.ControlPlane
}

func TestMain(m *testing.M) {
	code := m.Run()
	if servers.dir != "" && servers.err == nil {
		servers.cp.Stop()
		servers.s3.Kill()
		servers.azurite.Kill()
	}
	_ = os.RemoveAll(servers.dir)
	os.Exit(code)
}

func needServers(t *testing.T) {
	t.Helper()
	servers.once.Do(func() { servers.err = startServers(context.WithoutCancel(t.Context())) })
	must(t, servers.err)
}

func startServers(ctx context.Context) (err error) {
	s := &servers
	if s.dir, err = os.MkdirTemp("", "holdfast-stores-"); err != nil {
		return err
	}
	in := func(name string) string { return filepath.Join(s.dir, name) }
	if err := errors.Join(os.Mkdir(in("s3"), 0o700), os.Mkdir(in("azurite"), 0o700)); err != nil {
		return err
	}
	if s.cloud, err = cloudtest.Start(in("cloud")); err != nil {
		return err
	}
	if s.s3, err = s3test.StartSeaweedFS(ctx, in("s3")); err != nil {
		return err
	}
	if s.kms, err = s3test.StartFake(); err != nil {
		return err
	}
	s.kms.Inject(s3test.RequireKMS)
	if s.azurite, err = azuretest.Start(ctx, in("azurite"), s.cloud); err != nil {
		return err
	}
	if s.cp, err = controlplane.Start(ctx, in("management")); err != nil {
		return err
	}
	s.cp.PodEnv = s.cloud.Env()
	return s.cp.Install(ctx, "--feature-set=TechPreviewNoUpgrade")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newName() string { return "t" + strings.ToLower(rand.Text()[:10]) }

// source is a filled etcd, and a key that its backups may be encrypted to.
type source struct {
	etcd *etcdtest.Cluster
	want etcdtest.Dump
	key  command.Key
}

func newSource(t *testing.T, size int, data etcdtest.Generator) *source {
	t.Helper()
	needServers(t)
	s := &source{etcd: etcdtest.New(t, etcdtest.Options{})}
	_, err := s.etcd.Client.Put(t.Context(), "/registry/secrets/default/marker", marker)
	must(t, errors.Join(err, s.etcd.Fill(t.Context(), size, 1, data)))
	s.want, err = s.etcd.Dump(t.Context(), 0)
	must(t, err)
	s.key, err = command.NewKey(t.TempDir())
	must(t, err)
	return s
}

// holdfast runs the CLI with credentials for both stores and the vault. Later variables take their place.
func holdfast(t *testing.T, env []string, args ...string) command.Result {
	t.Helper()
	return command.Run(command.Holdfast(t.Context(), slices.Concat(servers.s3.Env(), servers.cloud.AzureEnv(), env), args...))
}

type stored struct {
	catalog.Manifest
	URL string `json:"url"`
}

func (s *source) backUp(t *testing.T, env []string, args ...string) (backup stored) {
	t.Helper()
	// The buffers are as many as a machine of any size gets.
	result := holdfast(t, append(env, "GOMAXPROCS=16"), slices.Concat([]string{"backup", "-o", "json"}, s.etcd.ClientFlags(), args)...)
	if must(t, result.Err()); result.PeakMemory > 200<<20 {
		t.Errorf("the backup took %d MiB of memory", result.PeakMemory>>20)
	}
	must(t, json.Unmarshal([]byte(result.Stdout), &backup))
	return backup
}

// restores starts etcd on a restore, and compares every key with the source's.
func (s *source) restores(t *testing.T, env []string, args ...string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	must(t, holdfast(t, env, append([]string{"restore", "--data-dir", dir}, args...)...).Err())
	s.isIn(t, dir)
}

func (s *source) isIn(t *testing.T, dataDir string) {
	t.Helper()
	restored := etcdtest.New(t, etcdtest.From(tools.Etcd37, dataDir))
	defer restored.Stop()
	must(t, restored.Holds(t.Context(), s.want))
}

// register makes an HCPEtcdCluster for the source, in a new namespace with credentials for both stores.
func (s *source) register(t *testing.T, recipients ...string) (namespace string) {
	t.Helper()
	namespace = newName()
	cluster := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(namespace, "etcd"), Spec: objects.EtcdSpec(s.etcd.Endpoints(), recipients...)}
	for _, obj := range []client.Object{
		&corev1.Namespace{ObjectMeta: objects.Named("", namespace)}, objects.EtcdSecret(namespace, s.etcd),
		objects.S3Secret(namespace), objects.AzureSecret(namespace, "credentials", cloudtest.AzureCredentials()), cluster,
	} {
		must(t, servers.cp.Client.Create(t.Context(), obj))
	}
	t.Cleanup(func() { _ = servers.cp.Client.Delete(context.WithoutCancel(t.Context()), cluster) })
	_, err := servers.cp.AwaitCondition(t.Context(), cluster, hyperv1.Ready, metav1.ConditionTrue, "")
	must(t, err)
	return namespace
}

// request returns an HCPEtcdBackup once it has finished.
func request(t *testing.T, namespace string, storage hyperv1.HCPEtcdBackupStorage) *hyperv1.HCPEtcdBackup {
	t.Helper()
	b := objects.Backup(namespace, newName(), storage)
	must(t, servers.cp.Client.Create(t.Context(), b))
	must(t, servers.cp.AwaitObject(t.Context(), b, func() error {
		if !b.Finished() {
			return fmt.Errorf("it has not finished: %v", b.Status.Conditions)
		}
		return nil
	}))
	return b
}

func succeeds(t *testing.T, b *hyperv1.HCPEtcdBackup) hyperv1.HCPEtcdBackupStatus {
	t.Helper()
	if !b.Succeeded() {
		t.Fatalf("the backup failed: %v", b.Status.Conditions)
	}
	return b.Status
}
