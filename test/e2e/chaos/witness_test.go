//go:build e2e && linux

package chaos

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// witness writes to etcd, and keeps its own record of every revision. It shares no code with the recorder.
type witness struct {
	etcd *clientv3.Client
	// writing is held during each write.
	writing sync.Mutex

	mu sync.Mutex
	// changes has a deletion as a record with no version.
	changes []etcdtest.Record
	// acknowledged has the revision of each write that etcd has confirmed, by the digest of its value.
	acknowledged map[[sha256.Size]byte]int64
	highest      int64
}

func (w *witness) follow(ctx context.Context) {
	for ctx.Err() == nil {
		for response := range w.etcd.Watch(clientv3.WithRequireLeader(ctx), "", clientv3.WithPrefix(), clientv3.WithRev(w.seen()+1)) {
			w.mu.Lock()
			for _, e := range response.Events {
				w.changes = append(w.changes, etcdtest.Record{
					Key: string(e.Kv.Key), Value: sha256.Sum256(e.Kv.Value), CreateRevision: e.Kv.CreateRevision, ModRevision: e.Kv.ModRevision, Version: e.Kv.Version, Lease: e.Kv.Lease,
				})
			}
			w.mu.Unlock()
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// write makes puts, some on a lease, and transactions that also delete a range.
func (w *witness) write(ctx context.Context, random *rand.Rand, lease clientv3.LeaseID) {
	for n := 0; ctx.Err() == nil; n++ {
		value := fmt.Sprint(n, string(etcdtest.KubernetesLike(random)[:1+random.IntN(800)]))
		ops := []clientv3.Op{clientv3.OpPut(fmt.Sprintf("a/%03d", random.IntN(300)), value)}
		switch random.IntN(8) {
		case 0:
			ops = append(ops, clientv3.OpDelete(fmt.Sprint("b/", random.IntN(10)), clientv3.WithPrefix()))
		case 1, 2:
			ops = append(ops, clientv3.OpPut(fmt.Sprint("b/", random.IntN(100)), "", clientv3.WithLease(lease)))
		}
		w.writing.Lock()
		attempt, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
		if done, err := w.etcd.Txn(attempt).Then(ops...).Commit(); err == nil {
			w.mu.Lock()
			w.acknowledged[sha256.Sum256([]byte(value))], w.highest = done.Header.Revision, done.Header.Revision
			w.mu.Unlock()
		}
		cancel()
		w.writing.Unlock()
		time.Sleep(20 * time.Millisecond)
	}
}

func (w *witness) seen() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.changes) == 0 {
		return 1
	}
	return w.changes[len(w.changes)-1].ModRevision
}

func (w *witness) lastAcknowledged() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.highest
}

// at fails if an acknowledged write is not among the changes up to that revision.
func (w *witness) at(revision int64) (etcdtest.Dump, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	keys, missing := map[string]etcdtest.Record{}, maps.Clone(w.acknowledged)
	maps.DeleteFunc(missing, func(_ [sha256.Size]byte, at int64) bool { return at > revision })
	for _, c := range w.changes {
		if c.ModRevision > revision {
			break
		}
		if keys[c.Key] = c; c.Version == 0 {
			delete(keys, c.Key)
		} else if missing[c.Value] == c.ModRevision {
			delete(missing, c.Value)
		}
	}
	if len(missing) > 0 {
		return etcdtest.Dump{}, fmt.Errorf("the writes acknowledged at %v are lost", slices.Sorted(maps.Values(missing)))
	}
	return etcdtest.Dump{Revision: revision, Records: slices.SortedFunc(maps.Values(keys), func(a, b etcdtest.Record) int { return strings.Compare(a.Key, b.Key) })}, nil
}
