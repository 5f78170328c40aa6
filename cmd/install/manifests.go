package install

import (
	"errors"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hcp-holdfast/holdfast/cmd/install/assets"
	"github.com/hcp-holdfast/holdfast/internal/manifest"
)

// manifests is everything that one installation consists of.
type manifests struct {
	// served are the CRDs of the chosen feature set, and known those of any set.
	served, known []*apiextensionsv1.CustomResourceDefinition

	// These are applied in this order, so that no kind is served before the policy that guards it exists.
	policy, crds, operator []*unstructured.Unstructured
}

func newManifests(opts options) (*manifests, error) {
	served, err1 := assets.CRDs(opts.features.Set())
	known, err2 := assets.CRDs(configv1.CustomNoUpgrade)
	crds, err3 := toManifests(served)
	m := &manifests{served: served, known: known, crds: crds}
	if err := errors.Join(err1, err2, err3); err != nil || opts.crdsOnly {
		return m, err
	}
	m.policy, err1 = toManifests(policyObjects(known))
	m.operator, err2 = toManifests(operatorObjects(opts))
	return m, errors.Join(err1, err2)
}

func (m *manifests) all() []*unstructured.Unstructured {
	return slices.Concat(m.policy, m.crds, m.operator)
}

func toManifests[T runtime.Object](objects []T) ([]*unstructured.Unstructured, error) {
	out := make([]*unstructured.Unstructured, len(objects))
	for i, object := range objects {
		var err error
		if out[i], err = manifest.From(object); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func typeMeta(version schema.GroupVersion, kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: version.String(), Kind: kind}
}

func find(crds []*apiextensionsv1.CustomResourceDefinition, name string) *apiextensionsv1.CustomResourceDefinition {
	if i := slices.IndexFunc(crds, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == name }); i >= 0 {
		return crds[i]
	}
	return nil
}

// describe names an object as "Kind name" or "Kind namespace/name".
func describe(object *unstructured.Unstructured) string {
	return object.GetKind() + " " + strings.TrimPrefix(object.GetNamespace()+"/"+object.GetName(), "/")
}
