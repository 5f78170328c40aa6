package integration

import (
	"errors"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// groupLike makes a group with the cluster's own policy, changed, for those that are labelled with its name.
func (g *governed) groupLike(name string, change func(*v1beta1.EtcdBackupPolicy)) *v1beta1.HostedClusterGroup {
	g.t.Helper()
	group := &v1beta1.HostedClusterGroup{ObjectMeta: metaIn(g.Namespace, name)}
	group.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"group": name}}
	group.Spec.BackupPolicy = *g.Spec.Etcd.BackupPolicy.DeepCopy()
	change(&group.Spec.BackupPolicy)
	create(g.t, g.cp, group)
	return group
}

// moveTo returns once the group's policy is being carried out.
func (g *governed) moveTo(group *v1beta1.HostedClusterGroup) {
	g.t.Helper()
	editLive(g.t, g.cp, g.HostedCluster, func() { g.Labels, g.Spec.Etcd.BackupPolicy = group.Spec.Selector.MatchLabels, nil })
	etcd := g.etcdCluster()
	must(g.t, g.cp.AwaitObject(g.t.Context(), etcd, func() error {
		return errors.Join(differs(&group.Spec.BackupPolicy, etcd.Spec.BackupPolicy),
			differs(etcd.Generation, conditionOf(etcd.Status.Conditions, v1beta1.BackupsPruned).ObservedGeneration))
	}))
}

func TestAMoveToAShorterRetentionDeletesNothingAndAnEditDoes(t *testing.T) {
	keeping := func(limit int32) func(*v1beta1.EtcdBackupPolicy) {
		return func(policy *v1beta1.EtcdBackupPolicy) {
			policy.ChangeLog.FoldThreshold = new(resource.MustParse("1Mi"))
			policy.Retention = v1beta1.EtcdBackupRetention{Type: v1beta1.LimitBasedRetention, MaxBackups: limit, ChangeLogHours: new(int32(0))}
		}
	}
	g := govern(t, keeping(1))
	long, short := g.groupLike("long", keeping(10)), g.groupLike("short", keeping(1))
	g.awaitProtected()
	g.moveTo(long)
	for count := 2; count <= 3; count++ {
		g.passFoldThreshold()
		g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) >= count })
	}

	editLive(t, g.cp, long, func() { long.Spec.BackupPolicy.Retention.MaxBackups = 2 })
	before := g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) == 2 })

	// The operator is away, so it cannot have the earlier retention from its memory.
	resume := g.cp.Suspend(g.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)
	editLive(t, g.cp, g.HostedCluster, func() { g.Labels = short.Spec.Selector.MatchLabels })
	must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error { return differs("short", g.Status.BackupPolicyGroup) }))
	resume()
	g.moveTo(short)
	if after := g.awaitInventory(func(catalog.Inventory) bool { return true }); len(after.Snapshots) < len(before.Snapshots) {
		t.Fatalf("the move has left only %+v", after.Snapshots)
	}

	for range 2 {
		newest := before.Snapshots[len(before.Snapshots)-1].ID
		g.passFoldThreshold()
		before = g.awaitInventory(func(inv catalog.Inventory) bool { return inv.Snapshots[len(inv.Snapshots)-1].ID != newest })
	}
	g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) == 1 })
	g.wantRestorable()
}

func TestAFailedDrillOutlastsThePolicyAndTheRepository(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.Verification.Mode = v1beta1.Enabled
		policy.JobResources = &corev1.ResourceRequirements{Requests: corev1.ResourceList{"bananas": resource.MustParse("1")}}
	})
	// Under these a drill starts, and never ends.
	same := g.groupLike("same", func(policy *v1beta1.EtcdBackupPolicy) { policy.JobResources = nil })
	other := g.groupLike("other", func(policy *v1beta1.EtcdBackupPolicy) {
		policy.JobResources, policy.Storage.S3.KeyPrefix = nil, "other"
	})
	g.await(v1beta1.BackupVerified, metav1.ConditionFalse, v1beta1.DrillFailedReason)
	wantFailed := func(repository string) {
		t.Helper()
		must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error {
			s := g.Status.BackupPolicy
			return errors.Join(differs(repository, s.Repository), differs(repository == "", s.Window.ToTime == nil))
		}))
		c := fleet.Join([]v1beta1.HostedCluster{*g.HostedCluster}, nil, nil, time.Now())[0]
		must(t, errors.Join(differs(true, c.DrillFailed), differs(fleet.Unprotected, c.Protection)))
	}
	repository := g.Status.BackupPolicy.Repository
	g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy = nil })
	wantFailed("")

	g.moveTo(same)
	wantFailed(repository)
	wantMentions(t, g.await(v1beta1.BackupsPruned, metav1.ConditionFalse, ""), "until a drill has passed")

	g.moveTo(other)
	wantFailed(strings.Replace(repository, "/etcd", "/other", 1))
}
