//go:build e2e && linux

package pods

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/restorer"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/volume"
	"github.com/hcp-holdfast/holdfast/test/command"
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
		bad, s := b.backUp(t, namespace, "bad"), b.Store(t, "etcd", "")
		m := b.awaitSnapshot(t, v1beta1.Word(e.UID), func(m catalog.Manifest) bool { return m.ID == bad.Status.BackupID })
		must(t, s.Delete(t.Context(), m.ObjectPath()))
		_, err := s.Put(t.Context(), m.ObjectPath(), bytes.NewReader(storetest.Bytes(int(m.Object.Size))))
		must(t, err)
		e.wantRefused(t, draftRestore(namespace, "damaged", fromBackup("bad")), "damaged")
	})
	step(t, "a wrong key is refused while the cluster serves", func(t *testing.T) { refuseWrongKey(t, e, b) })
	step(t, "a volume without room is refused while the cluster serves", func(t *testing.T) {
		// The running member keeps the directory that it has. Only the Job gets the small one.
		dir := management.VolumeDir(e.claim(t, 2))
		must(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=100m"))
		defer func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) }()
		e.wantRefused(t, draftRestore(namespace, "cramped", fromBackup("good")), "main-2: the volume has 100 MiB free", "storage.persistentVolume.size")
	})
	step(t, "members that cannot start on the restored data go back to the old", func(t *testing.T) { rollBack(t, e) })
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
	step(t, "no Job starts while a pod of one that was called off may yet run", func(t *testing.T) { waitForLatePod(t, e) })
	step(t, "old members that come back after a recovery are shut out", func(t *testing.T) { shutOutOldMembers(t, e) })
	step(t, "with no survivor, the latest backup is restored", func(t *testing.T) {
		e.put(t, "state", "latest")
		latest := b.backUp(t, namespace, "latest")
		e.wipe(t, 0, 1, 2)
		awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.DataLostReason)
		source := v1beta1.EtcdRestoreSource{Type: v1beta1.LatestRestoreSource, Storage: b.storage}
		runRestore(t, draftRestore(namespace, "lost", source), v1beta1.RestoreSucceededReason, latest.Status.BackupID)
		e.wantOneCluster(t, "latest")
	})
}

// wantRefused wants a restore to fail with that cause, and the same pods to go on serving the state "new".
func (e managed) wantRefused(t *testing.T, r *v1beta1.HCPEtcdRestore, causes ...string) {
	t.Helper()
	pods := e.podUIDs(t)
	create(t, r)
	for _, cause := range causes {
		wantEnd(t, r, v1beta1.RestoreFailedReason, cause)
	}
	e.wantOneCluster(t, "new")
	must(t, expect(slices.Equal(pods, e.podUIDs(t)), "a member was restarted"))
}

func refuseWrongKey(t *testing.T, e managed, b bucket) {
	encryptTo := func(recipients ...v1beta1.AgeRecipient) {
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Backup.Age.Recipients = recipients })
		e.settle(t)
	}
	lost, err := command.NewKey(t.TempDir())
	must(t, err)
	e.put(t, "state", "sealed")
	encryptTo(v1beta1.AgeRecipient(lost.Recipient))
	b.backUp(t, e.Namespace, "sealed")
	encryptTo()
	e.put(t, "state", "new")

	wrong, r := b.identitySecret(t, e.Namespace), draftRestore(e.Namespace, "wrong-key", fromBackup("sealed"))
	r.Spec.Source.IdentitySecret.Name = wrong.Name
	create(t, wrong)
	e.wantRefused(t, r, "no key opens", lost.Recipient, b.key.Recipient)
}

// rollBack spoils what two members have staged, after it has passed its checks.
func rollBack(t *testing.T, e managed) {
	clusterID, release := e.Status.ClusterID, e.holdPods(t, 0, 1, 2)
	r := draftRestore(e.Namespace, "spoilt", fromBackup("good"))
	create(t, r)
	awaitCondition(t, r, v1beta1.RestoreCompleted, metav1.ConditionFalse, string(etcdplan.Swapping))
	generation := restorer.Record(t.Context(), management.Client, e.HCPEtcdCluster).Generation
	for ordinal := range 2 {
		must(t, os.Truncate(volume.Dir(e.dataDir(t, ordinal).Staged(generation)).Database(), 100))
	}
	release()
	for ordinal := range 3 {
		eventually(t, func(context.Context) error {
			_, err := os.Stat(e.dataDir(t, ordinal).Staged(generation))
			return expect(os.IsNotExist(err), "a member has not changed over")
		})
	}
	e.outwait(t, etcdplan.Swapping)
	wantEnd(t, r, v1beta1.RestoreFailedReason, "have not formed one cluster")
	e.wantOneCluster(t, "new")
	must(t, expect(e.Status.ClusterID == clusterID, e.Status))
}

