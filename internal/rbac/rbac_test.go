package rbac_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install/assets"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/rbac"
)

func selection(t *testing.T, set string) featuregates.Selection {
	t.Helper()
	sel, err := featuregates.Select(set, "")
	if err != nil {
		t.Fatal(err)
	}
	return sel
}

func TestRulesNameExactlyTheKindsThatASetServes(t *testing.T) {
	for _, set := range featuregates.Sets {
		crds, err := assets.CRDs(set)
		if err != nil {
			t.Fatal(err)
		}
		served, named := map[string]bool{}, map[string]bool{}
		for _, crd := range crds {
			served[crd.Spec.Names.Plural] = true
		}
		for _, rule := range rbac.HypershiftOperator(selection(t, string(set))) {
			for _, resource := range rule.Resources {
				if resource, _, _ = strings.Cut(resource, "/"); slices.Contains(rule.APIGroups, v1beta1.GroupName) {
					named[resource] = true
				}
			}
		}
		if !maps.Equal(served, named) {
			t.Errorf("%s serves %v, but its rules name %v: see gatedResources", featuregates.SetName(set), served, named)
		}
	}
}

func TestRulesGrantNoWayToMorePrivilege(t *testing.T) {
	sel := selection(t, "CustomNoUpgrade")
	for _, rule := range slices.Concat(rbac.HypershiftOperator(sel), rbac.ControlPlaneOperator(sel)) {
		for _, word := range slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs) {
			if strings.Contains(word, "*") || slices.Contains([]string{"escalate", "bind", "impersonate"}, word) {
				t.Errorf("%q in %+v", word, rule)
			}
		}
	}
	for _, rule := range rbac.ControlPlaneOperator(sel) {
		if slices.Contains(rule.APIGroups, "rbac.authorization.k8s.io") || slices.Contains(rule.Resources, "serviceaccounts") || slices.Contains(rule.Resources, "pods/exec") {
			t.Errorf("the control-plane-operator has %+v", rule)
		}
	}
}
