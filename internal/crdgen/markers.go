package crdgen

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

const (
	enableMarker   = "openshift:enable:FeatureGate"
	ruleMarker     = "openshift:validation:FeatureGateAwareXValidation"
	enumMarker     = "openshift:validation:FeatureGateAwareEnum"
	maxItemsMarker = "openshift:validation:FeatureGateAwareMaxItems"

	stockRuleMarker     = "kubebuilder:validation:XValidation"
	stockEnumMarker     = "kubebuilder:validation:Enum"
	stockMaxItemsMarker = "kubebuilder:validation:MaxItems"

	baseline = ""
)

// gated is the value of any of our markers.
type gated interface{ gates() []string }

type enable []string

type gatedRule struct {
	FeatureGate       []string
	Rule              string
	Message           string `marker:",optional"`
	MessageExpression string `marker:",optional"`
	Reason            string `marker:",optional"`
	FieldPath         string `marker:",optional"`
	OptionalOldSelf   *bool  `marker:",optional"`
}

type gatedEnum struct {
	FeatureGate []string
	Enum        []any
}

type gatedMaxItems struct {
	FeatureGate []string
	MaxItems    int
}

func (m enable) gates() []string        { return m }
func (m gatedRule) gates() []string     { return m.FeatureGate }
func (m gatedEnum) gates() []string     { return m.FeatureGate }
func (m gatedMaxItems) gates() []string { return m.FeatureGate }

var definitions = map[string]gated{
	enableMarker: enable{}, ruleMarker: gatedRule{}, enumMarker: gatedEnum{}, maxItemsMarker: gatedMaxItems{},
}

func newRegistry() (*markers.Registry, error) {
	registry := &markers.Registry{}
	errs := []error{crdmarkers.Register(registry)}
	for name, value := range definitions {
		errs = append(errs, registry.Define(name, markers.DescribesField, value), registry.Define(name, markers.DescribesType, value))
	}
	return registry, errors.Join(errs...)
}

// checkMarkers refuses what controller-tools would pass over in silence, leaving a gated field in every CRD.
func (a *API) checkMarkers(known []string) error {
	a.pkg.NeedSyntax()
	var errs []error
	written, attached := 0, 0
	for _, file := range a.pkg.Syntax {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
				if !strings.HasPrefix(strings.ToLower(text), "+openshift:") {
					continue
				}
				written++
				if a.collector.Lookup(text, markers.DescribesField) == nil {
					errs = append(errs, a.at(comment, fmt.Errorf("unknown marker %s: the valid ones are %s",
						text, strings.Join(slices.Sorted(maps.Keys(definitions)), ", "))))
				}
			}
		}
	}

	check := func(node ast.Node, values markers.MarkerValues) {
		for name := range definitions {
			attached += len(values[name])
		}
		errs = append(errs, a.at(node, checkValues(values, known)))
	}
	err := markers.EachType(a.collector, a.pkg, func(info *markers.TypeInfo) {
		check(info.RawSpec, info.Markers)
		if len(info.Markers[enableMarker]) > 0 && info.Markers.Get("kubebuilder:resource") == nil {
			errs = append(errs, a.at(info.RawSpec, fmt.Errorf("%s is not a kind: put +%s on the fields of that type", info.Name, enableMarker)))
		}
		for _, field := range info.Fields {
			check(field.RawField, field.Markers)
		}
	})
	if err != nil {
		a.pkg.AddError(err) // The loader gives each of these its position.
	}
	if err := errors.Join(append(errs, a.loaderErrors())...); err != nil {
		return err
	}
	if attached < written {
		return fmt.Errorf("%s has a +openshift: marker that is not in the comment above a field or type", a.pkg.PkgPath)
	}
	return nil
}

func checkValues(values markers.MarkerValues, known []string) error {
	for name := range definitions {
		for _, marker := range valuesOf[gated](values, name) {
			for _, gate := range marker.gates() {
				if !slices.Contains(known, gate) && (gate != baseline || name == enableMarker) {
					return fmt.Errorf("unknown feature gate %q: the valid ones are %s", gate, strings.Join(known, ", "))
				}
			}
		}
	}
	for ours, stock := range map[string]string{enumMarker: stockEnumMarker, maxItemsMarker: stockMaxItemsMarker} {
		if len(values[ours]) > 0 && len(values[stock]) > 0 {
			return fmt.Errorf(`+%s conflicts with +%s: write the baseline with featureGate=""`, stock, ours)
		}
	}
	return nil
}

func (a *API) at(node ast.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", a.positions.Position(node.Pos()), err)
}

func valuesOf[M gated](values markers.MarkerValues, name string) []M {
	var typed []M
	for _, value := range values[name] {
		if marker, ok := value.(M); ok {
			typed = append(typed, marker)
		}
	}
	return typed
}
