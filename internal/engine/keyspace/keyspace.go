// Package keyspace reads an etcd's keys out of its backups, as they were at a point and as they changed. It starts no
// etcd, and its heap holds only what is asked for.
package keyspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

// Filter chooses keys.
type Filter interface {
	// Learn is shown every event, before Match is asked about those of the same snapshot or revision.
	Learn(changelog.Event)
	Match(key []byte) bool
}

// Reader reads the keys that its Filter chooses. It must be closed.
type Reader struct {
	Filter Filter
	Keys   crypt.Keyring
	// Scratch is a directory with room for the databases that are read, or empty for the system's.
	Scratch string
	// Progress, if set, is told how much of a snapshot has been read.
	Progress func(done, total int64)

	views map[string]*datadir.View
}

// Point is the end of a source or, if Revision is set, an earlier state that its snapshot remembers.
type Point struct {
	Source   restore.Source
	Revision int64
}

// State is the keys at one revision. It is valid until the Reader is closed.
type State struct {
	Revision int64
	Values   map[string]changelog.KeyValue
}

// Value is nil only if there is no such key.
func (s State) Value(key string) []byte {
	kv, there := s.Values[key]
	if there && kv.Value == nil {
		return []byte{}
	}
	return kv.Value
}

// At returns only once every checksum has held.
func (r *Reader) At(ctx context.Context, p Point) (State, error) {
	view, err := r.open(ctx, p.Source)
	if err != nil {
		return State{}, err
	}
	state := State{Revision: cmp.Or(p.Revision, view.Revision), Values: map[string]changelog.KeyValue{}}
	if state.Revision < view.Compacted || state.Revision > view.Revision {
		return State{}, fmt.Errorf("revision %d %w from %s, which remembers revisions %d to %d",
			state.Revision, chain.ErrUnreachable, p.Source.Location(), max(view.Compacted, 1), view.Revision)
	}
	for event := range r.events(view) {
		if event.ModRevision <= state.Revision {
			state.apply(event)
		}
	}
	if p.Revision != 0 {
		return state, nil
	}
	return state, r.follow(ctx, p.Source, view, func(revision changelog.Revision, events []changelog.Event) error {
		state.Revision = revision.Number
		for _, event := range events {
			// The copies let go of the segment.
			event.Key, event.Value = bytes.Clone(event.Key), bytes.Clone(event.Value)
			state.apply(event)
		}
		return nil
	})
}

func (s State) apply(event changelog.Event) {
	if event.Deleted {
		delete(s.Values, string(event.Key))
	} else {
		s.Values[string(event.Key)] = event.KeyValue
	}
}

func (r *Reader) open(ctx context.Context, source restore.Source) (*datadir.View, error) {
	if view := r.views[source.Location()]; view != nil {
		return view, nil
	}
	view, err := source.View(ctx, r.Keys, r.Scratch, r.Progress)
	if err != nil {
		return nil, err
	}
	if r.views == nil {
		r.views = map[string]*datadir.View{}
	}
	r.views[source.Location()] = view
	for event := range view.Events {
		r.Filter.Learn(event)
	}
	return view, nil
}

func (r *Reader) events(view *datadir.View) iter.Seq[changelog.Event] {
	return func(yield func(changelog.Event) bool) {
		view.Events(func(event changelog.Event) bool { return !r.Filter.Match(event.Key) || yield(event) })
	}
}

// follow visits each revision of the log after a source's snapshot, with the events that match.
func (r *Reader) follow(ctx context.Context, source restore.Source, view *datadir.View, visit func(changelog.Revision, []changelog.Event) error) error {
	var events []changelog.Event
	return source.Log(view.Revision).Read(ctx, r.Keys, view.Mark, func(revision changelog.Revision) error {
		events = events[:0]
		for _, record := range revision.Records {
			event, err := record.Event(revision.Number)
			if err != nil {
				return err
			}
			if r.Filter.Learn(event); r.Filter.Match(event.Key) {
				events = append(events, event)
			}
		}
		return visit(revision, events)
	})
}

// Close gives back the scratch space. The Reader can be used again.
func (r *Reader) Close() (err error) {
	for _, view := range r.views {
		err = errors.Join(err, view.Close())
	}
	clear(r.views)
	return err
}
