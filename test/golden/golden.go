// Package golden compares a test's output with a file, which "go test -update" rewrites.
package golden

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Text compares with the file of that name in testdata.
func Text(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs, and a change of a pod's template restarts it across the fleet; if that is meant, run with -update:\n%s", path, diff)
	}
}

// Objects is Text for their YAML.
func Objects(t *testing.T, name string, objects ...client.Object) {
	t.Helper()
	var documents []string
	for _, obj := range objects {
		text, err := yaml.Marshal(obj)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, string(text))
	}
	Text(t, name, strings.Join(documents, "---\n"))
}
