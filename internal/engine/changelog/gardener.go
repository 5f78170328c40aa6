package changelog

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
)

// gardenerEvent is an item of a delta of etcd-backup-restore. Time is when that program received it.
type gardenerEvent struct {
	Event struct {
		Type mvccpb.Event_EventType `json:"type"`
		KV   *mvccpb.KeyValue       `json:"kv"`
	} `json:"etcdEvent"`
	Time time.Time `json:"time"`
}

// parseDelta reads a JSON array of events that is followed by its SHA-256, and may be compressed.
func parseDelta(ctx context.Context, stored []byte, name catalog.Segment) (revisions []Revision, _ error) {
	var text []byte
	if err := envelope.ReadShort(ctx, stored, crypt.Keyring{}, crypt.Seal{}, func(plain io.Reader) (err error) {
		if text, err = io.ReadAll(io.LimitReader(plain, MaxSize+1)); len(text) > MaxSize {
			return fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxSize>>20)
		}
		return err
	}); err != nil {
		return nil, err
	}
	end := len(text) - sha256.Size
	if end < 0 || sha256.Sum256(text[:end]) != [sha256.Size]byte(text[end:]) {
		return nil, errors.New("it does not match the SHA-256 at its end")
	}
	events, notAList := json.NewDecoder(bytes.NewReader(text[:end])), errors.New("it is not a list of events") // The parser's own error may quote a value.
	if start, _ := events.Token(); start != json.Delim('[') {
		return nil, notAList
	}
	last := name.First - 1
	for count := 1; events.More(); count++ {
		var event gardenerEvent
		if count > maxItems/(revisionItems+2) { // Each may bring a revision and a lease.
			return nil, errTooManyItems
		}
		if events.Decode(&event) != nil {
			return nil, notAList
		}
		switch number := event.Event.KV.GetModRevision(); {
		case len(event.Event.KV.GetKey()) == 0:
			return nil, fmt.Errorf("an event after revision %d has no key", last)
		case number < name.First && len(revisions) == 0:
			continue
		case number == last+1:
			revisions, last = append(revisions, Revision{Number: number, After: event.Time, By: event.Time}), number
		case number != last:
			return nil, fmt.Errorf("its revision %d follows %d", number, last)
		}
		if err := event.addTo(&revisions[len(revisions)-1]); err != nil {
			return nil, err
		}
	}
	if last != name.Last {
		return nil, fmt.Errorf("it ends at revision %d", last)
	}
	return revisions, nil
}

// addTo names any lease without its TTL, which a delta does not have.
func (e gardenerEvent) addTo(r *Revision) error {
	kv, deleted := e.Event.KV, e.Event.Type == mvccpb.Event_DELETE
	if deleted {
		kv = &mvccpb.KeyValue{Key: kv.GetKey()}
	} else if kv.GetLease() != 0 {
		r.Leases = append(r.Leases, Lease{ID: kv.GetLease()})
	}
	record, err := proto.Marshal(kv)
	r.Records = append(r.Records, Record{Value: record, Tombstone: deleted})
	return err
}
