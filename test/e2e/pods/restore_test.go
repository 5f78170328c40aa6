//go:build e2e && linux

package pods

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

func TestRestoreUnderFaults(t *testing.T) {
	t.Parallel()
	b, e := startBucket(t), startEtcd(t, v1beta1.ManagedEtcdSpec{Replicas: new(int32(3))})
	namespace := e.Namespace
	create(t, objects.S3Secret(namespace))
	e.put(t, "state", "old")
	good := b.backUp(t, namespace, "good")
	e.put(t, "state", "new")

	step(t, "a damaged backup is refused while the cluster serves", func(t *testing.T) {
		bad, pods, s := b.backUp(t, namespace, "bad"), e.podUIDs(t), b.Store(t, "etcd", "")
		m := b.awaitSnapshot(t, v1beta1.Word(e.UID), func(m catalog.Manifest) bool { return m.ID == bad.Status.BackupID })
		must(t, s.Delete(t.Context(), m.ObjectPath()))
		_, err := s.Put(t.Context(), m.ObjectPath(), bytes.NewReader(storetest.Bytes(int(m.Object.Size))))
		must(t, err)
		runRestore(t, draftRestore(namespace, "damaged", fromBackup("bad")), v1beta1.RestoreFailedReason, "damaged")
		e.wantOneCluster(t, "new")
		must(t, expect(slices.Equal(pods, e.podUIDs(t)), "a member was restarted"))
	})
	step(t, "the operator is killed at each step", func(t *testing.T) {
		r, killed := draftRestore(namespace, "killed", fromBackup("good")), []string{""}
		create(t, r)
		for {
			await(t, r, func() error { return expect(!slices.Contains(killed, stateOf(r).Reason), r.Status) })
			if r.Finished() {
				break
			}
			killed = append(killed, stateOf(r).Reason)
			e.replaceOperator(t)
		}
		t.Log("killed in", killed[1:])
		wantEnd(t, r, v1beta1.RestoreSucceededReason, good.Status.BackupID)
		must(t, expect(slices.Contains(killed, "Staging") && slices.Contains(killed, "Swapping"), killed))
		e.wantOneCluster(t, "old")
	})
	step(t, "a request that is deleted midway leaves one cluster", func(t *testing.T) {
		e.put(t, "state", "newer")
		for _, when := range [][2]string{{"Staging", "newer"}, {"Swapping", "old"}} {
			r := draftRestore(namespace, strings.ToLower(when[0]), fromBackup("good"))
			create(t, r)
			awaitCondition(t, r, v1beta1.RestoreCompleted, metav1.ConditionFalse, when[0])
			if when[0] == "Swapping" {
				runRestore(t, draftRestore(namespace, "second", fromBackup("good")), v1beta1.RestoreRejectedReason, "under way")
			}
			remove(t, r)
			e.await(t, func() error { return expect(e.Status.LastOperation.State == v1beta1.OperationSucceeded, e.Status) })
			e.wantOneCluster(t, when[1])
		}
	})
	step(t, "with no survivor, the latest backup is restored", func(t *testing.T) {
		e.put(t, "state", "latest")
		latest := b.backUp(t, namespace, "latest")
		e.wipe(t, 0, 1, 2)
		awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.DataLostReason)
		source := v1beta1.EtcdRestoreSource{Type: v1beta1.LatestRestoreSource, EtcdRestorePoint: v1beta1.EtcdRestorePoint{Storage: b.storage}}
		runRestore(t, draftRestore(namespace, "lost", source), v1beta1.RestoreSucceededReason, latest.Status.BackupID)
		e.wantOneCluster(t, "latest")
	})
}

// TestRestoreByHand uses nothing that the Default feature set lacks.
func TestRestoreByHand(t *testing.T) {
	t.Parallel()
	e := draftEtcd(t, v1beta1.ManagedEtcdSpec{Replicas: new(int32(3))})
	e.Name = naming.EtcdCluster
	e = managedAs(e.HCPEtcdCluster)
	create(t, e.HCPEtcdCluster)
	e.settle(t)
	e.put(t, "state", "kept")
	e.wantOneCluster(t, "kept")
	e.wipe(t, 0, 2)
	image := e.pod(t, 1).Spec.InitContainers[0].Image
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Replicas = new(int32(0)) })
	e.await(t, func() error { return expect(e.Status.Replicas == 0, e.Status) })
	job := fromRunbook(t, &batchv1.Job{}, "quorum-by-hand", 0, "clusters-shop", e.Namespace, "HOLDFAST_IMAGE", image)
	create(t, job)
	await(t, job, func() error { return expect(job.Status.Succeeded == 1, job.Status) })
	remove(t, e.claim(t, 0))
	remove(t, e.claim(t, 2))
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Replicas = new(int32(3)) })
	e.wantOneCluster(t, "kept")
	_, err := os.Stat(management.VolumeDir(e.claim(t, 1)) + "/data.before-by-hand-1/member/snap/db")
	must(t, err)
}

func TestRestoreSnapshotURL(t *testing.T) {
	t.Parallel()
	b, source := startBucket(t), startEtcd(t, v1beta1.ManagedEtcdSpec{})
	create(t, objects.S3Secret(source.Namespace))
	source.put(t, "state", "copied")
	stream, err := source.dial(t, 0).Snapshot(t.Context())
	must(t, err)
	snapshot, err := io.ReadAll(stream)
	must(t, err)
	var signed atomic.Bool
	address, ca := serveTLS(t, func(w http.ResponseWriter, r *http.Request) {
		if !signed.Load() || r.URL.Query().Get("sig") != "HUNTER2" {
			http.Error(w, "no access to "+r.URL.String(), http.StatusForbidden)
			return
		}
		_, _ = w.Write(snapshot)
	})
	copyFrom := func(url string) managed {
		e := draftEtcd(t, v1beta1.ManagedEtcdSpec{Storage: v1beta1.ManagedEtcdStorageSpec{RestoreSnapshotURL: []v1beta1.RestoreSnapshotURL{v1beta1.RestoreSnapshotURL(url)}}})
		e.Spec.BackupPolicy = objects.Policy(b.storage)
		e.Spec.BackupPolicy.Storage.S3.CABundle, e.Spec.BackupPolicy.Verification.Mode = ca, v1beta1.Disabled
		create(t, objects.S3Secret(e.Namespace), e.HCPEtcdCluster)
		return e
	}
	plain, ours := copyFrom(address+"/snapshot.db?sig=HUNTER2"), copyFrom(string(b.backUp(t, source.Namespace, "b").Status.SnapshotURL))

	message := awaitCondition(t, plain.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.RestoreFailedReason)
	must(t, expect(strings.Contains(message, "403") && !strings.Contains(message+plain.operatorLog(), "HUNTER2") && plain.Status.ClusterID == "", plain.Status))
	signed.Store(true)
	for _, e := range []managed{ours, plain} {
		e.settle(t)
		e.wantValue(t, "state", "copied")
		b.awaitSnapshot(t, v1beta1.Word(e.UID), func(catalog.Manifest) bool { return true })
	}
}
