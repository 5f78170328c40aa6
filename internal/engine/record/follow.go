package record

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

const readingInterval = time.Second

// follow records from one member until that fails. Each attempt takes the next.
func (r *Recorder) follow(ctx context.Context, attempt int) error {
	config, err := r.connect(ctx)
	if err != nil {
		return fmt.Errorf("%w: %w", member.ErrUnhealthy, err)
	}
	probed := now()
	healthy, err := config.Probe(ctx).Healthy()
	if err != nil {
		return err
	}
	session, err := config.Open(ctx, healthy[attempt%len(healthy)])
	if err != nil {
		return fmt.Errorf("%w: %w", member.ErrUnhealthy, err)
	}
	defer session.Close()
	s, err := r.attach(ctx, session, probed)
	if err != nil {
		return err
	}
	defer s.stop()
	r.update(func() { r.session = session })
	defer r.update(func() { r.session = nil })

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.takeReadings(ctx, session) })
	group.Go(func() error { return r.receive(ctx, session, s) })
	return fmt.Errorf("%w: following %s: %w", member.ErrUnhealthy, session.Endpoint, group.Wait())
}

// takeReadings also notices a member that is cut off, to which a watch would listen for ever.
func (r *Recorder) takeReadings(ctx context.Context, session *member.Session) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, member.DefaultTimeout)
		start := now()
		revision, err := session.Current(attempt)
		if cancel(); err != nil {
			return err
		}
		r.update(func() {
			r.clock.read(reading{revision, start, now()}, r.received.revision)
			r.state.EtcdErr = nil
		})
		select {
		case <-time.After(readingInterval):
		case <-r.hurry:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r *Recorder) receive(ctx context.Context, session *member.Session, s stream) error {
	leases := leaseCache{session: session}
	for b, owed := s.first, false; ; {
		if err := cmp.Or(b.err, r.take(ctx, b, &leases)); err != nil {
			return err
		}
		select {
		case b = <-s.batches:
			owed = false
		case <-time.After(stallTimeout / 2):
			if b = (batch{}); owed {
				return errStalled
			}
			r.update(func() { owed = len(r.clock.ahead) > 0 })
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r *Recorder) take(ctx context.Context, b batch, leases *leaseCache) (err error) {
	if err := leases.learn(ctx, b); err != nil {
		return fmt.Errorf("asking for a lease's TTL: %w", err)
	}
	defer r.update(func() {})
	for _, events := range b.revisions {
		revision := changelog.Revision{Number: numberOf(events), Records: recordsOf(events)}
		room := func() bool { return !r.open.Full(r.settings.MemoryLimit) }
		if waitErr := r.when(ctx, room, func() {
			if revision.Number <= r.received.revision {
				return
			}
			if revision.Number > r.received.revision+1 {
				err = fmt.Errorf("revision %d follows %d", revision.Number, r.received.revision)
				return
			}
			for _, event := range events {
				if id := event.GetKv().GetLease(); id != 0 && !r.named[id] {
					r.named[id], revision.Leases = true, append(revision.Leases, changelog.Lease{ID: id, TTL: leases.ttls[id]})
				}
			}
			revision.After, revision.By = r.clock.date(revision.Number, b.arrival)
			r.received.revision, r.received.mark = revision.Number, r.open.Add(revision)
			r.cutIfFull()
		}); waitErr != nil || err != nil {
			return cmp.Or(waitErr, err)
		}
	}
	return nil
}

// leaseCache forgets often, which bounds it and notices an ID that has been granted again.
type leaseCache struct {
	session *member.Session
	ttls    map[int64]int64
	since   time.Time
}

// learn asks for the TTL of each lease in the batch.
func (c *leaseCache) learn(ctx context.Context, b batch) error {
	if time.Since(c.since) > DefaultInterval {
		c.ttls, c.since = map[int64]int64{}, time.Now()
	}
	var unknown []int64
	for _, events := range b.revisions {
		for _, event := range events {
			if _, known := c.ttls[event.GetKv().GetLease()]; !known && event.GetKv().GetLease() != 0 {
				c.ttls[event.GetKv().GetLease()], unknown = 0, append(unknown, event.GetKv().GetLease())
			}
		}
	}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	for _, id := range unknown {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, stallTimeout)
			defer cancel()
			ttl, err := c.session.GrantedTTL(ctx, id)
			mu.Lock()
			defer mu.Unlock()
			c.ttls[id] = ttl
			return err
		})
	}
	return group.Wait()
}
