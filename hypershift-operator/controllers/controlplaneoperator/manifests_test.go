package controlplaneoperator

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/test/golden"
)

// The Role has no golden file here: its rules are internal/rbac/control-plane-operator.yaml.
func TestManifestsMatchTheirGoldenFiles(t *testing.T) {
	features, err := featuregates.Select("TechPreviewNoUpgrade", "")
	if err != nil {
		t.Fatal(err)
	}
	plain := manifests{namespace: "clusters-a", image: "example.com/holdfast:v1", features: features}
	placed := plain
	placed.spec = v1beta1.HostedClusterSpec{
		ControllerAvailabilityPolicy: v1beta1.HighlyAvailable,
		PullSecret:                   v1beta1.SecretReference{Name: "pull"},
		NodeSelector:                 map[string]string{"role": "control-plane"},
		Tolerations:                  []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}},
	}
	for file, obj := range map[string]client.Object{
		"serviceaccount.yaml":              plain.serviceAccount(),
		"rolebinding.yaml":                 plain.roleBinding(),
		"deployment.yaml":                  plain.deployment(),
		"deployment-highly-available.yaml": placed.deployment(),
	} {
		golden.Objects(t, file, obj)
	}
}
