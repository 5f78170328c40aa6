package main

import (
	"fmt"
	"path/filepath"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/manifest"
)

// profileAnnotations maps each OpenShift cluster profile to the annotation that selects it.
var profileAnnotations = map[string]string{
	"Hypershift":    "include.release.openshift.io/ibm-cloud-managed",
	"SelfManagedHA": "include.release.openshift.io/self-managed-high-availability",
}

// addFeatureGates describes a fixed feature set in OpenShift's FeatureGate format, once for each cluster profile.
func (f files) addFeatureGates(sel featuregates.Selection) error {
	details := configv1.FeatureGateDetails{Enabled: []configv1.FeatureGateAttributes{}, Disabled: []configv1.FeatureGateAttributes{}}
	for _, gate := range featuregates.Gates {
		list := &details.Disabled
		if sel.Enabled(gate.Name) {
			list = &details.Enabled
		}
		*list = append(*list, configv1.FeatureGateAttributes{Name: configv1.FeatureGateName(gate.Name)})
	}
	set := featuregates.SetName(sel.Set())
	for profile, annotation := range profileAnnotations {
		err := f.addYAML(filepath.Join(gateDir, fmt.Sprintf("featureGate-%s-%s.yaml", profile, set)), &configv1.FeatureGate{
			APIVersion: configv1.GroupVersion.String(), Kind: "FeatureGate",
			Name: "cluster", Annotations: map[string]string{
				// OpenShift's own value, which keeps its cluster-version operator from applying the manifest.
				annotation:                    "false-except-for-the-config-operator",
				manifest.FeatureSetAnnotation: set,
			},
			Spec:   configv1.FeatureGateSpec{FeatureGateSelection: configv1.FeatureGateSelection{FeatureSet: sel.Set()}},
			Status: configv1.FeatureGateStatus{FeatureGates: []configv1.FeatureGateDetails{details}},
		})
		if err != nil {
			return err
		}
	}
	return nil
}
