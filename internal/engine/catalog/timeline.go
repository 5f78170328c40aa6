package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Mark tells the changes of one revision from those that another history has there. Zero means that it is not known.
type Mark uint32

// Timeline is one unbroken history of an etcd. It is stored before its first segment.
type Timeline struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// EtcdClusterID, Revision and Mark are those of the etcd at StartedAt. The log goes on from there.
	StartedAt     time.Time `json:"startedAt"`
	EtcdClusterID string    `json:"etcdClusterID"`
	Revision      int64     `json:"revision"`
	Mark          Mark      `json:"mark"`
	// Cause says why the timeline before it could not go on.
	Cause string `json:"cause,omitempty"`
	// Exclusive says that no other etcd writes under the cluster's name, so that every timeline before it has ended.
	Exclusive bool `json:"exclusive,omitempty"`

	// The rest is from the listing. Segments and Hashes are in the order of their revisions.
	Cluster  string    `json:"-"`
	Segments []Segment `json:"-"`
	Hashes   []Hash    `json:"-"`
	// Unlisted says why it shows none of either, if they are too many.
	Unlisted error `json:"-"`
}

// Segment is what the name of a piece of the change log says of it.
type Segment struct {
	// Last is one less than First in a segment that only says that nothing had changed by Until.
	First, Last int64
	// First was made after From, and Last by Until.
	From, Until time.Time
	// Late says that it has revisions whose times are not known closely, since the recorder was away.
	Late bool
	// Gardener says that it is a delta of etcd-backup-restore.
	Gardener bool
	Path     string
	Size     int64
}

// Hash is what the live etcd's HashKV was at a revision, with its history compacted up to another. Its name is all of it.
type Hash struct {
	Revision, Compacted int64
	Sum                 uint32
	Path                string
}

var (
	segmentPattern = regexp.MustCompile(`^(\d{19})-(\d{19})\.(\d{1,18})-(\d{1,18})\.[0-9a-f]{8}(\.late)?\.log$`)
	hashPattern    = regexp.MustCompile(`^(\d{19})\.(\d{19})\.(\d{1,10})\.hash$`)
)

func logDir(cluster string) string { return cluster + "/log/" }

// Path is the timeline's own name in the store.
func (t Timeline) Path() string { return logDir(t.Cluster) + t.ID + manifestSuffix }

// Dir starts the name of each of its segments and hashes.
func (t Timeline) Dir() string { return logDir(t.Cluster) + t.ID + "/" }

// NewPath names a segment. No two writers choose the same name.
func (t Timeline) NewPath(s Segment) string {
	var writer [4]byte
	rand.Read(writer[:])
	name := fmt.Sprintf("%s%019d-%019d.%d-%d.%x", t.Dir(), s.First, s.Last, s.From.UnixMicro(), s.Until.UnixMicro(), writer)
	if s.Late {
		name += ".late"
	}
	return name + ".log"
}

// End is the highest revision that the log has had, and the last moment of which it tells.
func (t Timeline) End() (revision int64, until time.Time) {
	revision, until = t.Revision, t.StartedAt
	for _, s := range t.Segments {
		if revision = max(revision, s.Last); s.Until.After(until) {
			until = s.Until
		}
	}
	// A hash is stored after the segments that it covers, and so tells of any that are gone.
	for _, hash := range t.Hashes {
		revision = max(revision, hash.Revision)
	}
	return revision, until
}

// Begin stores a timeline.
func (r Repository) Begin(ctx context.Context, t Timeline) error {
	return putJSON(ctx, r.Store, t.Path(), t)
}

// PutHash stores a hash, unless it is there.
func (r Repository) PutHash(ctx context.Context, t Timeline, h Hash) error {
	return r.putName(ctx, fmt.Sprintf("%s%019d.%019d.%d.hash", t.Dir(), h.Revision, h.Compacted, h.Sum))
}

// Timelines lists a cluster's, oldest first. One whose own object cannot be used is listed with its segments alone.
func (r Repository) Timelines(ctx context.Context, cluster string) (_ []Timeline, unreadable []error, _ error) {
	return r.timelines(ctx, cluster, &allowance{})
}