// waitForLatePod stands a pod that is never scheduled in for that of an earlier restore's Job.
func waitForLatePod(t *testing.T, e managed) {
	member := e.pod(t, 0).Spec
	late := &corev1.Pod{ObjectMeta: objects.Named(e.Namespace, "late"), Spec: corev1.PodSpec{
		SchedulingGates: []corev1.PodSchedulingGate{{Name: "example.com/held"}},
		SecurityContext: member.SecurityContext,
		Containers:      []corev1.Container{{Name: "stage", Image: member.Containers[0].Image, SecurityContext: member.Containers[0].SecurityContext}},
	}}
	late.Labels = labels.Merge(apply.Managed, labels.Set{naming.RestoreLabel: e.Name, batchv1.JobNameLabel: "called-off"})
	r := draftRestore(e.Namespace, "next", fromBackup("good"))
	r.Spec.DryRun = true
	create(t, late, r)
	awaitCondition(t, r, v1beta1.RestoreCompleted, metav1.ConditionFalse, string(etcdplan.Staging))
	id := restorer.Record(t.Context(), management.Client, e.HCPEtcdCluster).Restore.ID
	first := &batchv1.Job{ObjectMeta: objects.Named(e.Namespace, "restore-"+id+"-staging-0")}
	for range 30 {
		err := management.Client.Get(t.Context(), client.ObjectKeyFromObject(first), first)
		must(t, expect(apierrors.IsNotFound(err), first.Name+" is there"))
		time.Sleep(100 * time.Millisecond)
	}
	remove(t, late)
	wantEnd(t, r, v1beta1.DryRunSucceededReason, "")
}

// shutOutOldMembers keeps two members away with their data, so that they come back as a majority of the old cluster.
func shutOutOldMembers(t *testing.T, e managed) {
	e.put(t, "state", "survived")
	e.wantOneCluster(t, "survived")
	old, release := e.Status.DeepCopy(), e.holdPods(t, 0, 2)
	for _, ordinal := range []int{0, 2} {
		must(t, management.Client.Delete(t.Context(), e.pod(t, ordinal), client.GracePeriodSeconds(1)))
	}
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.QuorumUnavailableReason)
	r := draftRestore(e.Namespace, "survivor", v1beta1.EtcdRestoreSource{Type: v1beta1.SurvivorRestoreSource})
	create(t, r)
	awaitCondition(t, r, v1beta1.RestoreCompleted, metav1.ConditionFalse, string(etcdplan.Inspecting))
	id := restorer.Record(t.Context(), management.Client, e.HCPEtcdCluster).Restore.ID
	inspection := &batchv1.Job{ObjectMeta: objects.Named(e.Namespace, "restore-"+id+"-inspecting-1")}
	await(t, inspection, func() error { return expect(inspection.Status.Succeeded == 1, inspection.Status) })
	e.outwait(t, etcdplan.Inspecting)
	wantEnd(t, r, v1beta1.RestoreSucceededReason, "main-0 is passed over")
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionTrue, "")
	recovered := e.Status.ClusterID
	must(t, expect(r.Status.Plan.Survivor == "main-1" && recovered != old.ClusterID, e.Status))
	e.wantValue(t, "state", "survived")
	e.put(t, "state", "recovered")

	release()
	e.wantOneCluster(t, "recovered")
	members, err := e.dial(t, 1).MemberList(t.Context())
	must(t, err)
	must(t, expect(len(members.Members) == 3 && e.Status.ClusterID == recovered, members))
	for _, ordinal := range []int{0, 2} {
		must(t, expect(e.Status.Members[ordinal].ID != old.Members[ordinal].ID, e.Status))
		_, err := os.Stat(volume.Dir(string(e.dataDir(t, ordinal)) + ".before-" + id + "-from-1").Database())
		must(t, err)
	}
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
