// The hypershift-operator gives each HostedCluster a control plane namespace, and runs the control-plane-operators.
package main

import (
	"errors"

	"github.com/spf13/pflag"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/hypershift-operator/controllers/controlplaneoperator"
	"github.com/hcp-holdfast/holdfast/hypershift-operator/controllers/hostedcluster"
	"github.com/hcp-holdfast/holdfast/hypershift-operator/controllers/hostedclustergroup"
	"github.com/hcp-holdfast/holdfast/hypershift-operator/controllers/unserved"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
)

var image = pflag.String("control-plane-operator-image", "", "the image that holds /usr/local/bin/control-plane-operator (required)")

func main() {
	operator.Program{Lease: naming.HypershiftOperatorLease, Cache: managedOnly, Uncached: []client.Object{&corev1.Secret{}}, Setup: setup}.Main()
}

// managedOnly keeps the rest of the cluster's objects out of memory.
func managedOnly(string) cache.Options {
	managed := cache.ByObject{Label: apply.Managed.AsSelector()}
	return cache.Options{ByObject: map[client.Object]cache.ByObject{
		&corev1.Namespace{}:      managed,
		&corev1.ServiceAccount{}: managed,
		&rbacv1.Role{}:           managed,
		&rbacv1.RoleBinding{}:    managed,
		&appsv1.Deployment{}:     managed,
	}}
}

func setup(mgr ctrl.Manager, features featuregates.Selection) error {
	if *image == "" {
		return errors.New("--control-plane-operator-image is required")
	}
	return errors.Join(
		hostedcluster.Setup(mgr, features),
		hostedclustergroup.Setup(mgr, features),
		serveFleetMetrics(mgr.GetClient()),
		controlplaneoperator.Setup(mgr, *image, features),
		unserved.Setup(mgr, features),
	)
}
