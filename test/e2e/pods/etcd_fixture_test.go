//go:build e2e && linux

package pods

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// managed is an HCPEtcdCluster under test.
type managed struct {
	*v1beta1.HCPEtcdCluster
	names naming.Etcd
	// clientTLS, if set, reaches the members whether or not there is an HCPEtcdCluster yet.
	clientTLS *tls.Config
}

func draftEtcd(t *testing.T, spec v1beta1.ManagedEtcdSpec) managed {
	t.Helper()
	return managedAs(&v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named(newNamespace(t), "main"), Spec: v1beta1.EtcdSpec{Managed: &spec}})
}

func managedAs(cluster *v1beta1.HCPEtcdCluster) managed {
	return managed{HCPEtcdCluster: cluster, names: naming.EtcdOf(cluster)}
}

func startEtcd(t *testing.T, spec v1beta1.ManagedEtcdSpec) managed {
	t.Helper()
	e := draftEtcd(t, spec)
	create(t, e.HCPEtcdCluster)
	e.settle(t)
	return e
}

func etcdVersion(t *testing.T, minor tools.EtcdMinor) string {
	t.Helper()
	version, err := tools.EtcdVersion(t.Context(), minor)
	must(t, err)
	return version
}

func (e managed) edit(t *testing.T, change func(*v1beta1.ManagedEtcdSpec)) {
	t.Helper()
	edit(t, e.HCPEtcdCluster, func() { change(e.Spec.Managed) })
}

func (e managed) await(t *testing.T, check func() error) {
	t.Helper()
	await(t, e.HCPEtcdCluster, check)
}

// settle waits until the spec has been carried out.
func (e managed) settle(t *testing.T) {
	t.Helper()
	e.await(t, func() error {
		s, want := e.Status, *e.Spec.Managed.Replicas
		progressing := meta.FindStatusCondition(s.Conditions, v1beta1.Progressing)
		return expect(progressing != nil && progressing.ObservedGeneration == e.Generation && progressing.Status == metav1.ConditionFalse &&
			s.Replicas == want && s.ReadyReplicas == want && s.UpdatedReplicas == want && len(s.LastErrors) == 0, s)
	})
}

func (e managed) awaitError(t *testing.T, code v1beta1.Word, mentions string) {
	t.Helper()
	e.await(t, func() error {
		return expect(slices.ContainsFunc(e.Status.LastErrors, func(fault v1beta1.EtcdError) bool {
			return fault.Code == code && strings.Contains(string(fault.Description), mentions)
		}), e.Status)
	})
}

func (e managed) awaitOperation(t *testing.T, kind v1beta1.Word, mentions string) {
	t.Helper()
	e.await(t, func() error {
		last := e.Status.LastOperation
		return expect(last.Type == kind && strings.Contains(string(last.Description), mentions), e.Status)
	})
}

func (e managed) scale(t *testing.T, replicas int32) {
	t.Helper()
	must(t, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		scale, subresource := &autoscalingv1.Scale{}, management.Client.SubResource("scale")
		must(t, subresource.Get(t.Context(), e.HCPEtcdCluster, scale))
		scale.Spec.Replicas = replicas
		return subresource.Update(t.Context(), e.HCPEtcdCluster, client.WithSubResourceBody(scale))
	}))
	e.settle(t)
}

func (e managed) pod(t *testing.T, ordinal int) *corev1.Pod {
	t.Helper()
	return read(t, &corev1.Pod{ObjectMeta: objects.Named(e.Namespace, e.names.Pod(ordinal))})
}

func (e managed) claim(t *testing.T, ordinal int) *corev1.PersistentVolumeClaim {
	t.Helper()
	return read(t, &corev1.PersistentVolumeClaim{ObjectMeta: objects.Named(e.Namespace, e.names.Claim(ordinal))})
}

func (e managed) podUIDs(t *testing.T) (uids []types.UID) {
	t.Helper()
	for _, pod := range podsOf(t, e.Namespace, "etcd") {
		uids = append(uids, pod.UID)
	}
	return uids
}

// leader waits out a status from a probe that met an election, or that the leader did not answer.
func (e managed) leader(t *testing.T) (ordinal int) {
	t.Helper()
	e.await(t, func() error {
		ordinal = slices.IndexFunc(e.Status.Members, func(m v1beta1.EtcdMemberStatus) bool { return m.Role == v1beta1.LeaderRole })
		return expect(ordinal >= 0, e.Status)
	})
	return ordinal
}

// wipe empties the members' volumes under them, and has them crash.
func (e managed) wipe(t *testing.T, ordinals ...int) {
	t.Helper()
	for _, ordinal := range ordinals {
		must(t, management.Signal(t.Context(), e.pod(t, ordinal), "STOP"))
	}
	for _, ordinal := range ordinals {
		must(t, os.RemoveAll(management.VolumeDir(e.claim(t, ordinal))+"/data"))
		must(t, management.Signal(t.Context(), e.pod(t, ordinal), "KILL"))
	}
}

