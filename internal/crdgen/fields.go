package crdgen

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Field is one node of a CRD's schema.
type Field struct {
	// Path is like "spec.tolerations[].key". The root's is empty.
	Path     string
	Schema   *apiextensionsv1.JSONSchemaProps
	Required bool
	// Element is true for a list's items and a map's values, whose paths end in "[]".
	Element bool
}

var borrowedPattern = regexp.MustCompile(`\.(conditions\[]|tolerations\[]|topologySpreadConstraints\[]|affinity|(job|recorder)Resources|resources|selector)\.`)

// Borrowed reports whether the field lies within a type that Kubernetes defines and documents.
func (f Field) Borrowed() bool {
	return borrowedPattern.MatchString(f.Path)
}

// Fields lists every node of the schema of a CRD's first version: parents before children, siblings by name.
func Fields(def *apiextensionsv1.CustomResourceDefinition) []Field {
	return appendTree(nil, Field{Schema: def.Spec.Versions[0].Schema.OpenAPIV3Schema})
}

func appendTree(fields []Field, f Field) []Field {
	fields = append(fields, f)
	if f.Schema.Items != nil {
		return appendTree(fields, Field{Path: f.Path + "[]", Schema: f.Schema.Items.Schema, Element: true})
	}
	if values := f.Schema.AdditionalProperties; values != nil && values.Schema != nil {
		return appendTree(fields, Field{Path: f.Path + "[]", Schema: values.Schema, Element: true})
	}
	for _, name := range slices.Sorted(maps.Keys(f.Schema.Properties)) {
		fields = appendTree(fields, Field{
			Path:     strings.TrimPrefix(f.Path+"."+name, "."),
			Schema:   new(f.Schema.Properties[name]),
			Required: slices.Contains(f.Schema.Required, name),
		})
	}
	return fields
}