func (r Repository) timelines(ctx context.Context, cluster string, room *allowance) (_ []Timeline, unreadable []error, _ error) {
	entries, err := r.Store.List(ctx, logDir(cluster))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot list the change log: %w", err)
	}
	described := map[string]bool{}
	var ids []string
	for _, e := range entries {
		if id, ok := idOfManifest(path.Base(e.Name)); ok || e.Dir && idPattern.MatchString(id) {
			ids, described[id] = append(ids, id), described[id] || ok
		}
	}
	slices.Sort(ids)
	found, err := each(ctx, slices.Compact(ids), func(ctx context.Context, id string) (o outcome[Timeline], _ error) {
		if o.value = (Timeline{ID: id, Cluster: cluster}); described[id] {
			var data []byte
			if data, o.err = r.Head(ctx, o.value.Path(), maxManifestSize); o.err == nil {
				o.value, o.err = r.parseTimeline(data, o.value)
			}
			size := len(data)
			if o.err != nil {
				size = len(o.err.Error())
			}
			if err := cmp.Or(passing(ctx, o.err), room.spend(size)); err != nil {
				return o, err
			}
		}
		err := r.listLog(ctx, &o.value)
		if errors.Is(err, store.ErrTooMany) { // The snapshots, and any other timeline, can be had without it.
			o.value.Unlisted = fmt.Errorf("%w: delete its oldest segments with the store's own tools, and then prune regularly", err)
			o.err, err = o.value.Unlisted, nil
		}
		return o, err
	})
	var timelines []Timeline
	for _, o := range found {
		if errors.Is(o.err, store.ErrNotFound) { // It has been pruned since the listing.
			described[o.value.ID] = false
		} else if o.err != nil {
			unreadable = append(unreadable, o.err)
		}
		// A directory store keeps a directory that has been emptied.
		if t := o.value; described[t.ID] || len(t.Segments)+len(t.Hashes) > 0 {
			timelines = append(timelines, t)
		}
	}
	slices.SortStableFunc(timelines, func(a, b Timeline) int { return a.StartedAt.Compare(b.StartedAt) })
	return timelines, unreadable, err
}

func (r Repository) parseTimeline(data []byte, place Timeline) (Timeline, error) {
	t, err := Parse[Timeline](data)
	if err == nil && (t.ID != place.ID || t.Revision < 1) {
		err = fmt.Errorf("is %w: it describes timeline %q from revision %d", ErrDamaged, t.ID, t.Revision)
	}
	if err != nil {
		return place, fmt.Errorf("the timeline %s %w", r.Store.URL(place.Path()), err)
	}
	t.Cluster = place.Cluster
	return t, nil
}

func (r Repository) listLog(ctx context.Context, t *Timeline) error {
	entries, err := r.Store.List(ctx, t.Dir())
	for _, e := range entries {
		if n, late, ok := numbers(segmentPattern, e); ok && n[0] > 1 && n[0]-1 <= n[1] {
			t.Segments = append(t.Segments, Segment{
				First: n[0], Last: n[1], From: time.UnixMicro(n[2]).UTC(), Until: time.UnixMicro(n[3]).UTC(), Late: late, Path: e.Name, Size: e.Size,
			})
		} else if n, _, ok := numbers(hashPattern, e); ok {
			t.Hashes = append(t.Hashes, Hash{Revision: n[0], Compacted: n[1], Sum: uint32(n[2]), Path: e.Name})
		}
	}
	sortSegments(t.Segments)
	slices.SortFunc(t.Hashes, func(a, b Hash) int {
		return cmp.Or(cmp.Compare(a.Revision, b.Revision), cmp.Compare(a.Compacted, b.Compacted))
	})
	return err
}

func sortSegments(segments []Segment) {
	slices.SortFunc(segments, func(a, b Segment) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Last, b.Last), a.Until.Compare(b.Until))
	})
}

// numbers parses the groups that a pattern finds in an object's name. flagged says that a fifth, which is no number, is there.
func numbers(pattern *regexp.Regexp, e store.Entry) (n [4]int64, flagged, ok bool) {
	groups := pattern.FindStringSubmatch(path.Base(e.Name))
	var errs error
	for i := 1; i < min(len(groups), len(n)+1); i++ {
		var err error
		n[i-1], err = strconv.ParseInt(groups[i], 10, 63)
		errs = errors.Join(errs, err)
	}
	return n, len(groups) > 5 && groups[5] != "", groups != nil && errs == nil && !e.Dir
}
