//go:build e2e && linux

package pods

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/gardenertest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func TestDruidMigration(t *testing.T) {
	t.Parallel()
	b := startBucket(t)
	d := startDruid(t, b)
	clusterID, err := d.clusterID(t.Context())
	must(t, err)
	address := read(t, &corev1.Service{ObjectMeta: objects.Named(d.Namespace, d.names.ClientService())}).Spec.ClusterIP
	old := gardenertest.Writer{Etcd: d.dial(t, 0), Store: b.Store(t, "tenant/etcd-main", ""), Codec: "gzip", Clock: time.Now().Add(-time.Hour)}
	_, err1 := old.Full(t.Context(), 1)
	_, err2 := old.Etcd.Put(t.Context(), "state", "etcd-druid's")
	_, err3 := old.Delta(t.Context(), 2, 2)
	must(t, errors.Join(err1, err2, err3))
	original, w := d.state(t), startWriter(t, d.managed)

	step(t, "a dry run reports, and changes nothing", func(t *testing.T) {
		d.request(t, `"dry-run"`)
		d.awaitReason(t, "DryRunSucceeded", "no equivalent: etcd.snapshotCount")
		d.wantState(t, original)
	})

	step(t, "an unhealthy member stops it before any change", func(t *testing.T) {
		pod := d.pod(t, 2)
		must(t, management.Signal(t.Context(), pod, "STOP"))
		d.awaitReason(t, "Blocked", "2 of its 3 members are healthy")
		d.request(t, `"true"`)
		time.Sleep(6 * time.Second)
		d.awaitReason(t, "Blocked", "Nothing has been changed")
		d.wantState(t, original)
		d.request(t, `"dry-run"`)
		must(t, management.Signal(t.Context(), pod, "CONT"))
		d.awaitReason(t, "DryRunSucceeded", "")
		w.forgive()
	})

	step(t, "until a pod has restarted, all is handed back", func(t *testing.T) {
		brake := &policyv1.PodDisruptionBudget{ObjectMeta: objects.Named(d.Namespace, "brake"), Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable: new(intstr.FromInt32(0)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"role": "main"}},
		}}
		create(t, brake)
		d.request(t, `"true"`)
		d.awaitReason(t, "Adopting", "evicting")
		must(t, expect(len(d.etcd.GetFinalizers()) == 0 && !maps.Equal(original, d.state(t)), "nothing has been adopted"))
		d.request(t, "null")
		d.wantState(t, original)
		for _, gone := range []client.Object{
			draftDruid(d.Namespace), &corev1.ConfigMap{ObjectMeta: objects.Named(d.Namespace, "etcd-main-migration")}, &appsv1.Deployment{ObjectMeta: objects.Named(d.Namespace, naming.ControlPlaneOperator)},
		} {
			must(t, management.AwaitGone(t.Context(), gone))
		}
		d.awaitReason(t, "HandedBack", "")
		d.wantState(t, original)
		w.verify(t)
	})

	step(t, "it migrates, though the operator is killed at each step", func(t *testing.T) {
		d.request(t, `"true"`)
		killed := []string{"HandedBack", "Waiting"}
		for reason := ""; reason != "Migrated"; killed = append(killed, reason) {
			await(t, d.etcd, func() error {
				var message string
				reason, message = d.condition()
				return expect(!slices.Contains(killed, reason), reason+": "+message)
			})
			d.replaceOperator(t)
		}
		must(t, expect(strings.Join(killed[2:], " ") == "Suspending BackingUp Releasing Adopting Rolling CleaningUp Migrated", killed))
		d.settle(t)
		w.verify(t)
		service := read(t, &corev1.Service{ObjectMeta: objects.Named(d.Namespace, d.names.ClientService())})
		must(t, expect(string(d.Status.ClusterID) == fmt.Sprintf("%x", clusterID) && service.Spec.ClusterIP == address && d.pod(t, 0).Labels["role"] == "main", d.Status))
		for _, part := range d.parts[:5] {
			must(t, management.AwaitGone(t.Context(), part))
		}
		must(t, expect(len(read(t, &corev1.Secret{ObjectMeta: objects.Named(d.Namespace, "ca-etcd")}).Finalizers) == 0, "the Secret cannot be deleted"))
	})

	step(t, "deleting the Etcd is harmless", func(t *testing.T) {
		pod := d.pod(t, 0)
		edit(t, d.etcd, func() { d.etcd.SetAnnotations(nil) })
		await(t, d.etcd, func() error {
			return expect(d.etcd.GetAnnotations()[druid.SuspendAnnotation] != "", "etcd-druid is back")
		})
		remove(t, d.etcd)
		d.await(t, func() error { return expect(d.Annotations[naming.MigratingAnnotation] == "", d.Annotations) })
		time.Sleep(3 * time.Second)
		must(t, expect(d.pod(t, 0).UID == pod.UID && d.pod(t, 0).DeletionTimestamp == nil, "a pod has gone"))
		awaitCondition(t, d.HCPEtcdCluster, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
		w.verify(t)
	})

	if full() {
		step(t, "it scales and upgrades like any other", func(t *testing.T) {
			d.scale(t, 5)
			d.scale(t, 3)
			d.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = etcdVersion(t, tools.Etcd36) })
			d.await(t, func() error { return expect(strings.HasPrefix(string(d.Status.Version), "3.6"), d.Status) })
			d.settle(t)
			w.verify(t)
		})
	}

	step(t, "it restores from etcd-backup-restore's repository", func(t *testing.T) {
		w.stop()
		d.put(t, "state", "Holdfast's")
		storage := d.Spec.BackupPolicy.Storage
		storage.S3.KeyPrefix = "tenant/etcd-main"
		source := v1beta1.EtcdRestoreSource{Type: v1beta1.LatestRestoreSource, Storage: storage}
		runRestore(t, draftRestore(d.Namespace, "old", source), v1beta1.RestoreSucceededReason, "revision 2")
		d.wantOneCluster(t, "etcd-druid's")
		entries, err := old.Store.List(t.Context(), "")
		must(t, errors.Join(err, expect(len(entries) == 1, entries)))
	})
}
