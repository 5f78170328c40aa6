// Package crdgen generates CRDs from Go types for any combination of feature gates. It adds these markers to those
// of controller-tools:
//
//	+openshift:enable:FeatureGate=A;B
//	+openshift:validation:FeatureGateAwareXValidation:featureGate=A,rule="...",message="..."
//	+openshift:validation:FeatureGateAwareEnum:featureGate=A,enum=X;Y
//	+openshift:validation:FeatureGateAwareMaxItems:featureGate=A,maxItems=3
//
// A marker is active when any of its gates is on. The first keeps a field or a kind only while it is active. Of the
// others, every active rule applies, active enums are joined, and the largest active maxItems wins. One with
// featureGate="" is the baseline: it applies when no marker of the same name on that field or type is active.
package crdgen

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// API is a package of annotated types.
type API struct {
	pkg       *loader.Package
	positions *token.FileSet
	collector *markers.Collector
	checker   *loader.TypeChecker
}

// Load reads the Go package in dir, whose markers may name the given gates and no others.
func Load(dir string, gates []string) (*API, error) {
	positions := token.NewFileSet()
	roots, err := loader.LoadRootsWithConfig(&packages.Config{Fset: positions}, dir)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", dir, err)
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s must be one Go package, not %d", dir, len(roots))
	}
	registry, err := newRegistry()
	if err != nil {
		return nil, err
	}
	api := &API{
		pkg:       roots[0],
		positions: positions,
		collector: &markers.Collector{Registry: registry},
		checker:   &loader.TypeChecker{NodeFilters: []loader.NodeFilter{crd.Generator{}.CheckFilter()}},
	}
	if err := api.checkMarkers(gates); err != nil {
		return nil, err
	}
	if err := api.checkColumns(gates); err != nil {
		return nil, err
	}
	return api, nil
}

// CRDs returns the CRDs, sorted by name, with the given gates on and all others off. It fails on any that an API
// server would refuse.
func (a *API) CRDs(ctx context.Context, enabled []string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	crds, err := a.build(enabled)
	if err != nil {
		return nil, err
	}
	for _, def := range crds {
		dropDanglingColumns(def)
		defaultScale(def)
		if err := validate(ctx, def); err != nil {
			return nil, fmt.Errorf("with gates %v, an API server would refuse %s: %w", enabled, def.Name, err)
		}
	}
	return crds, nil
}

func (a *API) build(enabled []string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	parser := &crd.Parser{Collector: a.collector, Checker: a.checker}
	crd.AddKnownTypes(parser)
	parser.NeedPackage(a.pkg)
	metav1 := crd.FindMetav1([]*loader.Package{a.pkg})
	if metav1 == nil {
		return nil, fmt.Errorf("%s defines no kind", a.pkg.PkgPath)
	}
	for ident, info := range parser.Types {
		if ident.Package == a.pkg {
			resolveType(info, enabled)
		}
	}

	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, kind := range crd.FindKubeKinds(parser, metav1) {
		if info := parser.LookupType(a.pkg, kind.Kind); info == nil || !present(info.Markers, enabled) {
			continue
		}
		parser.NeedCRDFor(kind, nil)
		def := parser.CustomResourceDefinitions[kind]
		crd.FixTopLevelMetadata(def)
		crds = append(crds, &def)
	}
	slices.SortFunc(crds, func(x, y *apiextensionsv1.CustomResourceDefinition) int { return strings.Compare(x.Name, y.Name) })
	return crds, a.loaderErrors()
}

// loaderErrors gathers what controller-tools has recorded on the packages. It type-checks them only in part, so
// type errors are expected.
func (a *API) loaderErrors() error {
	var errs []error
	packages.Visit([]*packages.Package{a.pkg.Package}, nil, func(pkg *packages.Package) {
		for _, err := range pkg.Errors {
			if err.Kind != packages.TypeError {
				errs = append(errs, err)
			}
		}
	})
	return errors.Join(errs...)
}

// validate runs the API server's own checks, which include compiling each CEL rule and estimating its cost.
func validate(ctx context.Context, def *apiextensionsv1.CustomResourceDefinition) error {
	def = def.DeepCopy()
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(def)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(def, &internal, nil); err != nil {
		return err
	}
	return validation.ValidateCustomResourceDefinition(ctx, &internal).ToAggregate()
}
