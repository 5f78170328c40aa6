//go:build e2e && linux

package pods

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
)

// writer keeps writing new keys through the client Service, and keeps count of the voters that are up.
type writer struct {
	etcd managed
	stop func()

	mu sync.Mutex
	// acknowledged has the revision of each key that etcd said it had stored.
	acknowledged map[string]int64
	last         time.Time
	longestGap   time.Duration
	// shortfalls are the moments at which three or more voters had no majority up.
	shortfalls []string
}

func startWriter(t *testing.T, e managed) *writer {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	w := &writer{etcd: e, acknowledged: map[string]int64{}, last: time.Now(), stop: func() { cancel(); running.Wait() }}
	endpoint := etcdaccess.Endpoints(e.HCPEtcdCluster)[0]
	running.Go(func() {
		wait.UntilWithContext(ctx, func(ctx context.Context) { w.write(ctx, endpoint) }, 100*time.Millisecond)
	})
	running.Go(func() { wait.UntilWithContext(ctx, w.countVoters, 400*time.Millisecond) })
	t.Cleanup(w.stop)
	return w
}

// write returns at its first failure, and is called again with the certificates of that time.
func (w *writer) write(ctx context.Context, endpoint string) {
	var service corev1.Service
	names := w.etcd.names
	config, err := w.etcd.access(ctx)
	if err != nil || management.Client.Get(ctx, client.ObjectKey{Namespace: names.Namespace, Name: names.ClientService()}, &service) != nil {
		return
	}
	config.Addresses[names.ClientHost()] = service.Spec.ClusterIP
	etcd, err := config.Dial(ctx, endpoint)
	if err != nil {
		return
	}
	defer etcd.Close()
	for range time.Tick(25 * time.Millisecond) {
		key := fmt.Sprintf("/writer/%d", time.Now().UnixNano())
		attempt, cancel := context.WithTimeout(ctx, time.Second)
		put, err := etcd.Put(attempt, key, key)
		if cancel(); err != nil {
			return
		}
		w.mu.Lock()
		w.acknowledged[key], w.longestGap, w.last = put.Header.Revision, max(w.longestGap, time.Since(w.last)), time.Now()
		w.mu.Unlock()
	}
}

// countVoters takes the membership from before and after its probe, and judges only if it has not changed.
func (w *writer) countVoters(ctx context.Context) {
	config, err := w.etcd.access(ctx)
	if err != nil {
		return
	}
	before := voters(ctx, config)
	survey := config.Probe(ctx)
	var up int
	for _, m := range survey {
		if before[m.ID] {
			up++
		}
	}
	if len(before) >= 3 && up <= len(before)/2 && len(voters(ctx, config)) == len(before) && ctx.Err() == nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.shortfalls = append(w.shortfalls, fmt.Sprintf("%s: %d of %d: %s", time.Now().Format(time.TimeOnly), up, len(before), survey.Faults()))
	}
}

// voters is the membership as the first member to answer knows it, which needs no quorum.
func voters(ctx context.Context, config member.Config) map[uint64]bool {
	ids := map[uint64]bool{}
	for _, endpoint := range config.Endpoints {
		attempt, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
		etcd, err := config.Dial(attempt, endpoint)
		if err == nil {
			if list, err := etcd.MemberList(attempt, clientv3.WithSerializable()); err == nil {
				for _, m := range list.Members {
					if !m.IsLearner {
						ids[m.ID] = true
					}
				}
			}
			_ = etcd.Close()
		}
		if cancel(); len(ids) > 0 {
			break
		}
	}
	return ids
}

// forgive starts the count of gaps anew, after the test has made one.
func (w *writer) forgive() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.longestGap, w.last, w.shortfalls = 0, time.Now(), nil
}

// verify checks that writes go on, that quorum has held, and that every member has each acknowledged write.
func (w *writer) verify(t *testing.T) {
	t.Helper()
	since := time.Now()
	eventually(t, func(context.Context) error {
		w.mu.Lock()
		defer w.mu.Unlock()
		return expect(w.last.After(since), "no write has been acknowledged")
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	// An election takes a second or two. A majority that is up but cannot agree shows as a much longer gap.
	if *w.etcd.Spec.Managed.Replicas >= 3 && (len(w.shortfalls) > 0 || w.longestGap > 15*time.Second) {
		t.Errorf("quorum was lost, with no write for %s: %q", w.longestGap, w.shortfalls)
	}
	for ordinal := range int(*w.etcd.Spec.Managed.Replicas) {
		stored, err := w.etcd.dial(t, ordinal).Get(t.Context(), "/writer/", clientv3.WithPrefix())
		must(t, err)
		var found int
		for _, kv := range stored.Kvs {
			if w.acknowledged[string(kv.Key)] == kv.ModRevision && string(kv.Value) == string(kv.Key) {
				found++
			}
		}
		if found != len(w.acknowledged) {
			t.Errorf("member %d has %d of the %d acknowledged writes", ordinal, found, len(w.acknowledged))
		}
	}
	t.Logf("%d writes acknowledged so far; the longest gap in this step was %s", len(w.acknowledged), w.longestGap.Round(time.Millisecond))
	w.longestGap, w.last, w.shortfalls = 0, time.Now(), nil
}
