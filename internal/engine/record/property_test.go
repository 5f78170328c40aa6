package record_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// witness is the source as it was at one revision.
type witness struct {
	dump etcdtest.Dump
	hash *clientv3.HashKVResponse
}

// history makes random changes to a fixture.
type history struct {
	*fixture
	random *rand.Rand
	// ttls has every lease that was granted, and leases those that are alive.
	ttls      map[int64]int64
	leases    []clientv3.LeaseID
	compacted int64
}

func (h *history) key() string { return fmt.Sprintf("/%d/%d", h.random.IntN(4), h.random.IntN(12)) }

func (h *history) putOp(key string) clientv3.Op {
	var options []clientv3.OpOption
	if len(h.leases) > 0 && h.random.IntN(3) == 0 {
		options = append(options, clientv3.WithLease(h.leases[h.random.IntN(len(h.leases))]))
	}
	return clientv3.OpPut(key, strings.Repeat(fmt.Sprint(h.random.Uint64()), []int{0, 1, 50, 5000}[h.random.IntN(4)]), options...)
}

func (h *history) step() {
	var err error
	switch ctx, etcd, dice := h.Context(), h.etcd.Client, h.random.IntN(100); {
	case dice < 45:
		_, err = etcd.Do(ctx, h.putOp(h.key()))
	case dice < 60:
		_, err = etcd.Txn(ctx).Then(h.putOp("/0"+h.key()[2:]), clientv3.OpDelete("/1/1", clientv3.WithPrefix()), h.putOp("/2"+h.key()[2:])).Commit()
	case dice < 68:
		_, err = etcd.Delete(ctx, h.key())
	case dice < 72:
		_, err = etcd.Delete(ctx, h.key()[:3], clientv3.WithPrefix())
	case dice < 78:
		lease, err := etcd.Grant(ctx, 1000+h.random.Int64N(1000))
		h.must(err)
		h.leases, h.ttls[int64(lease.ID)] = append(h.leases, lease.ID), lease.TTL
	case dice < 81 && len(h.leases) > 0:
		_, err = etcd.Revoke(ctx, h.leases[0])
		h.leases = h.leases[1:]
	case dice < 85:
		// A compaction past the log's end is a gap, which has a test of its own.
		if stored := h.recorder.State().Stored; stored > h.compacted {
			h.compacted += 1 + h.random.Int64N(stored-h.compacted)
			_, err = etcd.Compact(ctx, h.compacted, clientv3.WithCompactPhysical())
		}
	case dice < 92:
		h.flush()
	case dice < 97:
		h.kill()
		_, err = etcd.Do(ctx, h.putOp(h.key()))
		h.settings.Codec = codec.All[h.random.IntN(len(codec.All))]
		h.start()
	case dice < 98:
		h.snapshot()
	case dice < 99:
		h.fold()
	}
	h.must(err)
}

func hashOf(f *fixture, etcd *etcdtest.Cluster, revision int64) *clientv3.HashKVResponse {
	f.Helper()
	hash, err := etcd.Client.HashKV(f.Context(), etcd.Endpoints()[0], revision)
	f.must(err)
	return hash
}

// check reports whether the hashes could be compared, which they cannot if a fold has dropped history that the source had.
func (h *history) check(w witness) (hashed bool) {
	revision := w.dump.Revision
	restored := h.boot(chain.Target{Revision: revision})
	defer restored.Stop()
	h.must(restored.Holds(h.Context(), w.dump))
	for _, r := range w.dump.Records {
		// A lease that was revoked before the recorder could ask has the fallback's minute.
		if lease, err := restored.Client.TimeToLive(h.Context(), clientv3.LeaseID(r.Lease)); r.Lease != 0 && (err != nil || lease.GrantedTTL != h.ttls[r.Lease] && lease.GrantedTTL != 60) {
			h.Errorf("revision %d: the lease of %s is %+v, %v", revision, r.Key, lease, err)
		}
	}
	if own := hashOf(h.fixture, restored, revision).CompactRevision; own > w.hash.CompactRevision {
		return false
	} else if own < w.hash.CompactRevision {
		_, err := restored.Client.Compact(h.Context(), w.hash.CompactRevision, clientv3.WithCompactPhysical())
		h.must(err)
	}
	if got := hashOf(h.fixture, restored, revision); got.Hash != w.hash.Hash || got.Header.Revision != revision {
		h.Errorf("revision %d: HashKV is %+v, not %+v", revision, got, w.hash)
	}
	return true
}

func TestAnyRevisionRestoresAsTheSourceHadIt(t *testing.T) {
	seeds := uint64(1)
	if os.Getenv("FULL") != "" {
		seeds = 8
	}
	for i, minor := range tools.EtcdMinors {
		for seed := range seeds {
			t.Run(fmt.Sprint(minor, "/", seed), func(t *testing.T) {
				h := &history{fixture: newFixture(t, etcdtest.Options{Minor: minor}), random: rand.New(rand.NewPCG(seed, uint64(i))), ttls: map[int64]int64{}}
				h.play()
			})
		}
	}
}

func (h *history) play() {
	h.settings.MemoryLimit = 256 << 10
	h.start()
	h.snapshot()
	var witnesses []witness
	for n := range 400 {
		if h.step(); n == 10 || n == 399 || h.random.IntN(80) == 0 {
			dump := h.dump()
			witnesses = append(witnesses, witness{dump, hashOf(h.fixture, h.etcd, dump.Revision)})
		}
	}
	h.must(h.recorder.Attest(h.soon()))
	if timelines := h.inventory().Timelines; len(timelines) != 1 {
		h.Fatalf("the log has broken: %s", timelines[1].Cause)
	}
	var hashed int
	for _, w := range witnesses {
		if h.check(w) {
			hashed++
		}
	}
	if hashed == 0 {
		h.Error("no hash could be compared")
	}
	if report, err := drill.Run(h.Context(), h.chain(chain.Target{}), h.keys, h.TempDir()); err != nil || report.Result != drill.Verified {
		h.Errorf("the drill gives %v, %v", report, err)
	}
}
