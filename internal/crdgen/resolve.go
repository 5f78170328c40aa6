package crdgen

import (
	"maps"
	"slices"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// resolveType rewrites a type into one that has only stock markers and only the fields that the gates allow.
func resolveType(info *markers.TypeInfo, enabled []string) {
	info.Markers = resolve(info.Markers, enabled)
	info.Fields = slices.DeleteFunc(info.Fields, func(f markers.FieldInfo) bool { return !present(f.Markers, enabled) })
	for i := range info.Fields {
		info.Fields[i].Markers = resolve(info.Fields[i].Markers, enabled)
	}
}

func present(values markers.MarkerValues, enabled []string) bool {
	return len(values[enableMarker]) == 0 || len(active[enable](values, enableMarker, enabled)) > 0
}

// resolve works on a copy, since the collector hands the same values to every parser.
func resolve(values markers.MarkerValues, enabled []string) markers.MarkerValues {
	values = maps.Clone(values)
	for _, m := range active[gatedRule](values, ruleMarker, enabled) {
		values[stockRuleMarker] = append(slices.Clip(values[stockRuleMarker]), crdmarkers.XValidation{
			Rule: m.Rule, Message: m.Message, MessageExpression: m.MessageExpression,
			Reason: m.Reason, FieldPath: m.FieldPath, OptionalOldSelf: m.OptionalOldSelf,
		})
	}
	var enum crdmarkers.Enum
	for _, m := range active[gatedEnum](values, enumMarker, enabled) {
		for _, value := range m.Enum {
			if !slices.Contains(enum, value) {
				enum = append(enum, value)
			}
		}
		values[stockEnumMarker] = []any{enum}
	}
	maxItems := 0
	for _, m := range active[gatedMaxItems](values, maxItemsMarker, enabled) {
		maxItems = max(maxItems, m.MaxItems)
		values[stockMaxItemsMarker] = []any{crdmarkers.MaxItems(maxItems)}
	}
	return values
}

// active returns the markers of that name that have a gate on or, failing any, the baseline ones.
func active[M gated](values markers.MarkerValues, name string, enabled []string) []M {
	var on, fallback []M
	for _, marker := range valuesOf[M](values, name) {
		if slices.ContainsFunc(marker.gates(), func(gate string) bool { return slices.Contains(enabled, gate) }) {
			on = append(on, marker)
		} else if slices.Contains(marker.gates(), baseline) {
			fallback = append(fallback, marker)
		}
	}
	if len(on) == 0 {
		return fallback
	}
	return on
}
