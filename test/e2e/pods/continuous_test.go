//go:build e2e && linux

package pods

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/storetest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func (h hosted) awaitDrill(t *testing.T, result drill.Depth) {
	t.Helper()
	await(t, h.HostedCluster, func() error { return expect(h.Status.BackupPolicy.LastDrill.Result == v1beta1.Word(result), h.Status) })
}

func putConfigMap(t *testing.T, api *kubernetes.Clientset, name string, size int) {
	t.Helper()
	_, err := api.CoreV1().ConfigMaps("default").Create(t.Context(), &corev1.ConfigMap{
		Name: name, BinaryData: map[string][]byte{"data": storetest.Bytes(size)},
	}, metav1.CreateOptions{})
	must(t, err)
}

func TestContinuousBackup(t *testing.T) {
	t.Parallel()
	b, namespace := startBucket(t), newNamespace(t)
	h := draftHosted(t, namespace, "shop", v1beta1.HostedClusterSpec{Etcd: v1beta1.EtcdSpec{
		Managed:      &v1beta1.ManagedEtcdSpec{Backup: v1beta1.HCPEtcdBackupConfig{Age: v1beta1.HCPEtcdBackupConfigAge{Recipients: []v1beta1.AgeRecipient{v1beta1.AgeRecipient(b.key.Recipient)}}}},
		BackupPolicy: objects.Policy(b.storage),
	}})
	// A scheduled snapshot or drill would write while the cluster should be idle, or take the place of the fold.
	distant := v1beta1.CronSchedule(fmt.Sprintf("0 %d * * *", (time.Now().UTC().Hour()+12)%24))
	h.Spec.Etcd.BackupPolicy.Schedule, h.Spec.Etcd.BackupPolicy.Verification.Schedule = distant, distant
	create(t, objects.S3Secret(namespace), b.identitySecret(t, namespace), h.HostedCluster)
	h.settle(t)
	h.await(t, v1beta1.FullSnapshotBackupReady, metav1.ConditionTrue, "")
	h.await(t, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
	api, cluster, timeline := h.api(t), h.Status.BackupPolicy.Cluster, h.Status.BackupPolicy.Window.Timeline

	step(t, "a drill checks only digests, until it is given the key", func(t *testing.T) {
		h.awaitDrill(t, drill.DigestsOnly)
		h.await(t, v1beta1.BackupVerified, metav1.ConditionUnknown, string(drill.DigestsOnly))
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Managed.Backup.Age.IdentitySecret.Name = "backup-key" })
		h.awaitDrill(t, drill.Verified)
		h.await(t, v1beta1.BackupVerified, metav1.ConditionTrue, "")
		must(t, expect(h.Status.BackupPolicy.LastDrill.RestoreMilliseconds > 0, h.Status.BackupPolicy))
	})
	step(t, "the moment before a deletion restores", func(t *testing.T) {
		const key = "/registry/configmaps/default/precious"
		putConfigMap(t, api, "precious", 100)
		time.Sleep(changelog.Precision)
		before := time.Now().Format(time.RFC3339Nano)
		must(t, api.CoreV1().ConfigMaps("default").Delete(t.Context(), "precious", metav1.DeleteOptions{}))
		time.Sleep(time.Second)
		must(t, expect(b.holds(t, key, "--to-time", before) && !b.holds(t, key, "--to-time", time.Now().Format(time.RFC3339Nano)), "the wrong state"))
	})
	step(t, "it causes no writes while only its API server does", func(t *testing.T) { wantIdle(t, h.Namespace, h.Status.ControlPlaneNamespace) })
	step(t, "a Job folds the log", func(t *testing.T) {
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) {
			spec.Etcd.BackupPolicy.ChangeLog.FoldThreshold = new(resource.MustParse("1Mi"))
		})
		h.etcd(t).killOperator(t)
		for i := range 3 {
			putConfigMap(t, api, fmt.Sprint("large-", i), 500<<10+i)
			time.Sleep(1500 * time.Millisecond) // In one segment, each would be compressed against the last.
		}
		folded := b.awaitSnapshot(t, cluster, func(m catalog.Manifest) bool { return m.Origin == catalog.Fold })
		must(t, expect(folded.Timeline == string(timeline) && folded.Bundle.Fingerprint != "" && b.holds(t, "/registry/configmaps/default/large-0", "--backup", folded.ID), folded))
	})
	step(t, "an upgrade of etcd takes a snapshot first, and the log goes on", func(t *testing.T) {
		asked, version := time.Now(), h.Spec.Etcd.Managed.Version
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Managed.Version = etcdVersion(t, tools.Etcd37) })
		b.awaitSnapshot(t, cluster, func(m catalog.Manifest) bool {
			return m.Origin == catalog.Policy && m.TakenAt.After(asked) && m.Etcd.Version == version
		})
		e := h.etcd(t)
		e.await(t, func() error { return expect(strings.HasPrefix(string(e.Status.Version), "3.7"), e.Status) })
		h.settle(t)
		h.await(t, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
		must(t, expect(h.Status.BackupPolicy.Window.Timeline == timeline, h.Status.BackupPolicy))
	})
	step(t, "deletion stores the last write", func(t *testing.T) {
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy.ChangeLog.IntervalSeconds = 3600 })
		h.settle(t)
		time.Sleep(2 * time.Second)
		putConfigMap(t, h.api(t), "last", 100)
		remove(t, h.HostedCluster)
		must(t, expect(b.holds(t, "/registry/configmaps/default/last"), "the last write is lost"))
	})
}
