//go:build e2e

package packaging

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const chart = checkout + "/charts/holdfast"

func helm(t *testing.T) string {
	t.Helper()
	path, err := tools.Helm(t.Context())
	must(t, err)
	return path
}

// objectsIn leaves out what is Helm's affair: the namespace, and what it keeps.
func objectsIn(t *testing.T, manifests string) map[string]unstructured.Unstructured {
	t.Helper()
	objects := map[string]unstructured.Unstructured{}
	for document := range strings.SplitSeq(manifests, "\n---\n") {
		var object unstructured.Unstructured
		must(t, yaml.Unmarshal([]byte(document), &object.Object))
		if kind := object.GetKind(); kind != "" && kind != "Namespace" {
			object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{"helm.sh/resource-policy": "ignored"}))
			objects[kind+" "+object.GetName()] = object
		}
	}
	return objects
}

func TestTheChartIsWhatInstallRenders(t *testing.T) {
	for values, flags := range map[string]string{
		"featureSet=Default":              "",
		"featureSet=TechPreviewNoUpgrade": "--feature-set=TechPreviewNoUpgrade",
		"featureSet=CustomNoUpgrade":      "--feature-set=CustomNoUpgrade",
		"featureSet=CustomNoUpgrade,featureGates.HCPEtcdBackup=true,featureGates.EtcdDruidMigration=true": "--feature-set=CustomNoUpgrade --feature-gates=HCPEtcdBackup=true,EtcdDruidMigration=true",
	} {
		rendered := command.Run(command.Holdfast(t.Context(), nil, append([]string{"install", "render", "--image", controlplane.Image, "-n", "ops"}, strings.Fields(flags)...)...))
		must(t, rendered.Err())
		templated := shell{}.says(t, "", helm(t), "template", "holdfast", chart, "-n", "ops", "--set", values+",image="+controlplane.Image)
		if diff := cmp.Diff(objectsIn(t, rendered.Stdout), objectsIn(t, templated)); diff != "" {
			t.Errorf("%s: -render +chart:\n%s", values, diff)
		}
	}
	for values, want := range map[string]string{
		"featureSet=Default": "image is required", "image=a,featureSet=TechPreview": "not valid", "image=a,featureGates.HCPEtcdBackup=true": "not valid",
		"image=a,featureSet=CustomNoUpgrade,featureGates.Backup=true": "one of HCPEtcdBackup",
	} {
		if run := (shell{}).try(t, helm(t), "template", "holdfast", chart, "--set", values); run.Code == 0 || !strings.Contains(run.Stderr, want) {
			t.Errorf("%s should be refused with %q: %s", values, want, run.Stderr)
		}
	}
}

func TestHelmInstallsAndNeverDropsWhatIsStored(t *testing.T) {
	cp, home := controlplane.New(t), t.TempDir()
	must(t, cp.RunWorkloads(t.Context()))
	s := shell{env: []string{"KUBECONFIG=" + cp.Kubeconfig, "KUBECACHEDIR=" + home, "HELM_CACHE_HOME=" + home}}
	upgrade := []string{helm(t), "upgrade", "--install", "holdfast", chart, "-n", install.DefaultNamespace, "--create-namespace", "--set", "image=" + controlplane.Image}
	s.says(t, "deployed", upgrade...)
	s.says(t, "deployed", append(upgrade, "--set", "featureSet=TechPreviewNoUpgrade")...)
	_, err := cp.Process(t.Context(), install.DefaultNamespace, install.OperatorName)
	must(t, err)
	if run := s.try(t, upgrade...); !strings.Contains(run.Stderr, "may not hold what is stored") {
		t.Errorf("a narrower set gave %+v", run)
	}
	s.says(t, "uninstalled", helm(t), "uninstall", "holdfast", "-n", install.DefaultNamespace)
	s.says(t, "hostedclustergroups", cp.Kubectl, "get", "crd")
	s.says(t, "holdfast-spec-writers", cp.Kubectl, "get", "validatingadmissionpolicybindings")
}
