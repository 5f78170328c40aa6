package hostedcluster

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create

// grantRead lets a cluster's control-plane-operator read that one HostedCluster. So a backup gets a key from the moment
// that it is in the spec, even while this operator is down. Both objects go when the HostedCluster does.
func (r *reconciler) grantRead(ctx context.Context, hc *v1beta1.HostedCluster, namespace string) error {
	meta := metav1.ObjectMeta{Namespace: hc.Namespace, Name: "holdfast:" + namespace + ":" + string(hc.UID), OwnerReferences: []metav1.OwnerReference{ownedBy(hc)}}
	role := &rbacv1.Role{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{{
		APIGroups: []string{v1beta1.GroupName}, Resources: []string{"hostedclusters"}, ResourceNames: []string{hc.Name}, Verbs: []string{"get"},
	}}}
	if _, err := apply.Object(ctx, r.client, owner(hc), role, func(*rbacv1.Role) {}); err != nil {
		return err
	}
	_, err := apply.Object(ctx, r.client, owner(hc), &rbacv1.RoleBinding{
		ObjectMeta: meta,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: meta.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: naming.ControlPlaneOperator}},
	}, func(*rbacv1.RoleBinding) {})
	return err
}

func ownedBy(hc *v1beta1.HostedCluster) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: v1beta1.SchemeGroupVersion.String(), Kind: "HostedCluster", Name: hc.Name, UID: hc.UID}
}
