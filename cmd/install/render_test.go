package install

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/test/golden"
)

func execute(t *testing.T, args string) (string, error) {
	t.Helper()
	var out strings.Builder
	cmd := NewCommand()
	cmd.SilenceUsage = true
	cmd.SetArgs(strings.Fields(args))
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

// documents renders, and splits the output.
func documents(t *testing.T, args string) []string {
	t.Helper()
	out, err := execute(t, "render "+args)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split("\n"+out, "\n---\n")[1:]
}

func TestRenderMatchesGoldenFiles(t *testing.T) {
	for name, args := range map[string]string{
		"default": "--image example.com/holdfast:v1",
		"custom":  "--image example.com/holdfast:v1 --namespace ops --feature-set CustomNoUpgrade --feature-gates HCPEtcdBackup=true",
		"crds":    "--outputs crds --feature-set TechPreviewNoUpgrade",
	} {
		t.Run(name, func(t *testing.T) {
			docs := documents(t, args)
			for i, doc := range docs {
				if strings.Contains(doc, "\nkind: CustomResourceDefinition\n") {
					docs[i], _, _ = strings.Cut(doc, "\nspec:\n") // The schemas are in assets.
				}
			}
			golden.Text(t, name+".yaml", strings.TrimSpace(strings.Join(docs, "\n---\n"))+"\n")
		})
	}
}

func TestEveryObjectFitsInKubectlsLastAppliedAnnotation(t *testing.T) {
	for _, set := range featuregates.Sets {
		for _, doc := range documents(t, "--image holdfast --feature-set "+featuregates.SetName(set)) {
			data, err := yaml.YAMLToJSON([]byte(doc))
			if err != nil || len(data) > validation.TotalAnnotationSizeLimitB-1024 {
				t.Errorf("%d bytes, error %v: %.300s", len(data), err, doc)
			}
		}
	}
}

func TestBadFlagIsNamedAndNothingIsPrinted(t *testing.T) {
	missing := "--kubeconfig " + filepath.Join(t.TempDir(), "missing")
	for _, tc := range []struct{ args, want string }{
		{"render", "--image is required"},
		{"render --image https://example.com/holdfast", "--image: "},
		{"render --image $(POD_NAMESPACE)", "--image: "},
		{"render --image holdfast --namespace Ops", `--namespace "Ops"`},
		{"render --image holdfast --outputs rbac", "the valid ones are all, crds"},
		{"render --image holdfast --feature-set Tech", "the valid ones are Default, TechPreviewNoUpgrade, CustomNoUpgrade"},
		{"rendr --image holdfast " + missing, `unknown command "rendr"`},
		{"--image holdfast --timeout 0s " + missing, "--timeout must be positive"},
		{"--image holdfast " + missing, "loading the kubeconfig"},
	} {
		if out, err := execute(t, tc.args); err == nil || !strings.Contains(err.Error(), tc.want) || out != "" {
			t.Errorf("%s: got %v and output %.100q, want an error with %q", tc.args, err, out, tc.want)
		}
	}
}
