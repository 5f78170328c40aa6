// Package rbac holds the operators' permissions. "make generate" writes the YAML from their +kubebuilder:rbac markers.
package rbac

import (
	"bytes"
	_ "embed"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/featuregates"
)

var (
	//go:embed hypershift-operator.yaml
	hypershiftOperator []byte
	//go:embed control-plane-operator.yaml
	controlPlaneOperator []byte
)

// gatedResources are the kinds that only some feature sets serve. A test holds the list to the generated CRDs.
var gatedResources = map[string]featuregate.Feature{
	"hcpetcdbackups": featuregates.HCPEtcdBackup, "hcpetcdrestores": featuregates.HCPEtcdBackup, "hostedclustergroups": featuregates.HCPEtcdBackup,
}

// HypershiftOperator is the hypershift-operator's ClusterRole. It includes the control-plane-operator's rules, since
// Kubernetes lets nobody grant what they do not hold.
func HypershiftOperator(sel featuregates.Selection) []rbacv1.PolicyRule {
	rules := served(rulesOf(hypershiftOperator, ""), sel)
	for _, gate := range featuregates.Gates {
		if sel.Enabled(gate.Name) {
			rules = append(rules, rulesOf(hypershiftOperator, gate.Name)...)
		}
	}
	return rules
}

// ControlPlaneOperator is the Role of a control-plane-operator in its namespace.
func ControlPlaneOperator(sel featuregates.Selection) []rbacv1.PolicyRule {
	return served(rulesOf(controlPlaneOperator, ""), sel)
}

// Migration is what one needs besides, while it has an Etcd of etcd-druid to take over.
func Migration() []rbacv1.PolicyRule {
	return rulesOf(controlPlaneOperator, featuregates.EtcdDruidMigration)
}

// rulesOf finds the rules whose markers name a gate as their namespace, or none.
func rulesOf(manifest []byte, gate featuregate.Feature) []rbacv1.PolicyRule {
	for document := range bytes.SplitSeq(manifest, []byte("---\n")) {
		var role rbacv1.Role
		if utilruntime.Must(yaml.UnmarshalStrict(document, &role)); role.Name != "" && role.Namespace == string(gate) {
			return role.Rules
		}
	}
	return nil
}

func served(all []rbacv1.PolicyRule, sel featuregates.Selection) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, rule := range all {
		rule.Resources = slices.DeleteFunc(rule.Resources, func(resource string) bool {
			resource, _, _ = strings.Cut(resource, "/")
			gate, gated := gatedResources[resource]
			return gated && !sel.InSchema(gate)
		})
		if len(rule.Resources) > 0 {
			rules = append(rules, rule)
		}
	}
	return rules
}
