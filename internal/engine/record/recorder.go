// Package record follows a live etcd, and stores its changes as a change log.
package record

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// The defaults of Settings.
const (
	DefaultInterval    = 5 * time.Second
	DefaultMemoryLimit = 4 << 20
)

const firstRetry, maxRetry = 100 * time.Millisecond, 5 * time.Second

// Settings may change while a Recorder runs, as long as the repository stays in its place.
type Settings struct {
	Repository catalog.Repository
	Codec      codec.Codec
	Lock       crypt.Lock
	// Changes are stored at each Interval, or once they take MemoryLimit bytes. While that much waits for the store, as
	// much again is gathered, and the rest stays in etcd.
	Interval    time.Duration
	MemoryLimit int
}

// State is how a Recorder is doing.
type State struct {
	// Cluster is its identity in the repository, once that is known.
	Cluster string
	// Timeline is zero until there is one, and has no listing.
	Timeline catalog.Timeline
	// Stored is the last revision in the store, and StoredUntil the last moment of which the store tells. Complete is the
	// last moment up to which every write is there, which is later while etcd is idle.
	Stored                int64
	StoredUntil, Complete time.Time
	// Bytes is how much the Recorder has stored in all.
	Bytes int64
	// EtcdErr and StoreErr are what it is trying again after.
	EtcdErr, StoreErr error
}

// Recorder is one etcd's.
type Recorder struct {
	// cluster is empty for etcd's own cluster ID, which others may share.
	cluster string
	connect func(context.Context) (member.Config, error)
	// hurry asks for a reading of the revision at once.
	hurry chan struct{}

	mu sync.Mutex
	// changed is closed, and replaced, when anything below changes.
	changed  chan struct{}
	settings Settings
	state    State
	session  *member.Session
	// received is the last revision taken from etcd, and open the segment that ends with it.
	received position
	clock    clock
	open     *changelog.Builder
	// named are the leases that open has the TTL of.
	named map[int64]bool
	// queue is the finished segments, of which the first is being stored. spare is the memory of the last one.
	queue []finished
	spare []byte
}

type finished struct {
	*changelog.Builder
	quiet time.Time
}

// New returns a Recorder. connect is called for each connection, so that credentials can change.
func New(cluster string, connect func(context.Context) (member.Config, error), settings Settings) *Recorder {
	r := &Recorder{cluster: cluster, connect: connect, hurry: make(chan struct{}, 1), changed: make(chan struct{})}
	r.Configure(settings)
	return r
}

// Configure applies to the next segment, and to the next try at one that has failed.
func (r *Recorder) Configure(settings Settings) {
	settings.Interval, settings.MemoryLimit = cmp.Or(settings.Interval, DefaultInterval), cmp.Or(settings.MemoryLimit, DefaultMemoryLimit)
	r.update(func() { r.settings = settings })
}

// Run records until ctx ends, through any failure. What is not stored by then is left to the next Recorder.
func (r *Recorder) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { r.store(ctx) })
	for attempt, delay := 0, firstRetry; ctx.Err() == nil; attempt++ {
		began := time.Now()
		err := r.follow(ctx, attempt)
		r.update(func() { r.state.EtcdErr = err })
		if delay = min(2*delay, maxRetry); time.Since(began) > maxRetry {
			delay = firstRetry
		}
		sleep(ctx, delay)
	}
	running.Wait()
}

// State is the present one.
func (r *Recorder) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current()
}

func (r *Recorder) current() State {
	state := r.state
	state.Cluster = cmp.Or(r.cluster, state.Timeline.Cluster)
	if state.Stored == r.received.revision && len(r.queue) == 0 {
		state.Complete = r.clock.quiet
	}
	return state
}

// Await returns the first State that is wanted, or the last if ctx ends.
func (r *Recorder) Await(ctx context.Context, wanted func(State) bool) (state State, _ error) {
	err := r.when(ctx, func() bool { state = r.current(); return wanted(state) }, func() {})
	return state, err
}

func (r *Recorder) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.wake()
}

func (r *Recorder) wake() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// when waits until ready is true, and calls then under the same lock. It wakes no other waiter.
func (r *Recorder) when(ctx context.Context, ready func() bool, then func()) error {
	for {
		r.mu.Lock()
		done, changed := ready(), r.changed
		if done {
			then()
		}
		r.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
