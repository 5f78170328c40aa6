package fleet

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Groups are those of one namespace, oldest first.
type Groups []Group

// Group is one whose spec is ready for matching.
type Group struct {
	*v1beta1.HostedClusterGroup
	// SelectorErr says why its selector cannot be used.
	SelectorErr error

	listed   map[string]bool
	selector labels.Selector
}

// GroupsOf leaves out those that are being deleted.
func GroupsOf(all []v1beta1.HostedClusterGroup) (groups Groups) {
	for i := range all {
		g := Group{HostedClusterGroup: &all[i], listed: map[string]bool{}}
		for _, member := range g.Spec.Members {
			g.listed[member.Name] = true
		}
		if g.selector, g.SelectorErr = metav1.LabelSelectorAsSelector(g.Spec.Selector); g.DeletionTimestamp == nil {
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return groups
}

// Claims reports whether a cluster is a member. A mistake in the selector costs none of them its policy.
func (g Group) Claims(hc *v1beta1.HostedCluster) bool {
	if g.SelectorErr != nil {
		return g.listed[hc.Name] || hc.Status.BackupPolicyGroup == g.Name
	}
	return g.listed[hc.Name] || g.selector.Matches(labels.Set(hc.Labels))
}

// Claiming lists those of which a cluster is a member.
func (groups Groups) Claiming(hc *v1beta1.HostedCluster) Groups {
	return slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return !g.Claims(hc) })
}

// Governing is the group whose policy a cluster gets, or nil. A second claim never moves its backups elsewhere.
func (groups Groups) Governing(hc *v1beta1.HostedCluster) *v1beta1.HostedClusterGroup {
	claiming := groups.Claiming(hc)
	if len(claiming) == 0 || hc.Spec.Etcd.BackupPolicy != nil {
		return nil
	}
	return claiming[max(0, slices.IndexFunc(claiming, func(g Group) bool { return g.Name == hc.Status.BackupPolicyGroup }))].HostedClusterGroup
}
