package changelog

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Segments are read ahead until there are this many, or they take this many bytes in the store.
// One that would unpack to over growthAhead times its share of those waits for its turn.
const segmentsAhead, bytesAhead, growthAhead = 64, 8 << 20, 16

// Span is a stretch of one timeline: the revisions after After, up to Until.
type Span struct {
	Store    store.Store
	Timeline string
	// Segments are in the order of their first revisions, and may overlap.
	Segments     []catalog.Segment
	After, Until int64
}

// Read gives visit each revision once, in order. mark is that of the revision After, if it is known: with it, a log
// that does not go on from the caller's data is refused. A revision's Leases include those of any that were passed over.
func (s Span) Read(ctx context.Context, keys crypt.Keyring, mark catalog.Mark, visit func(Revision) error) error {
	seen := history{first: s.After, marks: []catalog.Mark{mark}}
	var leases []Lease
	open := func(ctx context.Context, stored Stored) ([]Revision, error) { return stored.Open(ctx, keys) }
	err := s.each(ctx, open, func(stored Stored, revisions []Revision) error {
		if err := seen.follow(stored); err != nil {
			return err
		}
		for _, r := range revisions {
			fresh := r.Number == seen.last()+1
			if err := seen.agree(stored, r.Number, MarkOf(r.Records)); err != nil {
				return err
			}
			if leases = append(leases, r.Leases...); len(leases) > maxItems {
				return stored.damaged(errors.New("it and the segments that it overlaps name more leases than one segment may"))
			}
			if fresh && r.Number <= s.Until {
				r.Leases, leases = leases, nil
				if err := visit(r); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil && seen.last() < s.Until {
		err = seen.gap(s.Until + 1)
	}
	return err
}

// Check needs no key. It checks each segment's checksum, and that each goes on from any that ends just before it.
func (s Span) Check(ctx context.Context) error {
	var previous Header
	open := func(ctx context.Context, stored Stored) (_ []Revision, err error) {
		if stored.gardener {
			_, err = stored.Open(ctx, crypt.Keyring{})
		}
		return nil, err
	}
	return s.each(ctx, open, func(stored Stored, _ []Revision) error {
		if stored.First == previous.Last+1 && differ(previous.Mark, stored.Previous) {
			return stored.disagrees(previous.Last)
		}
		previous = stored.Header
		return nil
	})
}

// each fetches and opens segments in parallel, and visits them in order.
func (s Span) each(ctx context.Context, open func(context.Context, Stored) ([]Revision, error), visit func(Stored, []Revision) error) error {
	type opened struct {
		Stored
		revisions []Revision
		packed    bool
	}
	group, ctx := errgroup.WithContext(ctx)
	queue, room := make(chan chan opened, segmentsAhead), semaphore.NewWeighted(bytesAhead)
	weight := func(name catalog.Segment) int64 { return min(max(name.Size, bytesAhead/segmentsAhead), bytesAhead/2) }
	group.Go(func() error {
		for _, name := range s.Segments {
			if err := room.Acquire(ctx, weight(name)); err != nil {
				return err
			}
			result := make(chan opened, 1)
			queue <- result
			group.Go(func() (err error) {
				var o opened
				if o.Stored, err = Fetch(ctx, s.Store, s.Timeline, name); err == nil {
					if o.packed = o.Size > growthAhead*weight(name); !o.packed {
						o.revisions, err = open(ctx, o.Stored)
					}
				}
				if err == nil {
					result <- o
				}
				return err
			})
		}
		return nil
	})
	group.Go(func() error {
		for _, name := range s.Segments {
			o, err := receive(ctx, queue)
			if err != nil {
				return err
			}
			segment, err := receive(ctx, o)
			if err == nil && segment.packed {
				segment.revisions, err = open(ctx, segment.Stored)
			}
			if err == nil {
				err = visit(segment.Stored, segment.revisions)
			}
			if room.Release(weight(name)); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func receive[T any](ctx context.Context, from <-chan T) (value T, _ error) {
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}

// history has the marks of the revisions from first on, which a later segment may repeat.
type history struct {
	first int64
	marks []catalog.Mark
}

func (h *history) last() int64 { return h.first + int64(len(h.marks)) - 1 }

func (h *history) gap(next int64) error {
	return fmt.Errorf("the change log is %w: revisions %d to %d are missing", catalog.ErrDamaged, h.last()+1, next-1)
}

// follow takes the start of a segment. No later one starts before it, so what precedes that is forgotten.
func (h *history) follow(s Stored) error {
	if s.First > h.last()+1 {
		return h.gap(s.First)
	}
	if drop := s.First - 1 - h.first; drop > 0 {
		h.first, h.marks = h.first+drop, h.marks[drop:]
	}
	return h.agree(s, s.First-1, s.Previous)
}

func (h *history) agree(s Stored, revision int64, mark catalog.Mark) error {
	if i := revision - h.first; revision > h.last() {
		h.marks = append(h.marks, mark)
	} else if i >= 0 && differ(h.marks[i], mark) {
		return s.disagrees(revision)
	}
	return nil
}

func differ(a, b catalog.Mark) bool { return a != b && a != 0 && b != 0 }

// ErrDiverged marks stored data of one timeline that comes from two histories.
var ErrDiverged = errors.New("two histories are mixed")

func (s Stored) disagrees(revision int64) error {
	return s.damaged(fmt.Errorf("%w: it disagrees on revision %d with the snapshot or segment before it", ErrDiverged, revision))
}
