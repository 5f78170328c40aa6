package hostedcluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// publishKubeconfig copies the administrator's kubeconfig to the HostedCluster's side, and returns the way in, or zero
// if there is none yet.
func (r *reconciler) publishKubeconfig(ctx context.Context, hc *v1beta1.HostedCluster, hcp *v1beta1.HostedControlPlane) (access v1beta1.APIAccess, _ error) {
	if hcp.Status.Kubeconfig.Name == "" {
		return access, nil
	}
	source := &corev1.Secret{}
	if err := r.client.Get(ctx, client.ObjectKey{Namespace: hcp.Namespace, Name: naming.AdminKubeconfig}, source); err != nil {
		return access, client.IgnoreNotFound(err)
	}
	meta := metav1.ObjectMeta{Namespace: hc.Namespace, Name: naming.Kubeconfig(hc.Name), OwnerReferences: []metav1.OwnerReference{ownedBy(hc)}}
	// The owner goes by name here: a HostedCluster made anew overwrites the kubeconfig of the last, which opens nothing.
	if _, err := apply.Secret(ctx, r.client, apply.Owner("HostedCluster "+hc.Name), meta, func(data map[string][]byte) error {
		data[v1beta1.KubeconfigKey] = source.Data[v1beta1.KubeconfigKey]
		return nil
	}); err != nil {
		return access, err
	}
	return v1beta1.APIAccess{Kubeconfig: v1beta1.SecretReference{Name: meta.Name}, ControlPlaneEndpoint: hcp.Status.ControlPlaneEndpoint}, nil
}
