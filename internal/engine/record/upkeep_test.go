package record_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/retention"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// churn leaves 16 MiB of history under one key.
func (f *fixture) churn() {
	f.Helper()
	for range 32 {
		f.put(string(make([]byte, 512<<10)))
	}
	f.put("small")
	f.flush()
}

func TestAFoldIsSmallAndTheLogGoesOnFromItAlone(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	f.churn()
	folded := f.fold()
	if folded.Size > 1<<20 || folded.Origin != catalog.Fold || len(folded.Encryption.AgeRecipients) != 1 || f.fold().ID != folded.ID {
		t.Errorf("got %+v", folded)
	}
	f.put("later")
	f.must(f.recorder.Attest(f.soon()))
	// The live etcd has history that the fold lacks, so this goes by way of the first snapshot.
	if report, err := drill.Run(t.Context(), f.chain(chain.Target{}), f.keys, t.TempDir()); err != nil || report.Result != drill.Verified || report.Backup != folded.ID {
		t.Errorf("the drill gives %v, %v", report, err)
	}

	_, err := retention.Prune(t.Context(), f.settings.Repository, f.inventory(), retention.Policy{Limit: 1}, time.Now(), false)
	f.must(err)
	if inv := f.inventory(); len(inv.Snapshots) != 1 || len(inv.Objects) != 1 || len(inv.Timelines[0].Segments) != 2 {
		t.Errorf("pruning leaves %+v", inv)
	}
	f.wantLatest()
	timeline := f.recorder.State().Timeline.ID
	f.kill()
	if f.start(); f.recorder.State().Timeline.ID != timeline {
		t.Error("the timeline does not go on")
	}
}

func TestARestoreDropsHistoryThatWouldNotFitTheQuota(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	f.churn()
	dir := filepath.Join(t.TempDir(), "data")
	_, err := restore.Run(t.Context(), restore.Request{Source: restore.FromChain(f.chain(chain.Target{})), Keys: f.keys, DataDir: dir, Quota: 8 << 20})
	f.must(err)
	options := etcdtest.From(f.minor, dir)
	options.Flags = []string{"--quota-backend-bytes=8388608"}
	restored := etcdtest.New(t, options)
	f.must(restored.Holds(t.Context(), f.dump()))
	_, err = restored.Client.Put(t.Context(), "fits", "")
	f.must(err)
}

func TestADrillSaysHowFarItGot(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	revision := f.put("a")
	f.flush()
	run := func(keys crypt.Keyring, want drill.Depth) error {
		report, err := drill.Run(t.Context(), f.chain(chain.Target{}), keys, t.TempDir())
		if err == nil && report.Result != want {
			t.Errorf("got %v, want %s", report, want)
		}
		return err
	}
	f.must(run(f.keys, drill.Restored))
	f.must(f.recorder.Attest(f.soon()))
	f.must(run(f.keys, drill.Verified))
	f.must(run(crypt.Keyring{}, drill.DigestsOnly))

	f.must(f.settings.Repository.PutHash(t.Context(), f.inventory().Timelines[0], catalog.Hash{Revision: revision, Compacted: 1, Sum: 1}))
	f.refuses(run(f.keys, ""), catalog.ErrDamaged, "the live etcd's was 1")
	for _, file := range []string{f.segmentFile(0), f.settings.Repository.URL(f.inventory().Snapshots[0])} {
		whole, err := os.ReadFile(file)
		f.must(err)
		whole[len(whole)-1] ^= 1
		f.must(os.WriteFile(file, whole, 0o600))
		f.refuses(run(crypt.Keyring{}, ""), catalog.ErrDamaged, file)
	}
}

func TestARestoreOutlastsPruningAndALeaseThatExpiresMeanwhile(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	lease, err := f.etcd.Client.Grant(t.Context(), 2)
	f.must(err)
	_, err = f.etcd.Client.Put(t.Context(), "leased", "", clientv3.WithLease(lease.ID))
	f.must(err)
	for _, value := range []string{"a", "b", "last"} {
		f.put(value)
		f.flush()
	}
	old, dir := f.chain(chain.Target{}), filepath.Join(t.TempDir(), "data")
	f.put("newer")
	f.flush()
	f.snapshot()
	prune := func() error {
		inv, err := f.settings.Repository.Inventory(t.Context(), cluster)
		if err == nil {
			_, err = retention.Prune(t.Context(), f.settings.Repository, inv, retention.Policy{Limit: 1}, time.Now(), false)
		}
		return err
	}
	meanwhile := sync.OnceValue(func() error { time.Sleep(3 * time.Second); return prune() })
	_, err = restore.Run(t.Context(), restore.Request{Source: restore.FromChain(old), Keys: f.keys, DataDir: dir, Progress: func(int64, int64) { _ = meanwhile() }})
	f.must(errors.Join(err, meanwhile()))
	if found, err := etcdtest.New(t, etcdtest.From(f.minor, dir)).Client.Get(t.Context(), "key"); err != nil || string(found.Kvs[0].Value) != "last" {
		t.Errorf("got %v, %v", found, err)
	}
	if f.must(prune()); len(f.inventory().Snapshots) != 1 {
		t.Error("the chain would not have been pruned anyway")
	}
}

func TestSegmentsThatUnpackToFarMoreAreStillReadInOrder(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	for _, size := range []int{1 << 20, 1, 1 << 20} {
		value := strings.Repeat("x", size)
		f.put(value, value, value)
		f.flush()
	}
	f.wantLatest()
}
