package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// explain adds what the Recorder is failing at to the error of a wait.
func (r *Recorder) explain(err error) error {
	if state := r.State(); err != nil {
		return errors.Join(err, state.EtcdErr, state.StoreErr)
	}
	return nil
}

// confirm returns the timeline that the live etcd is on now, and its revision.
func (r *Recorder) confirm(ctx context.Context) (timeline catalog.Timeline, revision int64, _ error) {
	asked := now()
	select {
	case r.hurry <- struct{}{}:
	default:
	}
	err := r.when(ctx, func() bool { return r.session != nil && !r.clock.last.start.Before(asked) }, func() {
		timeline, revision = r.state.Timeline, r.clock.last.revision
	})
	return timeline, revision, r.explain(err)
}

// CatchUp returns once every write that was acknowledged before the call has been taken from etcd.
func (r *Recorder) CatchUp(ctx context.Context) error {
	timeline, revision, err := r.confirm(ctx)
	if err != nil {
		return err
	}
	if err := r.when(ctx, func() bool { return r.received.revision >= revision || r.state.Timeline.ID != timeline.ID }, func() {}); err != nil {
		return r.explain(err)
	}
	if state := r.State(); state.Timeline.ID != timeline.ID {
		return errors.New(state.Timeline.Cause)
	}
	return nil
}

// Flush returns once all that has been taken from etcd is stored. closing also stores that nothing has changed since,
// so that the window reaches up to now.
func (r *Recorder) Flush(ctx context.Context, closing bool) error {
	var last *changelog.Builder
	r.update(func() {
		if r.open != nil && (r.open.Len() > 0 || closing && r.clock.quiet.After(r.state.StoredUntil)) {
			r.cut()
		}
		for _, segment := range r.queue {
			last = segment.Builder
		}
	})
	return r.explain(r.when(ctx, func() bool {
		return !slices.ContainsFunc(r.queue, func(segment finished) bool { return segment.Builder == last })
	}, func() {}))
}

// Attest stores the live etcd's hash of all that is in the log now, for a drill to compare with.
func (r *Recorder) Attest(ctx context.Context) error {
	if err := errors.Join(r.CatchUp(ctx), r.Flush(ctx, false)); err != nil {
		return err
	}
	var session *member.Session
	var state State
	var repo catalog.Repository
	if err := r.when(ctx, func() bool { return r.session != nil }, func() { session, state, repo = r.session, r.state, r.settings.Repository }); err != nil {
		return r.explain(err)
	}
	sum, compacted, err := session.HashKV(ctx, state.Stored)
	if err != nil {
		return fmt.Errorf("asking etcd for its hash: %w", err)
	}
	return repo.PutHash(ctx, state.Timeline, catalog.Hash{Revision: state.Stored, Compacted: compacted, Sum: sum})
}

// Witness is called before a snapshot begins, and returns its backup.Request.Timeline. The snapshot belongs to a timeline
// only if the live etcd was on that both before and after it.
func (r *Recorder) Witness(ctx context.Context) func(context.Context, catalog.Manifest) string {
	confirm := func(ctx context.Context) (catalog.Timeline, int64) {
		ctx, cancel := context.WithTimeout(ctx, 3*maxRetry)
		defer cancel()
		timeline, revision, _ := r.confirm(ctx) // Without a timeline, the snapshot is still a backup.
		return timeline, revision
	}
	before, low := confirm(ctx)
	return func(ctx context.Context, m catalog.Manifest) string {
		if before.Cluster != m.Cluster || before.EtcdClusterID != m.Etcd.ClusterID {
			return ""
		}
		if after, high := confirm(ctx); after.ID != before.ID || m.Revision < low || m.Revision > high {
			return ""
		}
		return before.ID
	}
}
