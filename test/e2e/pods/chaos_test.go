//go:build e2e && linux

package pods

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

var (
	rounds = flag.Int("rounds", 1, "how many operations TestManagedChaos disturbs")
	seed   = flag.Uint64("seed", 1, "chooses them, and their faults")
)

// TestManagedChaos lets faults fall on the operator's own work on a recorded etcd. After each round, the cluster must have
// mended itself, and its members and a restore must hold every acknowledged write.
func TestManagedChaos(t *testing.T) {
	t.Parallel()
	b, e := startBucket(t), draftEtcd(t, v1beta1.ManagedEtcdSpec{Replicas: new(int32(3))})
	e.Spec.BackupPolicy = objects.Policy(b.storage)
	e.Spec.BackupPolicy.Verification.Mode = v1beta1.Disabled
	create(t, objects.S3Secret(e.Namespace), e.HCPEtcdCluster)
	e.settle(t)
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
	clusterID, w := e.Status.ClusterID, startWriter(t, e)
	for round := range uint64(*rounds) {
		r := rand.New(rand.NewPCG(*seed, round))
		step(t, fmt.Sprint("seed ", *seed, ", round ", round), func(t *testing.T) {
			beginOperation(t, e, r)
			for range 4 {
				time.Sleep(time.Duration(r.IntN(3000)) * time.Millisecond)
				disturb(t, e, r)
			}
			e.awaitHealthy(t)
			w.forgive()
			w.verify(t)
			must(t, expect(e.Status.ClusterID == clusterID, e.Status))
			w.verifyRestore(t, b)
		})
	}
}

func beginOperation(t *testing.T, e managed, r *rand.Rand) {
	t.Helper()
	switch ordinal, request := r.IntN(3), fmt.Sprint(r.Uint32()); r.IntN(3) {
	case 0:
		t.Log("scaling between 3 and 5")
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { *spec.Replicas = 3 + 5 - *spec.Replicas })
	case 1:
		t.Log("renewing the certificates")
		edit(t, e.HCPEtcdCluster, func() { e.Annotations = map[string]string{v1beta1.RenewCertificatesAnnotation: request} })
	case 2:
		t.Log("wiping member", ordinal)
		e.wipe(t, ordinal)
	}
}

// disturb does nothing to a container that is not running just then.
func disturb(t *testing.T, e managed, r *rand.Rand) {
	t.Helper()
	component, kill := []string{"etcd", "etcd", naming.ControlPlaneOperator}[r.IntN(3)], r.IntN(2) == 0
	pods, which, lasts := podsOf(t, e.Namespace, component), r.IntN(60), time.Duration(500+r.IntN(4000))*time.Millisecond
	if len(pods) == 0 {
		return
	}
	pod := &pods[which%len(pods)]
	switch {
	case !kill:
		t.Log("pausing", pod.Name)
		if management.Signal(t.Context(), pod, "STOP") == nil {
			time.Sleep(lasts)
			_ = management.Signal(t.Context(), pod, "CONT")
		}
	case component == naming.ControlPlaneOperator:
		t.Log("killing", pod.Name)
		e.replaceOperator(t)
	default:
		t.Log("killing", pod.Name)
		_ = management.Signal(t.Context(), pod, "KILL")
		must(t, client.IgnoreNotFound(management.Client.Delete(t.Context(), pod))) // That spares the kubelet's backoff.
	}
}

// awaitHealthy goes by the members too, since the status may be from before the last fault.
func (e managed) awaitHealthy(t *testing.T) {
	t.Helper()
	e.await(t, func() error {
		access, err := e.access(t.Context())
		if err != nil {
			return err
		}
		survey := access.Probe(t.Context())
		healthy, _ := survey.Healthy()
		going := slices.ContainsFunc(podsOf(t, e.Namespace, "etcd"), func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
		return expect(len(healthy) == int(*e.Spec.Managed.Replicas) && !going, survey)
	})
	e.settle(t)
}

// verifyRestore waits for the log to reach the last acknowledged write, and compares a restore of it with them all.
func (w *writer) verifyRestore(t *testing.T, b bucket) {
	t.Helper()
	w.mu.Lock()
	missing := maps.Clone(w.acknowledged)
	w.mu.Unlock()
	revision, dir := slices.Max(slices.Collect(maps.Values(missing))), filepath.Join(t.TempDir(), "data")
	eventually(t, func(ctx context.Context) error {
		return command.Run(command.Holdfast(ctx, b.Env(), "restore", "--from", "s3://"+s3test.Bucket+"/etcd", "--data-dir", dir, fmt.Sprint("--to-revision=", revision))).Err()
	})
	restored := etcdtest.New(t, etcdtest.From(tools.Etcd37, dir))
	defer restored.Stop()
	stored, err := restored.Client.Get(t.Context(), "/writer/", clientv3.WithPrefix())
	must(t, err)
	for _, kv := range stored.Kvs {
		if missing[string(kv.Key)] == kv.ModRevision && string(kv.Value) == string(kv.Key) {
			delete(missing, string(kv.Key))
		}
	}
	must(t, expect(len(missing) == 0, missing))
}
