package crdgen

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// defaultScale makes 1 the default of the field behind a scale subresource, which cannot be read while that is unset.
// A marker would also reach the other kinds that share the field's type.
func defaultScale(def *apiextensionsv1.CustomResourceDefinition) {
	for i := range def.Spec.Versions {
		if version := &def.Spec.Versions[i]; version.Subresources != nil && version.Subresources.Scale != nil {
			version.Schema.OpenAPIV3Schema = withDefault(version.Schema.OpenAPIV3Schema.DeepCopy(), strings.Split(version.Subresources.Scale.SpecReplicasPath, ".")[1:])
		}
	}
}

func withDefault(schema *apiextensionsv1.JSONSchemaProps, path []string) *apiextensionsv1.JSONSchemaProps {
	if len(path) == 0 {
		schema.Default = &apiextensionsv1.JSON{Raw: []byte("1")}
	} else if child, ok := schema.Properties[path[0]]; ok {
		schema.Properties[path[0]] = *withDefault(&child, path[1:])
	}
	return schema
}
