package hostedcluster

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclustergroups,verbs=list;watch

func (r *reconciler) groupsIn(ctx context.Context, namespace string) (fleet.Groups, error) {
	if !r.grouping {
		return nil, nil
	}
	var list v1beta1.HostedClusterGroupList
	err := r.client.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
	return fleet.GroupsOf(list.Items), err
}

// grace outlasts a group being made anew, or being deleted just before its members, which still need their final flush.
const grace = 30 * time.Second

// inherit gives this copy of a cluster its group's policy. The stored spec is never changed.
func (r *reconciler) inherit(ctx context.Context, hc *v1beta1.HostedCluster, done *outcome) error {
	groups, err := r.groupsIn(ctx, hc.Namespace)
	if group := groups.Governing(hc); group != nil {
		hc.Spec.Etcd.BackupPolicy, done.group = group.Spec.BackupPolicy.DeepCopy(), group.Name
	}
	if err != nil || hc.Spec.Etcd.BackupPolicy != nil || hc.Status.BackupPolicyGroup == "" {
		r.leaving.Delete(hc.UID)
		return err
	}
	stored, _ := r.leaving.Get(hc.UID)
	since, known := stored.(time.Time)
	if !known {
		since = time.Now()
		r.leaving.Set(hc.UID, since, 24*time.Hour)
	}
	if done.graceLeft = max(grace-time.Since(since), 0); done.graceLeft == 0 {
		return nil
	}
	var hcp v1beta1.HostedControlPlane
	err = r.client.Get(ctx, client.ObjectKey{Namespace: hc.Status.ControlPlaneNamespace, Name: hc.Name}, &hcp)
	hc.Spec.Etcd.BackupPolicy, done.group = hcp.Spec.Etcd.BackupPolicy, hcp.Annotations[naming.PolicyGroupAnnotation]
	return client.IgnoreNotFound(err)
}

// membersOf finds those that a group claims, and those that have its policy.
func (r *reconciler) membersOf(ctx context.Context, obj client.Object) (requests []ctrl.Request) {
	group, ok := obj.(*v1beta1.HostedClusterGroup)
	var clusters v1beta1.HostedClusterList
	if err := r.client.List(ctx, &clusters, client.InNamespace(obj.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil || !ok {
		ctrl.LoggerFrom(ctx).Error(err, "Listing a group's members")
		return nil
	}
	alone := fleet.GroupsOf([]v1beta1.HostedClusterGroup{*group})
	for i := range clusters.Items {
		if hc := &clusters.Items[i]; hc.Status.BackupPolicyGroup == group.Name || len(alone.Claiming(hc)) > 0 {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(hc)})
		}
	}
	return requests
}
