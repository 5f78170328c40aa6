package record_test

import (
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

func TestAMomentRestoresWhatWasWrittenByThenAndNothingLater(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	tooEarly := time.Now()
	f.begin()
	moments := map[time.Time]int64{time.Now(): f.dump().Revision}
	write := func() int64 {
		revision := f.put("a", "b")
		f.must(f.recorder.CatchUp(f.soon()))
		moments[time.Now()] = revision
		return revision
	}
	write()
	f.flush()
	write()
	beforeOutage := write()
	f.flush()

	f.kill()
	caughtUp := f.put("while away")
	time.Sleep(changelog.Precision + 200*time.Millisecond)
	inOutage := time.Now()
	f.put("still away")
	f.start()
	write()
	f.flush()
	time.Sleep(100 * time.Millisecond)
	moments[time.Now()] = f.dump().Revision
	f.must(f.recorder.CatchUp(f.soon()))
	f.must(f.recorder.Flush(f.soon(), true))

	for moment, want := range moments {
		if got := f.chain(chain.Target{Time: moment}).Revision(); got != want {
			t.Errorf("%s is revision %d, not %d", moment, got, want)
		}
	}
	_, err := f.choose(chain.Target{Time: inOutage})
	f.refuses(err, chain.ErrUnreachable, "the recorder was away", revisionText(beforeOutage), revisionText(caughtUp+1))
	f.chain(chain.Target{Revision: caughtUp})
	for _, outside := range []time.Time{tooEarly, time.Now()} {
		_, err = f.choose(chain.Target{Time: outside})
		f.refuses(err, chain.ErrUnreachable, "outside every window", "revision ")
	}
	if outages := chain.Windows(f.inventory())[0].Outages(); len(outages) != 1 || outages[0].After.Revision != beforeOutage {
		t.Errorf("the outages are %+v", outages)
	}
}

func TestNothingIsStoredWhileIdleAndTheLogStaysCurrent(t *testing.T) {
	f := newFixture(t, etcdtest.Options{})
	f.settings.Interval = 100 * time.Millisecond
	f.begin()
	revision := f.put("a")
	_, err := f.recorder.Await(f.soon(), func(s record.State) bool { return s.Stored == revision })
	f.must(err)
	idleUntil := time.Now().Add(2 * time.Second)
	state, err := f.recorder.Await(f.soon(), func(s record.State) bool { return s.Complete.After(idleUntil) })
	if segments := f.inventory().Timelines[0].Segments; err != nil || len(segments) != 1 || state.Stored != revision {
		t.Errorf("the state is %+v, with the segments %+v", state, segments)
	}
}
