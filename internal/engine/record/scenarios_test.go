package record_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

func TestALeaseGrantedAfterTheSnapshotIsRestoredAndExpires(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	lease, err := f.etcd.Client.Grant(t.Context(), 3)
	f.must(err)
	_, err = f.etcd.Client.Put(t.Context(), "leased", "", clientv3.WithLease(lease.ID))
	f.must(err)
	revision := f.put("after")
	f.flush()
	expires := func(etcd *etcdtest.Cluster) {
		f.must(controlplane.Await(t.Context(), func(ctx context.Context) error {
			if found, err := etcd.Client.Get(ctx, "leased"); err != nil || found.Count > 0 {
				return errors.Join(err, errors.New("the key is still there"))
			}
			return nil
		}))
	}
	expires(f.etcd)
	f.put("after the expiry")
	f.flush()
	f.wantLatest()

	restored := f.boot(chain.Target{Revision: revision})
	if alive, err := restored.Client.TimeToLive(t.Context(), lease.ID, clientv3.WithAttachedKeys()); err != nil || alive.GrantedTTL != 3 || len(alive.Keys) != 1 {
		t.Errorf("the lease is %+v, %v", alive, err)
	}
	expires(restored)
}

func TestWritesGoOnWhileTheSnapshotStarts(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	var writers sync.WaitGroup
	writers.Go(func() { _ = f.etcd.Fill(t.Context(), 20<<20, 1, etcdtest.KubernetesLike) })
	f.begin()
	writers.Wait()
	f.flush()
	f.wantLatest()
}

// gate is a store whose writes of segments wait while it is shut.
type gate struct {
	store.Store
	shut atomic.Bool
}

func (g *gate) Put(ctx context.Context, name string, body io.Reader) (store.Receipt, error) {
	for g.shut.Load() && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	return g.Store.Put(ctx, name, body)
}

func TestTwoRecordersOverlapAndEachRevisionIsAppliedOnce(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	first := f.recorder
	f.put("a", "b")
	f.start()
	f.put("c")
	f.flush()
	f.put("d", "e")
	f.must(errors.Join(first.CatchUp(f.soon()), first.Flush(f.soon(), false)))
	f.put("f")
	f.flush()
	if timelines := f.inventory().Timelines; len(timelines) != 1 || len(timelines[0].Segments) != 3 {
		t.Fatalf("got %+v", timelines)
	}
	f.wantLatest()
}

func TestAPausedRecordersUploadLandsLateAndEachRevisionIsAppliedOnce(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	direct := f.settings.Repository.Store
	paused := &gate{Store: direct}
	f.settings.Repository.Store = paused
	f.begin()
	first := f.recorder
	f.settings.Repository.Store = direct
	start := f.put("a")
	f.flush()

	paused.shut.Store(true)
	held := f.put("b", "c")
	f.must(first.CatchUp(f.soon()))
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	f.refuses(first.Flush(impatient, false), context.Canceled) // The segment is cut, and on its way.
	f.put("d")
	f.start()
	f.flush()
	f.put("e")
	f.flush()
	before := f.inventory().Timelines[0].Segments

	paused.shut.Store(false)
	f.must(first.Flush(f.soon(), false))
	last := f.put("f")
	f.must(errors.Join(first.CatchUp(f.soon()), first.Flush(f.soon(), false)))
	late := func(s catalog.Segment) bool { return s.First == start+1 && s.Last == held }
	if after := f.inventory().Timelines; len(after) != 1 || slices.ContainsFunc(before, late) || !slices.ContainsFunc(after[0].Segments, late) {
		t.Fatalf("the segments were %+v, and the timelines are %+v", before, after)
	}

	log := f.chain(chain.Target{}).Log
	applied := log.After
	f.must(log.Read(t.Context(), f.keys, 0, func(r changelog.Revision) error {
		if applied++; r.Number != applied {
			return fmt.Errorf("revision %d came in the place of %d", r.Number, applied)
		}
		return nil
	}))
	restored := f.boot(chain.Target{})
	for revision := start; revision <= last; revision++ {
		want, err := f.etcd.Dump(t.Context(), revision)
		f.must(err)
		if got, err := restored.Dump(t.Context(), revision); err != nil || !slices.Equal(got.Records, want.Records) {
			t.Errorf("revision %d is %+v, %v, and was %+v", revision, got, err, want)
		}
	}
	f.must(restored.Holds(t.Context(), f.dump()))
	f.kill()
	f.start()
	f.put("g")
	f.flush()
	f.wantLatest()
	if timelines := f.inventory().Timelines; len(timelines) != 1 {
		t.Errorf("the next recorder did not go on with the log: %+v", timelines)
	}
}

