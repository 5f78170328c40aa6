package record

import (
	"context"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
)

// cut finishes the open segment, even if it is empty, and wakes whoever stores it.
func (r *Recorder) cut() {
	r.open.Finish(r.clock.quiet)
	r.queue = append(r.queue, finished{r.open, r.clock.quiet})
	r.reopen()
	r.wake()
}

func (r *Recorder) cutIfFull() {
	if len(r.queue) == 0 && r.open.Full(r.settings.MemoryLimit) {
		r.cut()
	}
}

func (r *Recorder) reopen() {
	r.open = changelog.NewBuilder(r.received.timeline, r.received.revision, r.received.mark, r.spare)
	r.named, r.spare = map[int64]bool{}, nil
}

// store writes segments one at a time and in order, so that the log never has a hole.
func (r *Recorder) store(ctx context.Context) {
	for delay, due := firstRetry, time.Now(); ctx.Err() == nil; {
		var next finished
		var settings Settings
		waiting, cancel := context.WithDeadline(ctx, due)
		err := r.when(waiting, func() bool { return len(r.queue) > 0 }, func() { next, settings = r.queue[0], r.settings })
		if cancel(); err != nil {
			r.update(func() {
				if due = time.Now().Add(r.settings.Interval); r.open != nil && r.open.Len() > 0 {
					r.cut()
				} else {
					r.spare = nil // An idle recorder keeps no buffer.
				}
			})
			continue
		}
		stored, err := next.Put(ctx, settings.Repository.Store, settings.Codec, settings.Lock)
		r.update(func() {
			if r.state.StoreErr = err; err != nil {
				return
			}
			r.queue[0] = finished{}
			r.queue, r.spare, r.state.Bytes = r.queue[1:], next.Release(), r.state.Bytes+stored.Size
			if next.Timeline() == r.state.Timeline.ID {
				r.state.Stored, r.state.StoredUntil, r.state.Complete = stored.Last, stored.Until, next.quiet
			}
			r.cutIfFull()
		})
		if delay = min(2*delay, maxRetry); err == nil {
			delay = firstRetry
		} else {
			sleep(ctx, delay)
		}
	}
}
