package integration

import (
	"context"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/status"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestHostedClusterFollowsItsEtcd(t *testing.T) {
	t.Parallel()
	h, external := draftHostedOnEtcd(t, techPreview(t))
	h.launch().await(v1beta1.EtcdAvailable, metav1.ConditionTrue, v1beta1.QuorumAvailableReason)
	wantMentions(t, h.await(v1beta1.Available, metav1.ConditionFalse, v1beta1.NotReadyReason), "kube-apiserver has no ready replica")

	external.Stop()
	h.await(v1beta1.Available, metav1.ConditionFalse, v1beta1.QuorumUnavailableReason)
	h.await(v1beta1.EtcdAvailable, metav1.ConditionFalse, v1beta1.QuorumUnavailableReason)
	must(t, external.Resume(t.Context(), external.Members...))
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
}

func TestHostedClusterShowsItsLastBackupAndKeepsIt(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc").launch()
	record := v1beta1.EtcdBackupRecord{LastSuccessfulEtcdBackupURL: "s3://bucket/snapshot", LastSuccessfulEtcdBackupTime: new(metav1.Unix(1e9, 0))}
	must(t, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		etcd := h.etcdCluster()
		return status.Patch(t.Context(), cp.Client, etcd, func() {
			etcd.Status.EtcdBackupRecord = record
			status.SetCondition(etcd, &etcd.Status.Conditions, metav1.Condition{Type: v1beta1.EtcdBackupSucceeded, Status: metav1.ConditionFalse, Reason: v1beta1.BackupFailedReason})
		})
	}))
	h.await(v1beta1.EtcdBackupSucceeded, metav1.ConditionFalse, v1beta1.BackupFailedReason)
	must(t, differs(record, h.Status.EtcdBackupRecord))
	must(t, differs(record, h.controlPlane().Status.EtcdBackupRecord))

	must(t, cp.Client.Delete(t.Context(), h.controlPlane()))
	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.PausedUntil = "false" })
	h.settle()
	must(t, differs(record, h.Status.EtcdBackupRecord))
}

func TestHostedClusterIsNotAvailableWhileItsOperatorIsDown(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h, _ := draftHostedOnEtcd(t, cp)
	h.launch().await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")

	resume := cp.Suspend(h.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)
	wantMentions(t, h.await(v1beta1.Available, metav1.ConditionUnknown, ""), "no ready replica")
	h.await(v1beta1.EtcdAvailable, metav1.ConditionUnknown, "")
	awaitCondition(t, cp, h.controlPlane(), v1beta1.Available, metav1.ConditionUnknown, "")
	awaitCondition(t, cp, h.etcdCluster(), v1beta1.Ready, metav1.ConditionUnknown, "")
	resume()
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
}

func TestKilledControlPlaneOperatorTakesItsOwnLeaseBack(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc").launch()
	lease := readLive(t, cp, &coordinationv1.Lease{ObjectMeta: h.inside(naming.ControlPlaneOperatorLease)})
	holder := *lease.Spec.HolderIdentity

	operator, err := cp.Process(t.Context(), lease.Namespace, naming.ControlPlaneOperator)
	must(t, err)
	operator.Kill()
	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.Backup = kmsConfig("key") })
	h.settle()
	must(t, differs(holder, *readLive(t, cp, lease).Spec.HolderIdentity))
}

func operatorParts(namespace string) []client.Object {
	named := metaIn(namespace, naming.ControlPlaneOperator)
	return []client.Object{
		&corev1.ServiceAccount{ObjectMeta: named}, &rbacv1.Role{ObjectMeta: named}, &rbacv1.RoleBinding{ObjectMeta: named},
		&appsv1.Deployment{ObjectMeta: named}, &coordinationv1.Lease{ObjectMeta: metaIn(namespace, naming.ControlPlaneOperatorLease)},
	}
}

func TestHCPEtcdClusterAloneHasAnOperatorUntilTheLastOneGoes(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h, _ := draftHostedOnEtcd(t, cp)
	first := &v1beta1.HCPEtcdCluster{ObjectMeta: metaIn(h.Namespace, "first"), Spec: h.Spec.Etcd}
	second := &v1beta1.HCPEtcdCluster{ObjectMeta: metaIn(h.Namespace, "second"), Spec: h.Spec.Etcd}
	create(t, cp, first, second)
	awaitCondition(t, cp, first, v1beta1.Ready, metav1.ConditionTrue, "")
	operator, err := cp.Process(t.Context(), h.Namespace, naming.ControlPlaneOperator)
	must(t, err)

	removeLive(t, cp, first)
	editLive(t, cp, second, func() { second.Spec.Unmanaged.Backup = kmsConfig("key") })
	awaitCondition(t, cp, second, v1beta1.Ready, metav1.ConditionTrue, "")
	same, err := cp.Process(t.Context(), h.Namespace, naming.ControlPlaneOperator)
	must(t, err)
	must(t, differs(operator.PID(), same.PID()))

	removeLive(t, cp, second)
	for _, part := range operatorParts(h.Namespace) {
		must(t, cp.AwaitGone(t.Context(), part))
	}
}

func TestHCPEtcdClusterNeverTakesOverAForeignOperatorsObjects(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "unused")
	parts := operatorParts(h.Namespace)
	account, foreign, binding, deployment := parts[0], parts[1], parts[2], parts[3]
	etcd := &v1beta1.HCPEtcdCluster{ObjectMeta: metaIn(h.Namespace, "etcd"), Spec: h.Spec.Etcd}
	create(t, cp, foreign, etcd)

	wantMentions(t, awaitCondition(t, cp, etcd, v1beta1.Ready, metav1.ConditionUnknown, ""), "Role "+h.Namespace+"/control-plane-operator")
	awaitWarning(t, cp, etcd, v1beta1.ReconciliationErrorReason)
	wantAbsent(t, cp, binding)
	wantAbsent(t, cp, deployment)

	removeLive(t, cp, etcd)
	must(t, cp.AwaitGone(t.Context(), account))
	wantUntouched(t, cp, foreign)
}

// awaitRest waits until the operators have written nothing but Leases for a while, and returns how many requests
// they have made by then.
func awaitRest(t *testing.T, cp *controlplane.ControlPlane) (requests int) {
	t.Helper()
	must(t, controlplane.Await(t.Context(), func(context.Context) error {
		start, _ := writesAfter(t, cp, 0)
		time.Sleep(2 * time.Second)
		var writes []controlplane.Request
		requests, writes = writesAfter(t, cp, start)
		return differs(nil, writes)
	}))
	return requests
}

func writesAfter(t *testing.T, cp *controlplane.ControlPlane, start int) (end int, writes []controlplane.Request) {
	t.Helper()
	requests, err := cp.Requests()
	must(t, err)
	for _, r := range requests[start:] {
		if r.Writes() && r.ObjectRef.Resource != "leases" {
			writes = append(writes, r)
		}
	}
	return len(requests), writes
}
