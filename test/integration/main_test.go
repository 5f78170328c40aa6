// Package integration tests the operators' real binaries, under their shipped RBAC, on a real kube-apiserver.
package integration

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

var shared struct {
	once  sync.Once
	dir   string
	cp    *controlplane.ControlPlane
	cloud *cloudtest.Cloud
	err   error
}

func TestMain(m *testing.M) {
	code := m.Run()
	if shared.cp != nil {
		shared.cp.Stop()
	}
	if code == 0 {
		_ = os.RemoveAll(shared.dir)
	} else if shared.dir != "" {
		fmt.Println("The shared control plane's logs are in", shared.dir)
	}
	os.Exit(code)
}

// techPreview returns the control plane that tests share, with TechPreviewNoUpgrade installed. A test keeps to
// namespaces of its own there.
func techPreview(t *testing.T) *controlplane.ControlPlane {
	t.Helper()
	shared.once.Do(func() { shared.err = startShared(context.WithoutCancel(t.Context())) })
	must(t, shared.err)
	return shared.cp
}

func startShared(ctx context.Context) (err error) {
	if shared.dir, err = os.MkdirTemp("", "holdfast-integration-"); err != nil {
		return err
	}
	if shared.cp, err = controlplane.Start(ctx, shared.dir); err != nil {
		return err
	}
	if shared.cloud, err = cloudtest.Start(filepath.Join(shared.dir, "cloud")); err != nil {
		return err
	}
	shared.cp.PodEnv = shared.cloud.Env()
	return shared.cp.Install(ctx, "--feature-set=TechPreviewNoUpgrade")
}

// newNamespace makes a namespace with a new name.
func newNamespace(t *testing.T, cp *controlplane.ControlPlane) string {
	t.Helper()
	name := "t" + strings.ToLower(rand.Text()[:8])
	create(t, cp, &corev1.Namespace{Name: name})
	return name
}

// create creates objects, and deletes them when the test ends, so that no operator is left running for them.
func create(t *testing.T, cp *controlplane.ControlPlane, objects ...client.Object) {
	t.Helper()
	for _, obj := range objects {
		must(t, cp.Client.Create(t.Context(), obj))
		t.Cleanup(func() { _ = cp.Client.Delete(context.WithoutCancel(t.Context()), obj) })
	}
}

// awaitCondition reads obj until its condition has that status and reason (any, if empty), and returns the message.
func awaitCondition(t *testing.T, cp *controlplane.ControlPlane, obj client.Object, conditionType string, status metav1.ConditionStatus, reason string) string {
	t.Helper()
	condition, err := cp.AwaitCondition(t.Context(), obj, conditionType, status, reason)
	must(t, err)
	return condition.Message
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