func TestAnOverlapThatDisagreesIsRefused(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	last := f.put("a", "b")
	f.flush()
	other := changelog.NewBuilder(f.inventory().Timelines[0], last-1, 0, nil)
	other.Add(changelog.Revision{Number: last, After: time.Now(), By: time.Now(), Records: []changelog.Record{{Value: []byte("\x0a\x01k"), Tombstone: true}}})
	other.Finish(time.Now())
	_, err := other.Put(t.Context(), f.settings.Repository.Store, f.settings.Codec, f.settings.Lock)
	f.must(err)
	_, err = f.restore(f.chain(chain.Target{}), nil)
	f.refuses(err, changelog.ErrDiverged, revisionText(last))
}

func TestACompactionWhileTheRecorderIsAwayIsAGap(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	before := f.put("a")
	f.flush()
	f.kill()
	inside := f.put("b", "c")
	after := f.put("d", "e")
	_, err := f.etcd.Client.Compact(t.Context(), after)
	f.must(err)
	f.start()
	if _, based := chain.Reaching(f.inventory(), f.recorder.State().Timeline.ID); based {
		t.Error("no snapshot is asked for")
	}
	if c := f.chain(chain.Target{}); c.Revision() != before || len(c.Warnings) != 1 {
		t.Errorf("meanwhile the newest point is %d, with the warnings %q", c.Revision(), c.Warnings)
	}
	f.snapshot()
	f.put("f")
	f.flush()

	inv := f.inventory()
	if gaps := chain.Gaps(inv, chain.Windows(inv)); len(gaps) != 1 || gaps[0].After.Revision != before || gaps[0].Before.Revision != after {
		t.Errorf("the gaps are %+v", gaps)
	}
	_, err = f.choose(chain.Target{Revision: inside})
	f.refuses(err, chain.ErrUnreachable, "compacted", revisionText(before), revisionText(after))
	f.chain(chain.Target{Revision: before})
	f.wantLatest()
}

func TestAMissingSegmentIsNeverSkipped(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	var ends []int64
	for range 3 {
		ends = append(ends, f.put("a", "b"))
		f.flush()
	}
	planned := f.chain(chain.Target{})
	f.must(os.Remove(f.segmentFile(1)))
	missing := fmt.Sprintf("revisions %d to %d", ends[0]+1, ends[1])
	for _, target := range []chain.Target{{}, {Revision: ends[1]}, {Revision: ends[2]}} {
		_, err := f.choose(target)
		f.refuses(err, chain.ErrUnreachable, missing, revisionText(ends[0]))
	}
	_, err := f.restore(planned, nil)
	f.refuses(err, store.ErrNotFound)
	f.snapshot()
	f.wantLatest()
}

func TestALostEndOfTheLogIsNotTakenForTheNewestPoint(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	last := f.put("a")
	f.must(f.recorder.Attest(f.soon()))
	f.must(os.Remove(f.segmentFile(0)))
	_, err := f.choose(chain.Target{})
	f.refuses(err, chain.ErrUnreachable, fmt.Sprintf("revisions %d to %d", last, last))
}

func TestADamagedSegmentIsRefusedAndLeavesNothing(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	f.put("the marker")
	f.flush()
	file := f.segmentFile(0)
	whole, err := os.ReadFile(file)
	f.must(err)
	if bytes.Contains(whole, []byte("marker")) {
		t.Error("the value is readable")
	}
	flipped := bytes.Clone(whole)
	flipped[len(flipped)-40] ^= 1
	for want, content := range map[string][]byte{
		"SHA-256": flipped, "is damaged": whole[:len(whole)-5], "invalid character": []byte(strings.Repeat("<Error/>", 10)),
		"is in format 2": bytes.Replace(whole, []byte(`"format":1`), []byte(`"format":2`), 1),
	} {
		f.must(os.WriteFile(file, content, 0o600))
		dir, err := f.restore(f.chain(chain.Target{}), nil)
		f.refuses(err, nil, want, file)
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%s: the directory was left", want)
		}
	}
}

