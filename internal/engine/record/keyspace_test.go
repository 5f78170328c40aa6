package record_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// everything is a filter that leaves out one directory of the random keys.
type everything struct{}

func (everything) Learn(changelog.Event) {}
func (everything) Match(key []byte) bool { return !bytes.HasPrefix(key, []byte("/3/")) }

func digests(dump etcdtest.Dump) map[string][sha256.Size]byte {
	values := map[string][sha256.Size]byte{}
	for _, r := range dump.Records {
		if (everything{}).Match([]byte(r.Key)) {
			values[r.Key] = r.Value
		}
	}
	return values
}

func (f *fixture) wantState(want etcdtest.Dump, point keyspace.Point) {
	f.Helper()
	reader := keyspace.Reader{Filter: everything{}, Keys: f.keys, Scratch: f.TempDir()}
	defer reader.Close()
	state, err := reader.At(f.Context(), point)
	f.must(err)
	got := map[string][sha256.Size]byte{}
	for key := range state.Values {
		got[key] = sha256.Sum256(state.Value(key))
	}
	if left, _ := os.ReadDir(reader.Scratch); !maps.Equal(got, digests(want)) || state.Revision != want.Revision || len(left) > 0 {
		f.Errorf("at revision %d, got %d keys of revision %d, and %v in the scratch directory", want.Revision, len(got), state.Revision, left)
	}
}

// wantHistory applies the changes to an empty map, which must pass through each of the source's states.
func (f *fixture) wantHistory(states []etcdtest.Dump) {
	f.Helper()
	whole, err := chain.ReadHistory(f.Context(), f.settings.Repository, chain.Target{})
	f.must(err)
	values, started := map[string][sha256.Size]byte{}, false
	h := keyspace.History{Reader: &keyspace.Reader{Filter: everything{}, Keys: f.keys}, KeepValues: true, Visit: func(c keyspace.Change) error {
		old, there := values[c.Key]
		// A key can come and go between two snapshots, and etcd remember only its deletion.
		if c.Kind == keyspace.Created && there || c.Kind == keyspace.Changed && !there || started && c.Before != nil && there && c.TimeExact && sha256.Sum256(c.Before) != old {
			return fmt.Errorf("%s was %s at revision %d, and was there before: %t", c.Key, c.Kind, c.Revision, there)
		}
		if values[c.Key] = sha256.Sum256(c.After); c.Kind == keyspace.Deleted {
			delete(values, c.Key)
		}
		return nil
	}}
	if len(whole.Chains) != len(states) {
		f.Fatalf("got %d chains, not %d", len(whole.Chains), len(states))
	}
	for i, c := range whole.Chains {
		f.must(h.Read(f.Context(), restore.FromChain(c)))
		if started = true; !maps.Equal(values, digests(states[i])) {
			f.Fatalf("chain %d ends with %d keys, and not with the source's %d", i, len(values), len(digests(states[i])))
		}
	}
}

func TestKeysAndTheirHistoryReadAsTheSourceHadThem(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := &history{fixture: newFixture(t, etcdtest.Options{}), random: rand.New(rand.NewPCG(seed, 7)), ttls: map[int64]int64{}}
			var ends []etcdtest.Dump
			for round := range 4 {
				h.start()
				h.snapshot()
				for range 60 {
					h.step()
				}
				middle := h.dump()
				h.put("last")
				h.flush()
				h.kill()
				ends = append(ends, h.dump())
				h.wantState(middle, keyspace.Point{Source: restore.FromChain(h.chain(chain.Target{Revision: middle.Revision, Timeline: h.recorder.State().Timeline.ID}))})
				h.unrecorded(round == 2)
			}
			h.wantHistory(ends)
		})
	}
}

// unrecorded makes a gap, of which etcd remembers the second half, or else replaces the etcd.
func (h *history) unrecorded(replace bool) {
	if replace {
		h.replaceEtcd()
		h.leases, h.compacted = nil, 0
	}
	for n := range 40 {
		op := h.putOp(h.key())
		if n%3 == 0 {
			op = clientv3.OpDelete(h.key())
		}
		_, err := h.etcd.Client.Do(h.Context(), op)
		if h.must(err); n == 20 {
			h.compacted = h.dump().Revision
			_, err = h.etcd.Client.Compact(h.Context(), h.compacted, clientv3.WithCompactPhysical())
			h.must(err)
		}
	}
}

func TestASnapshotAloneGivesTheRevisionsThatItRemembers(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	forgotten := f.put("a")
	_, err := f.etcd.Client.Compact(f.Context(), f.put("b"))
	f.must(err)
	want := f.dump()
	f.begin()
	c, ok := chain.Following(f.Context(), f.settings.Repository, chain.Target{Revision: want.Revision})
	if !ok {
		t.Fatal("no snapshot follows")
	}
	f.wantState(want, keyspace.Point{Source: restore.FromChain(c), Revision: want.Revision})
	reader := keyspace.Reader{Filter: everything{}, Keys: f.keys}
	defer reader.Close()
	_, err = reader.At(f.Context(), keyspace.Point{Source: restore.FromChain(c), Revision: forgotten})
	f.refuses(err, chain.ErrUnreachable, "remembers revisions 3 to 4")
}
