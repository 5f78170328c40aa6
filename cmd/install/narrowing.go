package install

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/internal/manifest"
)

const pageSize = 500

// checkSetIsMeant keeps an upgrade that forgets the flag from turning backups off.
func (in *installer) checkSetIsMeant(_ context.Context, p *plan) error {
	for _, crd := range p.installed {
		if set := crd.Annotations[manifest.FeatureSetAnnotation]; !in.setNamed && set != in.setName() {
			return fmt.Errorf("feature set %s is installed: pass --feature-set %[1]s to keep it, or --feature-set %s to narrow it", set, in.setName())
		}
	}
	return nil
}

// checkStoredObjects refuses CRDs that cannot hold what the cluster stores. The API server would take them, hide
// the fields they lack at once, and drop those for good at each object's next write.
func (in *installer) checkStoredObjects(ctx context.Context, p *plan) error {
	var all []string
	for _, current := range p.installed {
		losses, err := in.losses(ctx, current, find(p.served, current.Name))
		if err != nil {
			return err
		}
		all = append(all, losses...)
	}
	return in.refuseLosses(all)
}

func (in *installer) refuseLosses(losses []string) error {
	if len(losses) == 0 {
		return nil
	}
	return fmt.Errorf("feature set %s cannot hold what the cluster stores:\n  %s\n"+
		"Remove these objects and fields first, or use --feature-set CustomNoUpgrade, which keeps them even with their gates off",
		in.setName(), strings.Join(losses, "\n  "))
}

// losses describes each stored object that would suffer if next replaced current. A nil next removes the kind.
func (in *installer) losses(ctx context.Context, current, next *apiextensionsv1.CustomResourceDefinition) ([]string, error) {
	if !apihelpers.IsCRDConditionTrue(current, apiextensionsv1.Established) {
		return nil, nil // It has never been served, so it has no objects.
	}
	if next != nil && equality.Semantic.DeepEqual(current.Spec.Versions, next.Spec.Versions) {
		return nil, nil
	}
	version, err := apihelpers.GetCRDStorageVersion(current)
	if err != nil {
		return nil, err
	}
	objects, err := in.list(ctx, schema.GroupVersionKind{Group: current.Spec.Group, Version: version, Kind: current.Spec.Names.ListKind})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", current.Name, err)
	}
	var losses []string
	if next == nil {
		for i := range objects {
			losses = append(losses, describe(&objects[i])+": the kind would be removed")
		}
		return losses, nil
	}
	structural, err := structuralSchema(next, version)
	if err != nil {
		return nil, err
	}
	for i := range objects {
		pruned := pruning.PruneWithOptions(objects[i].Object, structural, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
		if len(pruned) > 0 {
			losses = append(losses, describe(&objects[i])+": would lose "+strings.Join(pruned, ", "))
		}
	}
	return losses, nil
}

func (in *installer) list(ctx context.Context, kind schema.GroupVersionKind) ([]unstructured.Unstructured, error) {
	var objects []unstructured.Unstructured
	for token := ""; ; {
		var page unstructured.UnstructuredList
		page.SetGroupVersionKind(kind)
		if err := in.client.List(ctx, &page, client.Limit(pageSize), client.Continue(token)); err != nil {
			return nil, err
		}
		objects = append(objects, page.Items...)
		if token = page.GetContinue(); token == "" {
			return objects, nil
		}
	}
}

func structuralSchema(crd *apiextensionsv1.CustomResourceDefinition, version string) (*structuralschema.Structural, error) {
	validation, err := apihelpers.GetSchemaForVersion(crd, version)
	if err != nil {
		return nil, err
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(validation.OpenAPIV3Schema, &internal, nil); err != nil {
		return nil, err
	}
	return structuralschema.NewStructural(&internal)
}
