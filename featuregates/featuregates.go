// Package featuregates is the one list of Holdfast's feature gates. The CRD generator, the installer and both
// operators are driven by it.
package featuregates

import (
	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/component-base/featuregate"
)

// HCPEtcdBackup adds the HCPEtcdBackup, HCPEtcdRestore and HostedClusterGroup kinds, and every backup field of the other kinds.
const HCPEtcdBackup featuregate.Feature = "HCPEtcdBackup"

// EtcdDruidMigration has the operators take over the Etcds of Gardener's etcd-druid that ask for it.
const EtcdDruidMigration featuregate.Feature = "EtcdDruidMigration"

// Gate is a feature and the feature sets that turn it on. CustomNoUpgrade is never listed: it starts from Default,
// and the user sets each gate.
type Gate struct {
	Name      featuregate.Feature
	EnabledIn []configv1.FeatureSet
	// Requires is a gate that must be on with it, if there is one.
	Requires featuregate.Feature
}

// Gates lists every gate. To add one, add an entry here, mark its fields or kinds with
// +openshift:enable:FeatureGate=NAME, and run "make generate".
var Gates = []Gate{
	{Name: HCPEtcdBackup, EnabledIn: []configv1.FeatureSet{configv1.TechPreviewNoUpgrade}},
	{Name: EtcdDruidMigration, Requires: HCPEtcdBackup},
}

// Sets lists every feature set.
var Sets = []configv1.FeatureSet{configv1.Default, configv1.TechPreviewNoUpgrade, configv1.CustomNoUpgrade}
