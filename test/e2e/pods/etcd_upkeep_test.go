//go:build e2e && linux

package pods

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func TestManagedEtcdUpkeep(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, v1beta1.ManagedEtcdSpec{
		Replicas: new(int32(3)), Version: etcdVersion(t, tools.Etcd37), Quota: new(resource.MustParse("32Mi")),
		Ports: v1beta1.EtcdPorts{Client: 12379, Peer: 12380, Metrics: 12381},
	})
	step(t, "defers defragmentation during a snapshot, and with a member down", func(t *testing.T) { deferDefragmentation(t, e) })
	step(t, "repairs NOSPACE by dropping history", func(t *testing.T) {
		must(t, expect(errors.Is(fill(t.Context(), e.dial(t, -1), 1000, false), rpctypes.ErrNoSpace), "etcd took every write"))
		e.awaitWritable(t)
		e.awaitCompact(t)
	})
	step(t, "leaves NOSPACE raised while the data is over the quota", func(t *testing.T) {
		e.settle(t)
		must(t, fill(t.Context(), e.dial(t, -1), 48, true))
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Quota = new(resource.MustParse("8Mi")) })
		e.settle(t)
		must(t, expect(errors.Is(fill(t.Context(), e.dial(t, -1), 1, false), rpctypes.ErrNoSpace), "etcd took the write"))
		e.awaitError(t, v1beta1.QuotaExceededCode, "raise the quota")
		must(t, expect(slices.Equal(e.Status.Alarms, []v1beta1.Word{"NOSPACE"}) && e.Status.DatabaseSizeBytes > 8<<20, e.Status))
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Quota = new(resource.MustParse("128Mi")) })
		e.awaitWritable(t)
		e.settle(t)
		e.wantValue(t, "/junk/0", strings.Repeat("x", 256<<10))
	})
	step(t, "refuses a schedule that never comes", func(t *testing.T) {
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Schedule = "0 0 31 2 *" })
		e.awaitError(t, v1beta1.ScheduleInvalidCode, "no day of any year")
	})
	if full() {
		step(t, "defragments on a schedule", func(t *testing.T) {
			e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Schedule = "* * * * *" })
			e.awaitOperation(t, v1beta1.DefragmentOperation, "Done")
		})
	}
	step(t, "never clears CORRUPT, and changes nothing under it", func(t *testing.T) { leaveCorrupt(t, e) })
}

func (e managed) awaitWritable(t *testing.T) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		config, err := e.access(ctx)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		etcd, err := config.Dial(ctx, config.Endpoints[0])
		if err == nil {
			defer etcd.Close()
			_, err = etcd.Put(ctx, "/writable", "")
		}
		return err
	})
}

func deferDefragmentation(t *testing.T, e managed) {
	e.fragment(t)
	follower := (e.leader(t) + 1) % 3
	snapshot, err := e.dial(t, follower).SnapshotWithVersion(t.Context()) // It stalls once its buffers are full.
	must(t, err)
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Threshold = new(resource.MustParse("8Mi")) })
	e.awaitOperation(t, v1beta1.DefragmentOperation, "is streaming a snapshot")

	other := e.pod(t, (follower+1)%3)
	must(t, management.Signal(t.Context(), other, "STOP"))
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.AllMembersReady, metav1.ConditionFalse, "")
	_, err = io.Copy(io.Discard, snapshot.Snapshot)
	must(t, err)
	e.awaitOperation(t, v1beta1.DefragmentOperation, "Waiting for "+other.Name)
	time.Sleep(5 * time.Second)
	config, err := e.access(t.Context())
	must(t, err)
	for _, m := range config.Probe(t.Context()) {
		must(t, expect(m.Err != nil || m.Size > 16<<20, m))
	}
	awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionTrue, "")
	must(t, management.Signal(t.Context(), other, "CONT"))
	e.awaitCompact(t)
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Threshold = new(resource.MustParse("0")) })
	e.settle(t)
	e.wantDefragmentedInTurn(t)
}

// wantDefragmentedInTurn goes by etcd's own logs: each of three members has been defragmented, alone and while it did not lead.
func (e managed) wantDefragmentedInTurn(t *testing.T) {
	t.Helper()
	const began, ended = "defragmenting", "finished defragmenting directory"
	type entry struct {
		member string
		At     time.Time `json:"ts"`
		Text   string    `json:"msg"`
	}
	var entries []entry
	eventually(t, func(context.Context) error {
		entries = nil
		done := map[string]bool{}
		for container, log := range management.Logs(e.Namespace, e.names.Name+"-") {
			for line := range strings.Lines(log) {
				next := entry{member: container}
				if _, text, _ := strings.Cut(line, " F "); json.Unmarshal([]byte(text), &next) == nil {
					entries = append(entries, next)
				}
				if next.Text == ended {
					done[container] = true
				}
			}
		}
		return expect(len(done) == 3, done)
	})
	slices.SortStableFunc(entries, func(a, b entry) int { return a.At.Compare(b.At) })
	leads, busy, turns := map[string]bool{}, "", 0
	for _, next := range entries {
		switch {
		case strings.Contains(next.Text, " became ") && strings.Contains(next.Text, " at term "):
			leads[next.member] = strings.Contains(next.Text, " became leader ")
		case next.Text == began:
			if busy != "" || leads[next.member] {
				t.Errorf("%s began at %s, with %q under way and the leaders %v", next.member, next.At, busy, leads)
			}
			busy, turns = next.member, turns+1
		case next.Text == ended:
			busy = ""
		}
	}
	if turns < 3 || !slices.Contains(slices.Collect(maps.Values(leads)), true) {
		t.Errorf("the logs tell of %d defragmentations, and the leaders %v", turns, leads)
	}
}

func leaveCorrupt(t *testing.T, e managed) {
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Defragmentation.Schedule = "" })
	e.settle(t)
	pods, maintenance := e.podUIDs(t), pb.NewMaintenanceClient(e.dial(t, -1).ActiveConnection())
	for _, alarm := range []pb.AlarmType{pb.AlarmType_CORRUPT, pb.AlarmType_NOSPACE} {
		_, err := maintenance.Alarm(t.Context(), &pb.AlarmRequest{Action: pb.AlarmRequest_ACTIVATE, MemberID: 1, Alarm: alarm})
		must(t, err)
	}
	e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Metrics = v1beta1.ExtensiveEtcdMetrics })
	e.awaitError(t, v1beta1.CorruptCode, "")
	time.Sleep(10 * time.Second)
	raised, err := maintenance.Alarm(t.Context(), &pb.AlarmRequest{Action: pb.AlarmRequest_GET})
	must(t, err)
	must(t, expect(len(raised.GetAlarms()) == 2 && slices.Equal(pods, e.podUIDs(t)), raised))
}
