//go:build e2e && linux

package pods

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

var management *node.Node

func TestMain(m *testing.M) {
	fetch := func(ctx context.Context) error {
		_, err := tools.SeaweedFS(ctx)
		return err
	}
	os.Exit(node.Main(fetch, func(n *node.Node) int {
		management = n
		if err := n.InstallImage(context.Background(), node.Image, "--feature-set=CustomNoUpgrade", "--feature-gates=HCPEtcdBackup=true,EtcdDruidMigration=true"); err != nil {
			fmt.Println(err)
			return 1
		}
		return m.Run()
	}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func full() bool { return os.Getenv("FULL") != "" }

// newNamespace enforces the restricted pod security level.
func newNamespace(t *testing.T) string {
	t.Helper()
	ns := &corev1.Namespace{
		Name: "t" + strings.ToLower(rand.Text()[:6]), Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}}
	create(t, ns)
	explainFailure(t, ns.Name)
	return ns.Name
}

// explainFailure prints the end of each log in the namespace if the test fails.
func explainFailure(t *testing.T, namespace string) {
	t.Helper()
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		for name, log := range management.Logs(namespace, "") {
			t.Logf("%s/%s:\n%s", namespace, name, log[max(0, len(log)-2000):])
		}
	})
}

func create(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, obj := range objects {
		must(t, management.Client.Create(t.Context(), obj))
		t.Cleanup(func() { _ = management.Client.Delete(context.WithoutCancel(t.Context()), obj) })
	}
}

func read[T client.Object](t *testing.T, obj T) T {
	t.Helper()
	must(t, management.Client.Get(t.Context(), client.ObjectKeyFromObject(obj), obj))
	return obj
}

func edit(t *testing.T, obj client.Object, change func()) {
	t.Helper()
	must(t, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		read(t, obj)
		change()
		return management.Client.Update(t.Context(), obj)
	}))
}

func remove(t *testing.T, obj client.Object) {
	t.Helper()
	must(t, management.Client.Delete(t.Context(), obj))
	must(t, management.AwaitGone(t.Context(), obj))
}

func await(t *testing.T, obj client.Object, check func() error) {
	t.Helper()
	must(t, management.AwaitObject(t.Context(), obj, check))
}

func eventually(t *testing.T, check func(context.Context) error) {
	t.Helper()
	must(t, controlplane.Await(t.Context(), check))
}

func awaitCondition(t *testing.T, obj client.Object, conditionType string, status metav1.ConditionStatus, reason string) string {
	t.Helper()
	condition, err := management.AwaitCondition(t.Context(), obj, conditionType, status, reason)
	must(t, err)
	return condition.Message
}

// expect is an error that shows got, unless ok.
func expect[T any](ok bool, got T) error {
	if ok {
		return nil
	}
	return fmt.Errorf("unexpected: %+v", got)
}

func podsOf(t *testing.T, namespace, component string) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	must(t, management.Client.List(t.Context(), &pods, client.InNamespace(namespace), client.MatchingLabels{"app.kubernetes.io/name": component}))
	return pods.Items
}

// wantIdle fails if an operator writes anything in the namespaces but its Lease, over two of its probes.
func wantIdle(t *testing.T, namespaces ...string) {
	t.Helper()
	time.Sleep(2 * time.Second) // The last status is on its way up.
	before, err := management.Requests()
	must(t, err)
	time.Sleep(22 * time.Second)
	after, err := management.Requests()
	must(t, err)
	for _, r := range after[len(before):] {
		for _, namespace := range namespaces {
			if r.Writes() && r.ObjectRef.Namespace == namespace && r.ObjectRef.Resource != "leases" && r.ObjectRef.Resource != "events" {
				t.Errorf("an idle cluster caused the write %+v", r)
			}
		}
	}
}

// step runs the next part of a story, and ends the story if it fails.
func step(t *testing.T, name string, run func(t *testing.T)) {
	t.Helper()
	if !t.Run(name, run) {
		t.FailNow()
	}
}
