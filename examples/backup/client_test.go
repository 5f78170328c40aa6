package main

import (
	"os/exec"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	ac "github.com/hcp-holdfast/holdfast/client/applyconfiguration/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/client/clientset/fake"
)

func TestImportingTheClientCompilesNoCloudSDKEtcdOrControllerRuntime(t *testing.T) {
	const module = "github.com/hcp-holdfast/holdfast"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", module+"/api/...", module+"/client/...").Output()
	if err != nil || !strings.Contains(string(out), module+"/client/informers\n") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for pkg := range strings.FieldsSeq(string(out)) {
		for _, heavy := range []string{"github.com/aws/", "github.com/Azure/", "go.etcd.io/", "sigs.k8s.io/controller-", "google.golang.org/grpc", module + "/internal"} {
			if strings.HasPrefix(pkg, heavy) {
				t.Errorf("a downstream program would compile %s", pkg)
			}
		}
	}
}

func TestFakeClientsetAppliesAsAServerDoes(t *testing.T) {
	clusters := fake.NewClientset().HypershiftV1beta1().HostedClusters("clusters")
	apply := func(manager string, spec *ac.HostedClusterSpecApplyConfiguration) (*v1beta1.HostedCluster, error) {
		config := ac.HostedCluster("example", "clusters").WithFinalizers("example.com/" + manager).WithSpec(spec).
			WithStatus(ac.HostedClusterStatus().WithConditions(metav1ac.Condition().WithType(manager)))
		return clusters.Apply(t.Context(), config, metav1.ApplyOptions{FieldManager: manager})
	}
	if _, err := apply("first", ac.HostedClusterSpec().WithPausedUntil("true")); err != nil {
		t.Fatal(err)
	}
	if _, err := apply("second", ac.HostedClusterSpec().WithPausedUntil("false")); !apierrors.IsConflict(err) {
		t.Errorf("applying another manager's field: got %v, want a conflict", err)
	}
	merged, err := apply("second", ac.HostedClusterSpec().WithTolerations(corev1ac.Toleration().WithOperator(corev1.TolerationOpExists)))
	if err != nil {
		t.Fatal(err)
	}
	if merged.Spec.PausedUntil != "true" || len(merged.Spec.Tolerations) != 1 || len(merged.Finalizers) != 2 || len(merged.Status.Conditions) != 2 {
		t.Errorf("the two managers' fields were not merged: %+v", merged)
	}
	own, err := ac.ExtractHostedCluster(merged, "first")
	if err != nil {
		t.Fatal(err)
	}
	if own.Spec.PausedUntil == nil || own.Spec.Tolerations != nil || len(own.Finalizers) != 1 {
		t.Errorf("extracted %+v with finalizers %v, want only the first manager's fields", own.Spec, own.Finalizers)
	}
}
