package integration

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

// Each file of testdata/stored has objects as an API server held them under a version of the CRDs. None may ever change.
func TestStoredObjectsOpenWhole(t *testing.T) {
	cp := controlplane.New(t)
	mustInstall(t, cp, "--feature-set=CustomNoUpgrade")
	strict := client.WithFieldValidation(cp.Client, "Strict")
	paths, err := filepath.Glob("testdata/stored/*.yaml")
	must(t, errors.Join(err, differs(true, len(paths) > 0)))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			var stored unstructured.Unstructured
			must(t, yaml.Unmarshal([]byte(document), &stored))
			stored.SetNamespace(newNamespace(t, cp))
			served := stored.DeepCopy()
			must(t, strict.Create(t.Context(), served))
			if served.Object["status"] = stored.Object["status"]; stored.Object["status"] != nil {
				must(t, strict.Status().Update(t.Context(), served))
			}
			typed, err := cp.Client.Scheme().New(stored.GroupVersionKind())
			must(t, errors.Join(err, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(served.Object, typed, true)))
			for _, part := range []string{"spec", "status"} {
				// A later version may add defaults.
				if !equality.Semantic.DeepDerivative(stored.Object[part], served.Object[part]) {
					t.Errorf("%s: %s: %v", path, stored.GetKind(), differs(stored.Object[part], served.Object[part]))
				}
			}
		}
	}
}