func TestAnEtcdThatIsReplacedGetsANewTimeline(t *testing.T) {
	for name, values := range map[string][]string{"behind": {"x"}, "level": {"before", "a", "x"}, "ahead": {"before", "a", "x", "y"}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, etcdtest.Options{})
			f.begin()
			last := f.put("a", "b")
			old, timeline := f.dump(), f.recorder.State().Timeline.ID
			f.flush()
			f.kill()
			f.replaceEtcd()
			f.put(values...)
			f.start()
			if now := f.recorder.State().Timeline; now.ID == timeline || !strings.Contains(now.Cause, "restored or replaced") {
				t.Fatalf("the timeline is %+v", now)
			}
			f.snapshot()
			f.put("1", "2", "3")
			f.flush()
			f.wantLatest()
			if name != "ahead" {
				_, err := f.choose(chain.Target{Revision: last})
				f.refuses(err, nil, "--timeline", timeline)
			}
			f.must(f.boot(chain.Target{Timeline: timeline}).Holds(t.Context(), old))
		})
	}
}

func TestARunningRecorderNoticesThatEtcdIsReplaced(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.begin()
	last, timeline, witness := f.put("a", "b"), f.recorder.State().Timeline.ID, f.recorder.Witness(t.Context())
	f.must(f.recorder.CatchUp(f.soon()))
	f.replaceEtcd()
	_, err := f.recorder.Await(f.soon(), func(s record.State) bool { return s.Timeline.ID != timeline })
	f.must(err)
	f.flush()
	if got := f.chain(chain.Target{Timeline: timeline}).Revision(); got != last {
		t.Errorf("what it held of the old timeline ends at %d, not %d", got, last)
	}
	if got := witness(t.Context(), catalog.Manifest{Cluster: cluster, Revision: last, Etcd: f.inventory().Snapshots[0].Etcd}); got != "" {
		t.Errorf("a snapshot from across the change is of timeline %s", got)
	}
}

func TestTheRecorderLeavesAMemberThatIsFrozen(t *testing.T) {
	f := newFixture(t, etcdtest.Options{Members: 3})
	f.begin()
	all := f.access()
	all.Patient = true
	healthy, err := all.Probe(t.Context()).Healthy()
	f.must(err)
	for _, m := range f.etcd.Members {
		if m.ClientURL == healthy[0].Endpoint {
			m.Signal(syscall.SIGSTOP)
			defer m.Signal(syscall.SIGCONT)
		}
	}
	f.etcd.Client.SetEndpoints(healthy[2].Endpoint)
	f.put("a", "b")
	f.flush()
	f.wantLatest()
}

func TestASlowStoreBoundsTheSegmentsAndKeepsTheTimes(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	slow := &gate{Store: f.settings.Repository.Store}
	f.settings.Repository.Store, f.settings.MemoryLimit = slow, 1<<20
	f.begin()
	slow.shut.Store(true)
	f.must(f.etcd.Fill(t.Context(), 30<<20, 1, etcdtest.Incompressible))
	want := f.put("a")
	time.Sleep(changelog.Precision + time.Second)
	moment := time.Now()
	time.Sleep(100 * time.Millisecond)
	f.put("b")
	waiting, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if f.recorder.CatchUp(waiting) == nil {
		t.Error("it has taken all 30 MiB into memory")
	}
	slow.shut.Store(false)
	f.flush()
	for _, s := range f.inventory().Timelines[0].Segments {
		if s.Size > 2<<20 || s.Late {
			t.Errorf("got the segment %+v", s)
		}
	}
	if got := f.chain(chain.Target{Time: moment}).Revision(); got != want {
		t.Errorf("the moment is revision %d, not %d", got, want)
	}
	f.wantLatest()
}

func TestOneTransactionLargerThanAMessageStaysWhole(t *testing.T) {
	f := newFixture(t, etcdtest.Options{Flags: []string{"--max-request-bytes=262144"}})
	f.begin()
	for i := range 40 {
		var puts []clientv3.Op
		for j := range 100 {
			puts = append(puts, clientv3.OpPut(fmt.Sprintf("/%d/%d/%s", i, j, strings.Repeat("k", 1000)), ""))
		}
		_, err := f.etcd.Client.Txn(t.Context()).Then(puts...).Commit()
		f.must(err)
	}
	_, err := f.etcd.Client.Delete(t.Context(), "/", clientv3.WithPrefix())
	f.must(err)
	f.flush()
	f.wantLatest()
}
