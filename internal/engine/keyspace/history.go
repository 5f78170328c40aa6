package keyspace

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

// Kind is what happened to a key.
type Kind string

// The kinds of change.
const (
	Created Kind = "created"
	Changed Kind = "changed"
	Deleted Kind = "deleted"
)

// Change is valid only while it is being visited.
type Change struct {
	Key  string
	Kind Kind
	// Revision and Time are those of the change if they are exact, and otherwise the latest that they can be. A lone
	// file has no times.
	chain.Point
	RevisionExact, TimeExact bool
	Timeline                 string
	// Before is nil if it is not known, or not kept. After is a later value if Superseded says that etcd has compacted
	// the one that the key was created with.
	Before, After []byte
	Superseded    bool
}

// History turns snapshots and their logs, given oldest first, into one series of changes. Between two of them it
// tells what etcd's own history in the later one remembers, and infers the rest from how the two differ.
type History struct {
	Reader *Reader
	// KeepValues fills in Before, at the cost of keeping each key's last value.
	KeepValues bool
	Visit      func(Change) error

	revision int64
	known    map[string]version
}

type version struct {
	created, modified int64
	sum               uint32
	value             []byte
}

// Revision is how far it has come.
func (h *History) Revision() int64 { return h.revision }

// Read may be followed by another even if it fails.
func (h *History) Read(ctx context.Context, source restore.Source) (err error) {
	view, err := h.Reader.open(ctx, source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.Reader.Close()) }()
	if h.known == nil {
		h.known = map[string]version{}
	}
	base := source.Chain().Base
	changes := h.catchUp(view)
	h.revision = view.Revision
	for _, change := range changes {
		change.Time, change.Timeline = base.TakenAt, base.Timeline
		if err := cmp.Or(context.Cause(ctx), h.Visit(change)); err != nil {
			return err
		}
	}
	return h.Reader.follow(ctx, source, view, func(revision changelog.Revision, events []changelog.Event) error {
		h.revision = revision.Number
		for _, event := range events {
			change := h.apply(event)
			change.Time, change.TimeExact, change.Timeline = revision.By, !revision.Late(), base.Timeline
			if err := h.Visit(change); err != nil {
				return err
			}
		}
		return nil
	})
}

// catchUp finds the changes that lead from what is known to a snapshot.
func (h *History) catchUp(view *datadir.View) (changes []Change) {
	earlier, touched := State{Values: map[string]changelog.KeyValue{}}, map[string]bool{}
	for event := range h.Reader.events(view) {
		if event.ModRevision <= h.revision {
			earlier.apply(event)
		} else {
			touched[string(event.Key)] = true
			changes = append(append(changes, h.implied(event)...), h.apply(event))
		}
	}
	// What is left differs only if a deletion has been compacted, or the cluster has been restored.
	for _, key := range slices.Sorted(maps.Keys(h.known)) {
		if _, there := earlier.Values[key]; !there && !touched[key] {
			changes = append(changes, h.vanish(key, view.Revision))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(earlier.Values)) {
		kv := earlier.Values[key]
		if old, there := h.known[key]; !touched[key] && (old.modified != kv.ModRevision || old.sum != crc32.ChecksumIEEE(kv.Value)) {
			change := h.apply(changelog.Event{KeyValue: kv})
			if change.Kind, change.Revision, change.RevisionExact = Changed, view.Revision, false; !there {
				change.Kind = Created
			}
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Revision, b.Revision) })
	return changes
}

// implied is the deletion and the creation that must have come before an event, though etcd has compacted them.
func (h *History) implied(event changelog.Event) (changes []Change) {
	key := string(event.Key)
	old, there := h.known[key]
	if event.Deleted || there && old.created == event.CreateRevision {
		return nil
	}
	// A restore can bring back a key that was created long before.
	creation := Change{Key: key, Kind: Created, RevisionExact: event.CreateRevision > h.revision, After: event.Value, Superseded: true}
	if creation.Revision = event.ModRevision; creation.RevisionExact {
		creation.Revision = event.CreateRevision
	}
	if there {
		changes = append(changes, h.vanish(key, creation.Revision))
	}
	if event.Version > 1 {
		changes = append(changes, creation)
	}
	return changes
}

func (h *History) vanish(key string, by int64) Change {
	change := h.apply(changelog.Event{Key: []byte(key), ModRevision: by, Deleted: true})
	change.RevisionExact = false
	return change
}

func (h *History) apply(event changelog.Event) Change {
	key := string(event.Key)
	change := Change{Key: key, Kind: Changed, Revision: event.ModRevision, RevisionExact: true, Before: h.known[key].value, After: event.Value}
	if event.Deleted {
		delete(h.known, key)
		change.Kind = Deleted
		return change
	}
	if change.After == nil {
		change.After = []byte{}
	}
	if event.Version == 1 {
		change.Kind = Created
	}
	latest := version{created: event.CreateRevision, modified: event.ModRevision, sum: crc32.ChecksumIEEE(event.Value)}
	if h.KeepValues {
		latest.value = append([]byte{}, event.Value...)
	}
	h.known[key] = latest
	return change
}
