package hostedcluster

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// applyNamespace returns the name of the cluster's namespace, or "" if a pause holds back its creation.
func (r *reconciler) applyNamespace(ctx context.Context, hc *v1beta1.HostedCluster, paused bool) (string, error) {
	own, name, err := findNamespace(ctx, r.client, hc)
	if err == nil && own == nil {
		own, name, err = findNamespace(ctx, r.client.Live, hc)
	}
	switch {
	case err != nil || own == nil && paused:
		return "", err
	case name == "":
		return "", fmt.Errorf("the namespaces %s all belong to someone else", strings.Join(naming.ControlPlaneNamespaces(hc), ", "))
	}
	wanted := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name:        name,
		Annotations: map[string]string{naming.ClusterAnnotation: client.ObjectKeyFromObject(hc).String()},
		Labels: map[string]string{
			"pod-security.kubernetes.io/enforce": "restricted",
			"pod-security.kubernetes.io/audit":   "restricted",
			"pod-security.kubernetes.io/warn":    "restricted",
			// Without this, OpenShift rewrites the three above.
			"security.openshift.io/scc.podSecurityLabelSync": "false",
		},
	}}
	if _, err := apply.Object(ctx, r.client, owner(hc), wanted, func(*corev1.Namespace) {}); err != nil {
		return "", err
	}
	return name, nil
}

// findNamespace returns the namespace that the cluster owns and its name or, if it owns none, the best free name. It
// tries every name that the cluster could have got, since status may be lost, stale or forged.
func findNamespace(ctx context.Context, from client.Reader, hc *v1beta1.HostedCluster) (own *corev1.Namespace, name string, _ error) {
	for _, candidate := range naming.ControlPlaneNamespaces(hc) {
		ns := &corev1.Namespace{}
		switch err := from.Get(ctx, client.ObjectKey{Name: candidate}, ns); {
		case apierrors.IsNotFound(err):
			if name == "" || candidate == hc.Status.ControlPlaneNamespace {
				name = candidate
			}
		case err != nil:
			return nil, "", fmt.Errorf("reading Namespace %s: %w", candidate, err)
		case owner(hc).Owns(ns):
			return ns, candidate, nil
		}
	}
	return nil, name, nil
}

func clusterOf(_ context.Context, ns client.Object) []ctrl.Request {
	namespace, name, ok := strings.Cut(ns.GetAnnotations()[naming.ClusterAnnotation], "/")
	if !ok {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: namespace, Name: name}}}
}

// clusterOfNamespace may miss a namespace that the cache has yet to see. Its arrival there is an event of its own.
func (r *reconciler) clusterOfNamespace(ctx context.Context, name string) []ctrl.Request {
	ns := &corev1.Namespace{}
	if r.client.Get(ctx, client.ObjectKey{Name: name}, ns) != nil {
		return nil
	}
	return clusterOf(ctx, ns)
}
