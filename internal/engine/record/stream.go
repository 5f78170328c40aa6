package record

import (
	"context"
	"errors"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// stallTimeout is how long a member may keep back changes that are known to have been made.
const stallTimeout = member.DefaultStallTimeout

var errStalled = errors.New("the member has changes, and does not send them")

// stream is a watch that has been opened at a revision.
type stream struct {
	// mark is that of the revision, or 0 if etcd has no record of it.
	mark catalog.Mark
	// The batches may begin with that revision.
	batches <-chan batch
	stop    func()
	first   batch
}

type batch struct {
	revisions [][]*mvccpb.Event
	arrival   time.Time
	err       error
}

// If etcd has nothing later than a revision, only silence tells that it has no record of that one either, as after a
// restore. A record that the log has is given longer, since going without it ends the timeline.
const silence, silenceOfRecorded = 2 * time.Second, 15 * time.Second

// watch waits for the revision's own record for as long as patience, which is 0 if none is expected.
func watch(ctx context.Context, session *member.Session, revision int64, patience time.Duration) (s stream, _ error) {
	ctx, s.stop = context.WithCancel(ctx)
	next, err := session.Watch(ctx, revision)
	if err != nil {
		s.stop()
		return s, err
	}
	batches := make(chan batch)
	s.batches = batches
	go func() {
		for b := (batch{}); b.err == nil; {
			b.revisions, b.err = next()
			b.arrival = now()
			select {
			case batches <- b:
			case <-ctx.Done():
				return
			}
		}
	}()
	if patience == 0 {
		return s, nil
	}
	if session.Revision > revision {
		patience = stallTimeout
	}
	select {
	case s.first = <-batches:
	case <-time.After(patience):
		if patience == stallTimeout {
			s.first.err = errStalled
		}
	case <-ctx.Done():
		s.first.err = context.Cause(ctx)
	}
	if s.first.err != nil {
		s.stop()
	} else if len(s.first.revisions) > 0 && numberOf(s.first.revisions[0]) == revision {
		s.mark = changelog.MarkOf(recordsOf(s.first.revisions[0]))
	}
	return s, s.first.err
}

func numberOf(events []*mvccpb.Event) int64 { return events[0].GetKv().GetModRevision() }

// recordsOf gives each event the form that it has in etcd's database, where a deletion has no revision.
func recordsOf(events []*mvccpb.Event) []changelog.Record {
	records := make([]changelog.Record, len(events))
	for i, event := range events {
		kv := event.GetKv()
		if records[i].Tombstone = event.GetType() == mvccpb.Event_DELETE; records[i].Tombstone {
			kv = &mvccpb.KeyValue{Key: kv.GetKey()}
		}
		records[i].Value, _ = proto.Marshal(kv) // Bytes and numbers always encode.
	}
	return records
}
