package kubestore

import (
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Redact hides the values of two versions of a Secret, either of which may be nil, and shows which of them differ.
// Annotations go too, since kubectl and others copy the data into them.
func Redact(before, after *unstructured.Unstructured) {
	for _, path := range [][]string{{"data"}, {"stringData"}, {"metadata", "annotations"}} {
		old, current := section(before, path...), section(after, path...)
		for key, value := range old {
			if later, there := current[key]; there && reflect.DeepEqual(value, later) {
				old[key], current[key] = hidden, hidden
			} else {
				old[key] = hidden + " (before)"
			}
		}
		for key := range current {
			if old[key] != hidden {
				current[key] = hidden + " (after)"
			}
		}
	}
}

const hidden = "***"

// section is a part of an object to change in place, or nil.
func section(object *unstructured.Unstructured, path ...string) map[string]any {
	if object == nil {
		return nil
	}
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	fields, _ := found.(map[string]any)
	return fields
}
