package kubestore

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Selection is the objects that a command line names.
type Selection struct {
	namespace string
	terms     []*term
}

// term is one resource as it was typed, with the name of one object if it has one.
type term struct {
	typed, name, group, object string
	// resources are those that it is known to stand for. settled says that it is built in, and so is no custom one.
	resources map[schema.GroupResource]bool
	settled   bool
}

var versionPattern = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`)

// Select takes kubectl's forms, RESOURCE[,RESOURCE] [NAME]... and RESOURCE/NAME..., where a bare RESOURCE may follow too.
func Select(namespace string, args []string) (*Selection, error) {
	s, names := &Selection{namespace: strings.ToLower(strings.TrimSpace(namespace))}, []string{""}
	if problems := validation.IsDNS1123Label(s.namespace); namespace != "" && len(problems) > 0 {
		return nil, fmt.Errorf("%q cannot be a namespace: %s", namespace, problems[0])
	}
	if len(args) > 1 && !strings.Contains(strings.Join(args, ""), "/") {
		args, names = args[:1], args[1:]
	}
	for _, arg := range args {
		resources, object, named := strings.Cut(strings.TrimSpace(arg), "/")
		for typed := range strings.SplitSeq(resources, ",") {
			if typed == "" || named && (object == "" || strings.Contains(object, "/")) {
				return nil, fmt.Errorf("%q is neither RESOURCE nor RESOURCE/NAME. For keys of etcd, pass --raw", arg)
			}
			for _, name := range names {
				s.terms = append(s.terms, newTerm(typed, cmp.Or(object, strings.TrimSpace(name))))
			}
		}
	}
	return s, nil
}

func newTerm(typed, object string) *term {
	t := &term{typed: typed, object: object, resources: map[schema.GroupResource]bool{}}
	t.name, t.group, _ = strings.Cut(strings.ToLower(typed), ".")
	if t.group = versionPattern.ReplaceAllString(t.group, ""); t.group == "events.k8s.io" {
		t.group = ""
	}
	var settled bool
	for _, builtin := range builtins() {
		settled = t.consider(builtin) && t.name != "all" || settled
	}
	t.settled = settled
	return t
}

func (t *term) consider(s spelling) bool {
	// As in kubectl, the start of a group will do.
	if !t.settled && strings.HasPrefix(s.resource.Group, t.group) && (slices.Contains(s.names, t.name) || slices.Contains(s.categories, t.name)) {
		t.resources[s.resource] = true
	}
	return t.resources[s.resource]
}

// NeedsCRDs reports whether any resource may be a custom one.
func (s *Selection) NeedsCRDs() bool {
	return slices.ContainsFunc(s.terms, func(t *term) bool { return !t.settled })
}

// Define takes the names of a custom resource from its CRD, and reports whether that selects more than before.
func (s *Selection) Define(crd *apiextensionsv1.CustomResourceDefinition) (widened bool) {
	names := crd.Spec.Names
	defined := spelling{
		resource: schema.GroupResource{Group: crd.Spec.Group, Resource: names.Plural},
		names:    append(names.ShortNames, names.Plural, names.Singular, strings.ToLower(names.Kind)), categories: names.Categories,
	}
	for _, t := range s.terms {
		widened = !t.resources[defined.resource] && t.consider(defined) || widened
	}
	return widened
}

// Named has a test for each object that was asked for by name.
func (s *Selection) Named() map[string]func(Ref) bool {
	named := map[string]func(Ref) bool{}
	for _, t := range s.terms {
		if t.object != "" {
			named[t.typed+"/"+t.object] = func(ref Ref) bool { return t.resources[ref.Resource] && ref.Name == t.object }
		}
	}
	return named
}

// Has reports whether an object is selected. A whole namespace includes its Namespace.
func (s *Selection) Has(ref Ref) (selected bool) {
	if len(s.terms) == 0 {
		return s.namespace == "" || ref.Namespace == s.namespace || ref == Ref{Resource: Namespaces, Name: s.namespace}
	}
	for _, t := range s.terms {
		// The plural is in the key, so it works without the CRD.
		if t.resources[ref.Resource] || t.name == ref.Resource.Resource && t.consider(spelling{resource: ref.Resource, names: []string{t.name}}) {
			selected = selected || cmp.Or(t.object, ref.Name) == ref.Name
		}
	}
	return selected && (s.namespace == "" || ref.Namespace == "" || ref.Namespace == s.namespace)
}

// Names reports whether an object's resource was asked for in particular, and whether the object itself was.
func (s *Selection) Names(ref Ref) (resource, object bool) {
	for _, t := range s.terms {
		if t.resources[ref.Resource] {
			resource, object = resource || t.name != "all", object || t.object == ref.Name
		}
	}
	return resource, object
}

// Unknown names the resources that are neither built in nor in anything read so far.
func (s *Selection) Unknown() (typed []string) {
	for _, t := range s.terms {
		if len(t.resources) == 0 {
			typed = append(typed, t.typed)
		}
	}
	return slices.Compact(typed)
}
