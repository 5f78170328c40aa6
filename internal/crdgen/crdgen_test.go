package crdgen

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

const widgetDir = "./testdata/widget"

var testGates = []string{"A", "B"}

func TestGatesShapeTheCRDs(t *testing.T) {
	api, err := Load(widgetDir, testGates)
	if err != nil {
		t.Fatal(err)
	}
	const none = `widgets columns=[Age] required=[] rules=[always baseline] enum=["Red"] maxItems=2`
	for _, tc := range []struct{ gates, want string }{
		{"", none},
		{"A", `widgets columns=[Age Either] required=[either] rules=[always withA] enum=["Red" "Green"] maxItems=3`},
		{"B", `gadgets widgets columns=[Age Either] required=[either] rules=[always baseline] enum=["Red" "Blue"] maxItems=1`},
		{"A B", `gadgets widgets columns=[Age Either] required=[either] rules=[always withA] enum=["Red" "Green" "Blue"] maxItems=3`},
		{"", none}, // Nothing carries over from one combination to the next.
	} {
		crds, err := api.CRDs(t.Context(), strings.Fields(tc.gates))
		if err != nil {
			t.Fatal(err)
		}
		if got := summarize(crds); got != tc.want {
			t.Errorf("gates %q:\n got %s\nwant %s", tc.gates, got, tc.want)
		}
	}
}

func summarize(crds []*apiextensionsv1.CustomResourceDefinition) string {
	var plurals, columns, rules, enum []string
	for _, def := range crds {
		plurals = append(plurals, def.Spec.Names.Plural)
	}
	widget := crds[len(crds)-1].Spec.Versions[0]
	for _, column := range widget.AdditionalPrinterColumns {
		columns = append(columns, column.Name)
	}
	spec := widget.Schema.OpenAPIV3Schema.Properties["spec"]
	for _, rule := range spec.XValidations {
		rules = append(rules, rule.Message)
	}
	for _, value := range spec.Properties["color"].Enum {
		enum = append(enum, string(value.Raw))
	}
	return fmt.Sprintf("%s columns=%v required=%v rules=%v enum=%v maxItems=%d",
		strings.Join(plurals, " "), columns, spec.Required, rules, enum, *spec.Properties["sizes"].MaxItems)
}

func TestMistakeInTheTypesFailsWithItsCause(t *testing.T) {
	const costly = "// +kubebuilder:validation:XValidation:rule=\"self.all(x, self.all(y, x.contains(y)))\"\nNames []string `json:\"names\"`"
	for _, tc := range []struct{ name, old, new, want string }{
		{"unknown gate on a field", "FeatureGate=A;B", "FeatureGate=A;C", `unknown feature gate "C": the valid ones are A, B`},
		{"unknown gate on a rule", "featureGate=A,rule", "featureGate=C,rule", `unknown feature gate "C"`},
		{"no gate", "FeatureGate=A;B", "FeatureGate=", "types.go:21:2: missing argument"},
		{"unknown marker", "enable:FeatureGate=A;B", "enable:FeatureGates=A;B", "unknown marker +openshift:enable:FeatureGates"},
		{"unknown argument", "maxItems=3", "max=3", `unknown argument "max"`},
		{"marker above nothing", "// EXTRA", "// +openshift:enable:FeatureGate=A", "not in the comment above a field or type"},
		{"gate on a plain type", "type Color", "// +openshift:enable:FeatureGate=A\ntype Color", "Color is not a kind"},
		{"stock and gated enum", "type Color", "// +kubebuilder:validation:Enum=Red\ntype Color", "conflicts with"},
		{"column with a typo", "`.spec.either`", "`.spec.eihter`", "there is no field .spec.eihter"},
		{"ungated rule on a gated field", "has(self.color)", "has(self.either)", "undefined field 'either'"},
		{"rule too costly", "// EXTRA", costly, "cost exceeds budget"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			api, err := Load(editedWidget(t, tc.old, tc.new), testGates)
			if err == nil {
				_, err = api.CRDs(t.Context(), nil)
			}
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want an error with %q", err, tc.want)
			}
		})
	}
}

// editedWidget copies the widget package with one change. The copy is inside the module, so that its imports resolve.
func editedWidget(t *testing.T, old, replacement string) string {
	t.Helper()
	source, err1 := os.ReadFile(filepath.Join(widgetDir, "types.go"))
	dir, err2 := os.MkdirTemp("./testdata", "edited") //nolint:usetesting // t.TempDir is outside the module.
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if err := os.WriteFile(filepath.Join(dir, "types.go"), bytes.Replace(source, []byte(old), []byte(replacement), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}
