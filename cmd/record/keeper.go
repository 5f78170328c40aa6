package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// keeper sees to it that the recorder's timeline has a snapshot, and a recent hash.
type keeper struct {
	recorder      *record.Recorder
	snapshots     backup.Request
	snapshotEvery time.Duration
	connect       func() (member.Config, error)
	cmd           *cobra.Command
	// based says that the timeline was last seen with a snapshot, and began that one ever was.
	based, began bool
	timeline     string
}

// keep returns nil when told to stop. Until the log first has a snapshot, it gives up at any failure that waiting will not mend.
func (k *keeper) keep(stop, work context.Context) error {
	state, _ := k.recorder.Await(stop, func(s record.State) bool { return s.Timeline.ID != "" || lasting(s.EtcdErr) })
	if state.Timeline.ID == "" {
		return errors.Join(context.Cause(stop), state.EtcdErr)
	}
	for delay := time.Second; stop.Err() == nil; {
		pause := min(time.Hour, cmp.Or(k.snapshotEvery, time.Hour))
		if err := k.tend(work, false); err == nil {
			delay = time.Second
		} else if !k.began && lasting(err) {
			return err
		} else {
			say(k.cmd, "warning: trying again: %v", err)
			pause, delay = delay, min(2*delay, 5*time.Minute)
		}
		waiting, cancel := context.WithTimeout(stop, pause)
		_, _ = k.recorder.Await(waiting, func(s record.State) bool { return s.Timeline.ID != k.timeline })
		cancel()
	}
	return nil
}

func lasting(err error) bool {
	return cli.WrongTLS(err) || err != nil && !errors.Is(err, member.ErrUnhealthy) && !errors.Is(err, store.ErrUnavailable)
}

// tend goes by the repository, where someone may have folded, or deleted too much. When stopping, it does the least.
func (k *keeper) tend(ctx context.Context, stopping bool) error {
	ctx, cancel := context.WithTimeout(ctx, backup.DefaultTimeout)
	defer cancel()
	timeline := k.recorder.State().Timeline
	k.based, k.timeline = k.based && k.timeline == timeline.ID, timeline.ID
	if !stopping || !k.based {
		inv, err := k.snapshots.Repository.Inventory(ctx, timeline.Cluster)
		if err != nil {
			return err
		}
		unlisted := inv.Unlisted(timeline.ID)
		if unlisted != nil {
			say(k.cmd, "warning: only snapshots can be restored: %v", unlisted)
		}
		var window chain.Window
		if window, k.based = chain.Reaching(inv, timeline.ID); !k.based || k.outdated(window, unlisted != nil) {
			if err := k.snapshot(ctx); err != nil {
				return err
			}
		}
	}
	k.began = true
	return k.recorder.Attest(ctx)
}

func (k *keeper) outdated(window chain.Window, unlisted bool) bool {
	base, segments, _ := window.Tail()
	return k.snapshotEvery > 0 && (segments > 0 || unlisted) && time.Since(base.TakenAt) >= k.snapshotEvery
}

func (k *keeper) snapshot(ctx context.Context) (err error) {
	req := k.snapshots
	if req.Etcd, err = k.connect(); err != nil {
		return err
	}
	req.Timeline = k.recorder.Witness(ctx)
	m, err := backup.Run(ctx, req)
	if err != nil {
		return err
	}
	say(k.cmd, "Stored snapshot %s at revision %d", m.ID, m.Revision)
	if m.Timeline != k.timeline {
		return fmt.Errorf("%w: snapshot %s could not be shown to be of timeline %s", member.ErrUnhealthy, m.ID, k.timeline)
	}
	k.based = true
	return nil
}
