//go:build e2e && linux

package pods

import (
	"bytes"
	"context"
	"crypto/tls"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// TestManagedEtcd follows one cluster through its life, with a client writing throughout.
func TestManagedEtcd(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, v1beta1.ManagedEtcdSpec{Version: etcdVersion(t, tools.Etcd35)})
	clusterID, w := e.Status.ClusterID, startWriter(t, e)
	underWrites := func(name string, run func(*testing.T, managed)) {
		step(t, name, func(t *testing.T) {
			run(t, e)
			e.settle(t)
			w.verify(t)
			must(t, expect(e.Status.ClusterID == clusterID, e.Status))
		})
	}
	underWrites("scales to 3", func(t *testing.T, e managed) { e.scale(t, 3) })
	underWrites("scales to 5", func(t *testing.T, e managed) { e.scale(t, 5) })
	underWrites("scales to 3 though the leader must leave", scaleDownPastLeader)
	underWrites("a wiped leader rejoins", rejoinWiped)
	underWrites("defragments at the threshold", defragmentAtThreshold)
	underWrites("renews its certificates", renewCertificates)
	underWrites("upgrades to 3.6 though the operator is killed", upgradeAcrossCrash)
	underWrites("refuses a downgrade", refuseDowngrade)
	underWrites("scales to 5 over the volumes of removed members", func(t *testing.T, e managed) { e.scale(t, 5) })
	underWrites("keeps its data at zero, and comes back smaller", func(t *testing.T, e managed) {
		e.scale(t, 0)
		awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.ScaledToZeroReason)
		must(t, expect(len(e.podUIDs(t)) == 0, e.podUIDs(t)))
		e.scale(t, 1)
	})
}

func scaleDownPastLeader(t *testing.T, e managed) {
	etcd := e.dial(t, -1)
	members, err := etcd.MemberList(t.Context())
	must(t, err)
	for _, m := range members.Members {
		if m.Name == e.names.Pod(4) {
			_, err = etcd.MoveLeader(t.Context(), m.ID)
			must(t, err)
		}
	}
	e.scale(t, 3)
	members, err = e.dial(t, 0).MemberList(t.Context())
	must(t, err)
	must(t, expect(len(members.Members) == 3 && strings.Contains(e.operatorLog(), "Moving leadership from main-4"), members))
}

func rejoinWiped(t *testing.T, e managed) {
	leader := e.leader(t)
	id := e.Status.Members[leader].ID
	e.wipe(t, leader)
	e.await(t, func() error {
		m, last := e.Status.Members[leader], e.Status.LastOperation
		return expect(m.State == v1beta1.MemberReady && m.ID != id && last.Type == v1beta1.JoinOperation && last.State == v1beta1.OperationSucceeded, e.Status)
	})
	if !slices.ContainsFunc(strings.Split(e.operatorLog(), "\n"), func(line string) bool {
		return strings.Contains(line, "as a learner") && strings.Contains(line, string(e.Status.LastOperation.RunID))
	}) {
		t.Errorf("the log has no learner under the run ID %s", e.Status.LastOperation.RunID)
	}
}

func defragmentAtThreshold(t *testing.T, e managed) {
	e.fragment(t)
	leader, logged := e.names.Pod(e.leader(t)), len(e.operatorLog())
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Threshold = new(resource.MustParse("8Mi")) })
	e.awaitCompact(t)
	e.settle(t)
	wantLeaderLast(t, e.operatorLog()[logged:], "Defragmenting ", leader)
	e.wantDefragmentedInTurn(t)
}

// wantLeaderLast checks that the log has three members take their turn, and the leader hand over before its own.
func wantLeaderLast(t *testing.T, log, verb, leader string) {
	t.Helper()
	before, after, _ := strings.Cut(log, "Moving leadership from "+leader)
	for _, name := range []string{"main-0", "main-1", "main-2"} {
		if strings.Contains(before, verb+name) == (name == leader) || strings.Contains(after, verb+name) != (name == leader) {
			t.Errorf("%s is out of turn, with %s leading:\n%s", name, leader, log)
		}
	}
}

func renewCertificates(t *testing.T, e managed) {
	served := func(ctx context.Context) (serials []string) {
		config, err := e.access(ctx)
		must(t, err)
		config.TLS.ServerName = e.names.ClientHost()
		for _, address := range config.Addresses {
			conn, err := (&tls.Dialer{Config: config.TLS}).DialContext(ctx, "tcp", address+":2379")
			must(t, err)
			serials = append(serials, conn.(*tls.Conn).ConnectionState().PeerCertificates[0].SerialNumber.String()) //nolint:forcetypeassert // A tls.Dialer returns one.
			must(t, conn.Close())
		}
		return serials
	}
	secret := read(t, &corev1.Secret{ObjectMeta: objects.Named(e.Namespace, e.names.MemberSecret())})
	old, oldSerial, pods := secret.DeepCopy(), served(t.Context())[0], e.podUIDs(t)
	leader, logged := e.names.Pod(e.leader(t)), len(e.operatorLog())
	edit(t, e.HCPEtcdCluster, func() { e.Annotations = map[string]string{v1beta1.RenewCertificatesAnnotation: "now"} })
	e.awaitOperation(t, v1beta1.UpdateOperation, "")
	e.settle(t)
	for key, value := range read(t, secret).Data {
		if bytes.Equal(value, old.Data[key]) {
			t.Errorf("%s was not renewed", key)
		}
	}
	if slices.Contains(served(t.Context()), oldSerial) || slices.Contains(e.podUIDs(t), pods[0]) {
		t.Error("a member still has its old certificates")
	}
	wantLeaderLast(t, e.operatorLog()[logged:], "Restarting ", leader)
}

func upgradeAcrossCrash(t *testing.T, e managed) {
	version := etcdVersion(t, tools.Etcd36)
	record := &corev1.ConfigMap{ObjectMeta: objects.Named(e.Namespace, e.names.Record())}
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = version })
	e.await(t, func() error {
		return expect(slices.ContainsFunc(e.Status.Members, func(m v1beta1.EtcdMemberStatus) bool { return string(m.Version) == version }), e.Status)
	})
	e.killOperator(t)
	must(t, expect(strings.Contains(read(t, record).Data["state.yaml"], "phase: Rolling"), record.Data))
	e.settle(t)
	last := e.Status.LastOperation
	must(t, expect(string(e.Status.Version) == version && last.Type == v1beta1.UpgradeOperation && last.State == v1beta1.OperationSucceeded, e.Status))
	must(t, expect(!strings.Contains(read(t, record).Data["state.yaml"], "upgrade"), record.Data))
}

func refuseDowngrade(t *testing.T, e managed) {
	pods, version := e.podUIDs(t), e.Spec.Managed.Version
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = etcdVersion(t, tools.Etcd35) })
	e.awaitError(t, v1beta1.VersionRefusedCode, "never downgraded")
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, "")
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = version })
	e.settle(t)
	must(t, expect(slices.Equal(pods, e.podUIDs(t)), "a pod was replaced"))
}
