package record

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// position is the end of a timeline.
type position struct {
	timeline catalog.Timeline
	revision int64
	mark     catalog.Mark
	// quiet and by are those of the clock.
	quiet, by time.Time
}

// broken is why a timeline cannot go on.
type broken string

func (b broken) Error() string { return string(b) }

// attach goes on with a timeline that the live etcd is shown to match, or else begins one.
func (r *Recorder) attach(ctx context.Context, session *member.Session, probed time.Time) (stream, error) {
	etcdID := fmt.Sprintf("%x", session.ClusterID)
	cluster := cmp.Or(r.cluster, etcdID)
	var repo catalog.Repository
	var ends []position
	r.update(func() {
		if repo = r.settings.Repository; r.received.timeline.Cluster == cluster {
			ends = []position{r.received}
		}
	})
	var cause error
	if ends == nil {
		if ends, cause = r.storedEnds(ctx, repo, cluster); cause != nil && !isBroken(cause) {
			return stream{}, cause
		}
		// Another recorder may have stored more since the probe.
		reading, cancel := context.WithTimeout(ctx, member.DefaultTimeout)
		defer cancel()
		var err error
		probed = now()
		if session.Revision, err = session.Current(reading); err != nil {
			return stream{}, fmt.Errorf("%w: %w", member.ErrUnhealthy, err)
		}
	}
	for _, end := range ends {
		s, err := match(ctx, session, etcdID, end)
		if err == nil {
			r.update(func() { r.enter(end) })
		}
		if !isBroken(err) {
			return s, err
		}
		cause = cmp.Or(cause, err)
	}

	var patience time.Duration
	if session.Revision > 1 {
		patience = silence
	}
	s, err := watch(ctx, session, session.Revision, patience)
	if err != nil {
		return s, err
	}
	t := catalog.Timeline{
		Format: catalog.Format, ID: catalog.NewID(probed, rand.Text()), Cluster: cluster, StartedAt: probed,
		EtcdClusterID: etcdID, Revision: session.Revision, Mark: s.mark, Exclusive: r.cluster != "",
	}
	if cause != nil {
		t.Cause = cause.Error()
	}
	if err := repo.Begin(ctx, t); err != nil {
		s.stop()
		return s, err
	}
	r.update(func() { r.enter(position{timeline: t, revision: t.Revision, mark: t.Mark, quiet: probed, by: probed}) })
	return s, nil
}

func isBroken(err error) bool {
	_, ok := errors.AsType[broken](err)
	return ok
}

// enter finishes the open segment if it is of another timeline.
func (r *Recorder) enter(end position) {
	if r.received.timeline.ID == end.timeline.ID {
		return
	}
	if r.open != nil && r.open.Len() > 0 {
		r.cut()
	}
	end.timeline.Segments, end.timeline.Hashes = nil, nil
	r.received, r.clock = end, clock{quiet: end.quiet, by: end.by}
	r.state.Timeline, r.state.Stored, r.state.StoredUntil, r.state.Complete = end.timeline, end.revision, end.by, end.quiet
	r.reopen()
}

func match(ctx context.Context, session *member.Session, etcdID string, end position) (stream, error) {
	switch {
	case end.timeline.EtcdClusterID != etcdID:
		return stream{}, broken(fmt.Sprintf("etcd was restored or replaced: its cluster ID went from %s to %s", end.timeline.EtcdClusterID, etcdID))
	case session.Revision < end.revision:
		return stream{}, broken(fmt.Sprintf("etcd was restored or replaced: its revision went back from %d to %d", end.revision, session.Revision))
	}
	var patience time.Duration
	if end.mark != 0 || session.Revision > end.revision {
		patience = silenceOfRecorded
	}
	s, err := watch(ctx, session, end.revision, patience)
	switch {
	case errors.Is(err, member.ErrCompacted):
		return s, broken(fmt.Sprintf("the log ends at revision %d, and %v", end.revision, err))
	case err == nil && end.mark != 0 && s.mark != end.mark:
		s.stop()
		return s, broken(fmt.Sprintf("etcd was restored or replaced: its revision %d is not the one that was recorded", end.revision))
	}
	return s, err
}

// storedEnds lists the timelines that may be this etcd's, newest first. A broken error says why one of them is not.
func (r *Recorder) storedEnds(ctx context.Context, repo catalog.Repository, cluster string) (ends []position, cause error) {
	if err := repo.CheckWritable(ctx, cluster); err != nil {
		return nil, err
	}
	timelines, _, err := repo.Timelines(ctx, cluster)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // A directory is made by the first write to it.
		return nil, err
	}
	if r.cluster != "" {
		timelines = timelines[max(len(timelines)-1, 0):]
	}
	for _, t := range slices.Backward(timelines) {
		end := position{timeline: t, revision: t.Revision, mark: t.Mark, quiet: t.StartedAt, by: t.StartedAt}
		if len(t.Segments) > 0 {
			last := slices.MaxFunc(t.Segments, func(a, b catalog.Segment) int { return cmp.Or(cmp.Compare(a.Last, b.Last), a.Until.Compare(b.Until)) })
			stored, err := changelog.Fetch(ctx, repo.Store, t.ID, last)
			if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
				return nil, cmp.Or(err, ctx.Err())
			} else if err != nil {
				cause = cmp.Or(cause, error(broken("the end of the log cannot be read: "+err.Error())))
				continue
			}
			end.revision, end.mark, end.quiet, end.by = last.Last, stored.Mark, stored.Quiet, last.Until
		}
		// With no record to compare, only a name of its own shows that a timeline is this etcd's.
		if end.mark != 0 || r.cluster != "" {
			ends = append(ends, end)
		}
	}
	return ends, cause
}
