package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/hcp-holdfast/holdfast/internal/crdgen"
)

const referenceFile = "docs/api.md"

//go:embed reference.md.tmpl
var referenceTemplate string

type kindDoc struct {
	Names       apiextensionsv1.CustomResourceDefinitionNames
	Description string
	Gates       []string
	Fields      []fieldDoc
}

type fieldDoc struct {
	Path, Type, Description string
	Gates, Rules            []string
}

// addReference documents the CRDs with every gate on. It is read from the schemas, so it shows what a server enforces.
func (f files) addReference(ctx context.Context, api *crdgen.API, gates []string) error {
	crds, err := api.CRDs(ctx, gates)
	if err != nil {
		return err
	}
	gatesOf, err := gatesByPath(ctx, api, gates)
	if err != nil {
		return err
	}
	kinds := make([]kindDoc, len(crds))
	for i, crd := range crds {
		kind := crd.Spec.Names.Kind
		kinds[i] = kindDoc{Names: crd.Spec.Names, Description: crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Description, Gates: gatesOf[kind]}
		for _, field := range crdgen.Fields(crd) {
			if field.Path == "" || field.Element || slices.Contains([]string{"apiVersion", "kind", "metadata"}, field.Path) ||
				field.Borrowed() {
				continue
			}
			doc := fieldDoc{Path: field.Path, Type: typeName(field.Schema), Description: field.Schema.Description, Rules: rules(field.Schema)}
			if field.Required {
				doc.Rules = slices.Insert(doc.Rules, 0, "required")
			}
			if own := gatesOf[kind+field.Path]; !slices.Equal(own, kinds[i].Gates) {
				doc.Gates = own
			}
			kinds[i].Fields = append(kinds[i].Fields, doc)
		}
	}

	cell := strings.NewReplacer("\n", " ", "|", `\|`, "<", "&lt;", "*", `\*`)
	tmpl, err := template.New("").Funcs(template.FuncMap{"join": strings.Join, "cell": cell.Replace, "lower": strings.ToLower}).Parse(referenceTemplate)
	if err != nil {
		return err
	}
	var out strings.Builder
	err = tmpl.Execute(&out, kinds)
	f[referenceFile] = []byte(out.String())
	return err
}

// gatesByPath maps a kind's name followed by a field's path to the gates that control it: those that add it when
// on alone, or remove it when off alone.
func gatesByPath(ctx context.Context, api *crdgen.API, gates []string) (map[string][]string, error) {
	paths := func(enabled []string) (map[string]bool, error) {
		crds, err := api.CRDs(ctx, enabled)
		found := map[string]bool{}
		for _, crd := range crds {
			for _, field := range crdgen.Fields(crd) {
				found[crd.Spec.Names.Kind+field.Path] = true
			}
		}
		return found, err
	}
	none, err1 := paths(nil)
	all, err2 := paths(gates)
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	byPath := map[string][]string{}
	for i, gate := range gates {
		alone, err1 := paths([]string{gate})
		others, err2 := paths(slices.Concat(gates[:i], gates[i+1:]))
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		for path := range all {
			if !none[path] && (alone[path] || !others[path]) {
				byPath[path] = append(byPath[path], gate)
			}
		}
	}
	return byPath, nil
}

func typeName(s *apiextensionsv1.JSONSchemaProps) string {
	switch {
	case s.Items != nil:
		return "list of " + typeName(s.Items.Schema)
	case s.AdditionalProperties != nil:
		return "map of " + typeName(s.AdditionalProperties.Schema)
	case s.Format == "date-time":
		return "time"
	case s.XIntOrString:
		return "integer or string"
	}
	return s.Type
}

func rules(s *apiextensionsv1.JSONSchemaProps) []string {
	var out []string
	if s.Default != nil {
		out = append(out, "default "+code(*s.Default))
	}
	if len(s.Enum) > 0 {
		values := make([]string, len(s.Enum))
		for i, value := range s.Enum {
			values[i] = code(value)
		}
		out = append(out, "one of "+strings.Join(values, ", "))
	}
	out = slices.Concat(out,
		bounds(s.MinLength, s.MaxLength, "characters"), bounds(s.MinItems, s.MaxItems, "items"), bounds(s.MinProperties, s.MaxProperties, "keys"))
	if s.XListType != nil && *s.XListType == "set" {
		out = append(out, "no duplicates")
	}
	for _, rule := range s.XValidations {
		out = append(out, cmp.Or(rule.Message, rule.Rule))
	}
	if s.Items != nil {
		for _, rule := range rules(s.Items.Schema) {
			out = append(out, "each item: "+rule)
		}
	}
	return out
}

func code(value apiextensionsv1.JSON) string { return "`" + strings.Trim(string(value.Raw), `"`) + "`" }

func bounds(least, most *int64, unit string) []string {
	switch {
	case least != nil && most != nil:
		return []string{fmt.Sprintf("%d to %d %s", *least, *most, unit)}
	case least != nil:
		return []string{fmt.Sprintf("%d or more %s", *least, unit)}
	case most != nil:
		return []string{fmt.Sprintf("at most %d %s", *most, unit)}
	}
	return nil
}
