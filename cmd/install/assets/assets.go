// Package assets embeds the CRDs that "make generate" writes for each feature set.
package assets

import (
	"embed"
	"fmt"
	"path"

	configv1 "github.com/openshift/api/config/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/featuregates"
)

//go:embed crds
var files embed.FS

// CRDs returns a fresh copy of a feature set's CRDs, sorted by name.
func CRDs(set configv1.FeatureSet) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	dir := path.Join("crds", featuregates.SetName(set))
	entries, err := files.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("no CRDs for feature set %q: %w", set, err)
	}
	crds := make([]*apiextensionsv1.CustomResourceDefinition, len(entries))
	for i, entry := range entries {
		data, err := files.ReadFile(path.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		if err := yaml.UnmarshalStrict(data, &crds[i]); err != nil {
			return nil, fmt.Errorf("reading %s: %w", entry.Name(), err)
		}
	}
	return crds, nil
}
