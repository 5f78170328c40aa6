// Package naming derives the names of the objects that the operators make, so that a retry finds earlier work.
package naming

import (
	"crypto/sha256"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	// HypershiftOperator is how the hypershift-operator signs its Events and objects.
	HypershiftOperator = "hypershift-operator"
	// ControlPlaneOperator names a control-plane-operator's Deployment, ServiceAccount, Role and RoleBinding.
	ControlPlaneOperator = "control-plane-operator"
	// ControlPlaneOperatorLease names the Lease by which a control-plane-operator leads in its namespace.
	ControlPlaneOperatorLease = "holdfast-control-plane-operator"
	// HypershiftOperatorLease names the Lease by which the hypershift-operator leads, in its own namespace.
	HypershiftOperatorLease = "holdfast-hypershift-operator"
	// ClusterAnnotation leads from a namespace or a HostedControlPlane to its HostedCluster, as NAMESPACE/NAME. It proves
	// no ownership.
	ClusterAnnotation = "hypershift.openshift.io/cluster"
	// PolicyGroupAnnotation names the HostedClusterGroup that a HostedControlPlane's or an HCPEtcdCluster's backupPolicy is
	// from. It is written together with that policy.
	PolicyGroupAnnotation = "hypershift.openshift.io/backup-policy-group"
	// AdminKubeconfig names the Secret that holds a HostedControlPlane's kubeconfig.
	AdminKubeconfig = "admin-kubeconfig"
	// EtcdCluster names a HostedControlPlane's HCPEtcdCluster.
	EtcdCluster = "etcd"
)

// ControlPlaneNamespaces lists the names that a HostedCluster's namespace may have, best first: NAMESPACE-NAME if
// that is valid, then one with a hash of the two, then one with a hash of the UID, which nobody can take in advance.
func ControlPlaneNamespaces(cluster metav1.Object) []string {
	const limit = validation.DNS1123LabelMaxLength
	plain := cluster.GetNamespace() + "-" + cluster.GetName()
	names := []string{hashed(plain, cluster.GetNamespace()+"/"+cluster.GetName(), limit), hashed(plain, string(cluster.GetUID()), limit)}
	if len(validation.IsDNS1123Label(plain)) > 0 {
		return names
	}
	return append([]string{plain}, names...)
}

func hashed(name, identity string, limit int) string {
	sum := sha256.Sum256([]byte(identity))
	suffix := fmt.Sprintf("-%x", sum[:4])
	name = strings.ReplaceAll(name, ".", "-")
	return strings.TrimRight(name[:min(len(name), limit-len(suffix))], "-") + suffix
}

// Kubeconfig names the Secret that holds a HostedCluster's kubeconfig, beside it.
func Kubeconfig(cluster string) string {
	const suffix = "-" + AdminKubeconfig
	if len(cluster+suffix) > validation.DNS1123SubdomainMaxLength {
		cluster = hashed(cluster, cluster, validation.DNS1123LabelMaxLength)
	}
	return cluster + suffix
}
