package crdgen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// checkColumns refuses a print column that dangles with every gate on, which is a typo.
func (a *API) checkColumns(gates []string) error {
	crds, err := a.build(gates)
	if err != nil {
		return err
	}
	for _, def := range crds {
		for _, version := range def.Spec.Versions {
			for _, column := range version.AdditionalPrinterColumns {
				if !resolves(version.Schema.OpenAPIV3Schema, column.JSONPath) {
					return fmt.Errorf("print column %q of %s: there is no field %s", column.Name, def.Spec.Names.Kind, column.JSONPath)
				}
			}
		}
	}
	return nil
}

func dropDanglingColumns(def *apiextensionsv1.CustomResourceDefinition) {
	for i := range def.Spec.Versions {
		version := &def.Spec.Versions[i]
		version.AdditionalPrinterColumns = slices.DeleteFunc(version.AdditionalPrinterColumns,
			func(c apiextensionsv1.CustomResourceColumnDefinition) bool {
				return !resolves(version.Schema.OpenAPIV3Schema, c.JSONPath)
			})
	}
}

var subscript = regexp.MustCompile(`\[[^]]*]`)

func resolves(schema *apiextensionsv1.JSONSchemaProps, jsonPath string) bool {
	for name := range strings.SplitSeq(strings.TrimPrefix(subscript.ReplaceAllString(jsonPath, ""), "."), ".") {
		if schema.Items != nil {
			schema = schema.Items.Schema
		}
		if schema.Type == "object" && len(schema.Properties) == 0 {
			return true // Metadata or a map: the schema does not list its keys.
		}
		child, ok := schema.Properties[name]
		if !ok {
			return false
		}
		schema = &child
	}
	return true
}