// killOperator has the control-plane-operator crash.
func (e managed) killOperator(t *testing.T) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		pods := podsOf(t, e.Namespace, naming.ControlPlaneOperator)
		if len(pods) == 0 {
			return errors.New("the operator has no pod")
		}
		return management.Signal(ctx, &pods[0], "KILL")
	})
}

// replaceOperator has it crash, and spares the next one the wait for a restart and for the Lease.
func (e managed) replaceOperator(t *testing.T) {
	t.Helper()
	e.killOperator(t)
	for _, pod := range podsOf(t, e.Namespace, naming.ControlPlaneOperator) {
		must(t, client.IgnoreNotFound(management.Client.Delete(t.Context(), &pod)))
		must(t, management.AwaitGone(t.Context(), &pod))
	}
	must(t, client.IgnoreNotFound(management.Client.Delete(t.Context(), &coordinationv1.Lease{ObjectMeta: objects.Named(e.Namespace, naming.ControlPlaneOperatorLease)})))
}

func (e managed) operatorLog() (log string) {
	for _, text := range management.Logs(e.Namespace, naming.ControlPlaneOperator) {
		log += text
	}
	return log
}

func (e managed) access(ctx context.Context) (member.Config, error) {
	if e.clientTLS != nil {
		var pods corev1.PodList
		err := management.Client.List(ctx, &pods, client.InNamespace(e.names.Namespace), client.MatchingLabels(e.names.Selector()))
		return etcdaccess.OfPods(draftDruid(e.names.Namespace), member.Config{TLS: e.clientTLS, Timeout: 2 * time.Second, Patient: true}, pods.Items), err
	}
	cluster := &v1beta1.HCPEtcdCluster{}
	if err := management.Client.Get(ctx, client.ObjectKey{Namespace: e.names.Namespace, Name: e.names.Name}, cluster); err != nil {
		return member.Config{}, err
	}
	config, err := etcdaccess.Config(ctx, management.Client, cluster)
	config.Timeout, config.Patient = 2*time.Second, true
	return config, err
}

// dial returns a client of one member, the leader if ordinal is negative.
func (e managed) dial(t *testing.T, ordinal int) *clientv3.Client {
	t.Helper()
	if ordinal < 0 {
		ordinal = e.leader(t)
	}
	config, err := e.access(t.Context())
	must(t, err)
	etcd, err := config.Dial(t.Context(), e.names.URL(e.names.Pod(ordinal), int32(e.Spec.Managed.Ports.Client)))
	must(t, err)
	t.Cleanup(func() { _ = etcd.Close() })
	return etcd
}

func (e managed) put(t *testing.T, key, value string) {
	t.Helper()
	_, err := e.dial(t, -1).Put(t.Context(), key, value)
	must(t, err)
}

func (e managed) wantValue(t *testing.T, key, value string) {
	t.Helper()
	found, err := e.dial(t, -1).Get(t.Context(), key)
	must(t, err)
	must(t, expect(found.Count == 1 && string(found.Kvs[0].Value) == value, found))
}

// fill writes that many values of 256 KiB under one key, or under as many keys, and returns the first refusal.
func fill(ctx context.Context, etcd *clientv3.Client, values int, distinct bool) (err error) {
	for i := 0; i < values && err == nil; i++ {
		key := "/junk/"
		if distinct {
			key += fmt.Sprint(i)
		}
		_, err = etcd.Put(ctx, key, strings.Repeat("x", 256<<10))
	}
	return err
}

// fragment leaves 16 MiB free in each member's database.
func (e managed) fragment(t *testing.T) {
	t.Helper()
	etcd := e.dial(t, -1)
	must(t, fill(t.Context(), etcd, 64, false))
	deleted, err := etcd.Delete(t.Context(), "/junk/")
	must(t, err)
	_, err = etcd.Compact(t.Context(), deleted.Header.Revision, clientv3.WithCompactPhysical())
	must(t, err)
	eventually(t, func(ctx context.Context) error {
		_, putErr := etcd.Put(ctx, "/tick", "") // bbolt counts pages as free only after later transactions.
		config, err := e.access(ctx)
		survey := config.Probe(ctx)
		return errors.Join(putErr, err, expect(!slices.ContainsFunc(survey, func(m member.Member) bool { return m.Size-m.SizeInUse < 12<<20 }), survey))
	})
}

// awaitCompact waits until every member's database is smaller than 4 MiB.
func (e managed) awaitCompact(t *testing.T) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		config, err := e.access(ctx)
		survey := config.Probe(ctx)
		return errors.Join(err, expect(!slices.ContainsFunc(survey, func(m member.Member) bool { return m.Err != nil || m.Size > 4<<20 }), survey))
	})
}
