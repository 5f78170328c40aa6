package integration

import (
	"errors"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func draftGroup(namespace, name string, members ...string) *v1beta1.HostedClusterGroup {
	group := &v1beta1.HostedClusterGroup{ObjectMeta: metaIn(namespace, name)}
	group.Spec.BackupPolicy = *objects.Policy(objects.S3Storage("http://127.0.0.1:1", name))
	for _, member := range members {
		group.Spec.Members = append(group.Spec.Members, v1beta1.HostedClusterReference{Name: member})
	}
	return group
}

// awaitPolicy takes the key prefix, which is the name of the group that the policy is from.
func (h *hosted) awaitPolicy(prefix, group string) {
	h.t.Helper()
	must(h.t, h.cp.AwaitObject(h.t.Context(), h.HostedCluster, func() error {
		var found string
		if policy := h.controlPlane().Spec.Etcd.BackupPolicy; policy != nil {
			found = policy.Storage.S3.KeyPrefix
		}
		return errors.Join(differs(prefix, found), differs(group, h.Status.BackupPolicyGroup))
	}))
}

func TestAGroupGivesItsPolicyWhateverIsWrongWithOtherMembers(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	namespace := newNamespace(t, cp)
	listed, selected := draftHosted(t, cp, namespace, "listed"), draftHosted(t, cp, namespace, "selected")
	selected.Labels, selected.Annotations, listed.Annotations = map[string]string{"tier": "gold"}, map[string]string{v1beta1.SkipFinalFlushAnnotation: ""}, map[string]string{v1beta1.SkipFinalFlushAnnotation: ""}
	group := draftGroup(namespace, "older", "listed")
	group.Spec.Selector = &metav1.LabelSelector{MatchLabels: selected.Labels}
	for i := range 500 {
		group.Spec.Members = append(group.Spec.Members, v1beta1.HostedClusterReference{Name: fmt.Sprintf("gone-%03d", i)})
	}
	resolved := func(state metav1.ConditionStatus, reason string) string {
		return awaitCondition(t, cp, group, v1beta1.MembersReferencesResolved, state, reason)
	}
	secret := objects.S3Secret(namespace)
	create(t, cp, secret, listed.HostedCluster, selected.HostedCluster, group)
	for _, h := range []*hosted{listed, selected} {
		must(t, cp.AwaitObject(t.Context(), h.HostedCluster, func() error { return differs("older", h.Status.BackupPolicyGroup) }))
		h.awaitCopy(secret.Name, secret.Data)
	}
	wantMentions(t, resolved(metav1.ConditionFalse, v1beta1.ReferencesMissingReason), "Missing: gone-000, ", "gone-009, and 490 more.")
	editLive(t, cp, group, func() { group.Spec.Members = group.Spec.Members[:1] })
	resolved(metav1.ConditionTrue, "")
	selected.awaitPolicy("older", "older")
	must(t, errors.Join(differs(2, group.Status.UnprotectedMembers), differs(nil, selected.Spec.Etcd.BackupPolicy)))

	editLive(t, cp, secret, func() { secret.Data["note"] = []byte("rotated") })
	selected.awaitCopy(secret.Name, secret.Data)

	rival := draftGroup(namespace, "rival", "selected")
	create(t, cp, rival)
	wantMentions(t, resolved(metav1.ConditionFalse, v1beta1.MembersConflictReason), "selected (older and rival)")
	selected.awaitPolicy("older", "older")

	editLive(t, cp, group, func() {
		group.Spec.Selector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "tier", Operator: "Like"}}
	})
	wantMentions(t, resolved(metav1.ConditionFalse, v1beta1.SelectorInvalidReason), "Like")
	selected.awaitPolicy("older", "older")

	editLive(t, cp, group, func() { group.Spec.Selector = nil })
	selected.awaitPolicy("rival", "rival")
	removeLive(t, cp, rival)
	selected.awaitPolicy("", "")

	listed.edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.Etcd.BackupPolicy = &draftGroup("", "own").Spec.BackupPolicy
	})
	listed.awaitPolicy("own", "")
}
