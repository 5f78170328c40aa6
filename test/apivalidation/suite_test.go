// Package apivalidation runs the YAML suites in testdata on a real kube-apiserver, once for each feature set.
package apivalidation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// suite is one file of testdata/suites.
type suite struct {
	name string
	// Targets are the places where the type under test occurs. Every rule is tried in each.
	Targets []target `json:"targets"`
	// Gate, if set, must be in the feature set for the rules to hold. Without it, what they accept is refused with
	// ErrorWithoutGate.
	Gate             string `json:"gate"`
	ErrorWithoutGate string `json:"errorWithoutGate"`
	Rules            []rule `json:"rules"`
}

type target struct {
	// Base is a valid object, in testdata/base.
	Base string `json:"base"`
	// At is the path that the rules' fields are relative to. Paths under status go through the status subresource.
	At string `json:"at"`
	// InPolicy repeats the target in the backupPolicy of each kind that has one, with the spec of Base, which is an
	// HCPEtcdBackup, for the policy.
	InPolicy bool `json:"inPolicy"`
	// OnlyInPolicy leaves out the target itself.
	OnlyInPolicy bool `json:"onlyInPolicy"`

	// policyOf is the base whose spec goes at policyAt.
	policyOf, policyAt string
}

func (t target) expand() (targets []target) {
	if !t.OnlyInPolicy {
		targets = append(targets, t)
	}
	if t.InPolicy || t.OnlyInPolicy {
		for _, kind := range [][2]string{{"hostedcluster", "spec.etcd"}, {"hostedcontrolplane", "spec.etcd"}, {"hcpetcdcluster", "spec"}} {
			at := kind[1] + ".backupPolicy"
			targets = append(targets, target{Base: kind[0], At: at + strings.TrimPrefix(t.At, "spec"), policyOf: t.Base, policyAt: at})
		}
	}
	return targets
}

func loadTarget(t *testing.T, at target) *unstructured.Unstructured {
	t.Helper()
	base := loadBase(t, at.Base)
	if at.policyOf != "" {
		must(t, unstructured.SetNestedField(base.Object, loadBase(t, at.policyOf).Object["spec"], strings.Split(at.policyAt, ".")...))
	}
	return base
}

// rule sets one field of the base object to each value in turn. A null removes the field.
type rule struct {
	Name  string `json:"name"`
	Field string `json:"field"`
	// Update makes the change to a stored object, rather than before it is created.
	Update bool              `json:"update"`
	Accept []json.RawMessage `json:"accept"`
	Reject []json.RawMessage `json:"reject"`
	// Error is part of the message that each rejected value must draw.
	Error string `json:"error"`
}

// generators write the values that are too long to spell out.
var generators = template.FuncMap{
	// pad fills the * of a pattern with letters, to n characters in all.
	"pad": func(n int, pattern string) string {
		return fmt.Sprintf("%q", strings.Replace(pattern, "*", strings.Repeat("a", n-len(pattern)+1), 1))
	},
	// numbered is times for longer lists, with a number in place of #.
	"numbered": func(n int, pattern string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
		}
		return strings.Join(items, ", ")
	},
	// times joins n copies of a pattern with commas. Each copy has two other letters in place of #.
	"times": func(n int, pattern string) string {
		const letters = "acdefghjkl"
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(pattern, "#", string([]byte{letters[i/10], letters[i%10]}))
		}
		return strings.Join(items, ", ")
	},
}

func loadSuites(t *testing.T) []suite {
	t.Helper()
	paths, err := filepath.Glob("testdata/suites/*.yaml")
	must(t, err)
	suites := make([]suite, len(paths))
	for i, path := range paths {
		s := &suites[i]
		s.name = filepath.Base(path)
		tmpl, err := template.New(s.name).Funcs(generators).ParseFiles(path)
		must(t, err)
		var text bytes.Buffer
		must(t, tmpl.Execute(&text, nil))
		if err := yaml.UnmarshalStrict(text.Bytes(), s); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if len(s.Targets) == 0 || (s.Gate == "") != (s.ErrorWithoutGate == "") {
			t.Fatalf("%s needs targets, and gate and errorWithoutGate go together", path)
		}
		listed := s.Targets
		s.Targets = nil
		for _, target := range listed {
			s.Targets = append(s.Targets, target.expand()...)
		}
		for _, r := range s.Rules {
			if len(r.Accept) == 0 || len(r.Reject) == 0 || r.Error == "" {
				t.Fatalf("%s: rule %q needs accept, reject and error", path, r.Name)
			}
		}
	}
	return suites
}

func loadBase(t *testing.T, name string) *unstructured.Unstructured {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "base", name+".yaml"))
	must(t, err)
	object := &unstructured.Unstructured{}
	must(t, yaml.Unmarshal(data, object))
	return object
}

func withField(t *testing.T, object *unstructured.Unstructured, path []string, value json.RawMessage) *unstructured.Unstructured {
	t.Helper()
	object = object.DeepCopy()
	var decoded any
	must(t, utiljson.Unmarshal(value, &decoded))
	if decoded == nil {
		unstructured.RemoveNestedField(object.Object, path...)
	} else {
		must(t, unstructured.SetNestedField(object.Object, decoded, path...))
	}
	return object
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
