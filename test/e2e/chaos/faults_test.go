//go:build e2e && linux

package chaos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/proxy"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// fault has mended what it broke when it returns.
type fault struct {
	name string
	run  func(r *rand.Rand) error
}

// lanes run side by side, and the faults of each one after another.
func (c *campaign) lanes() [][]fault {
	return [][]fault{c.etcdFaults(), c.storeFaults(), append(linkFaults("etcd", c.etcdLinks), linkFaults("etcd's peers", c.peerLinks)...), c.holdfastFaults()}
}

func linger(r *rand.Rand) { time.Sleep(time.Duration(100+r.IntN(2000)) * time.Millisecond) }

func pause(r *rand.Rand, p *process.Process) error {
	p.Signal(syscall.SIGSTOP)
	linger(r)
	p.Signal(syscall.SIGCONT)
	return nil
}

// some is at least one.
func some[T any](r *rand.Rand, all []T) []T {
	all = slices.Clone(all)
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:1+r.IntN(len(all))]
}

func (c *campaign) etcdFaults() []fault {
	restart := func(r *rand.Rand, members ...*etcdtest.Member) error {
		for _, m := range members {
			m.Kill()
		}
		linger(r)
		return c.etcd.Resume(c.Context(), members...)
	}
	return []fault{
		{"kill members", func(r *rand.Rand) error { return restart(r, some(r, c.etcd.Members)...) }},
		{"pause a member", func(r *rand.Rand) error { return pause(r, some(r, c.etcd.Members)[0].Process) }},
		{"refuse a member's writes to disk", func(r *rand.Rand) error {
			m := some(r, c.etcd.Members)[0]
			err := unix.Prlimit(m.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{}, nil)
			linger(r)
			return errors.Join(err, restart(r, m))
		}},
		{"compact", func(r *rand.Rand) error {
			linger(r)
			ctx, cancel := context.WithTimeout(c.Context(), time.Second)
			defer cancel()
			_, _ = c.witness.etcd.Compact(ctx, c.witness.seen()-1) // It may have been done, or have no quorum.
			return nil
		}},
	}
}

func linkFaults(name string, links []*proxy.Link) (faults []fault) {
	for i, shape := range []proxy.Shape{{Stalled: true}, {Down: true}, {Delay: 200 * time.Millisecond, BytesPerSecond: 100 << 10}} {
		faults = append(faults, fault{[]string{"partition ", "disconnect ", "slow "}[i] + name, func(r *rand.Rand) error {
			for _, link := range some(r, links) {
				link.Set(shape)
				defer link.Set(proxy.Shape{})
			}
			linger(r)
			return nil
		}})
	}
	return faults
}

func (c *campaign) storeFaults() []fault {
	inject := func(name string, f s3test.Fault) fault {
		return fault{name, func(r *rand.Rand) error {
			c.s3.Inject(f)
			linger(r)
			c.s3.Inject(nil)
			return nil
		}}
	}
	return append(linkFaults("the store", []*proxy.Link{c.storeLink}),
		fault{"pause the store", func(r *rand.Rand) error { return pause(r, c.store.Process) }},
		fault{"kill the store", func(*rand.Rand) error { c.store.Kill(); return c.store.Resume(c.Context()) }},
		inject("fill the store", s3test.RefuseIf(http.StatusInsufficientStorage, "XMinioStorageFull", func(r *http.Request) bool { return r.Method == http.MethodPut })),
		inject("refuse the credentials", s3test.RefuseIf(http.StatusForbidden, "AccessDenied", func(*http.Request) bool { return true })),
		inject("lose the store's answers", func(_ http.ResponseWriter, r *http.Request, next http.Handler) {
			next.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}))
}

func (c *campaign) holdfastFaults() []fault {
	operator := func(namespace, name string, harm func(*rand.Rand, *process.Process) error) func(*rand.Rand) error {
		return func(r *rand.Rand) error {
			p, err := c.cp.Process(c.Context(), namespace, name)
			if err != nil {
				return err
			}
			return harm(r, p)
		}
	}
	home := c.hosted.Status.ControlPlaneNamespace
	return []fault{
		{"kill the recorder", func(r *rand.Rand) error { c.recorder.Kill(); linger(r); return c.startRecorder() }},
		{"pause the recorder", func(r *rand.Rand) error { return pause(r, c.recorder) }},
		{"overtake the recorder", func(r *rand.Rand) error {
			old := c.recorder
			defer old.Kill()
			err := errors.Join(c.startRecorder(), pause(r, old))
			linger(r)
			return err
		}},
		{"kill the control-plane-operator", operator(home, naming.ControlPlaneOperator, func(_ *rand.Rand, p *process.Process) error {
			p.Kill()
			return client.IgnoreNotFound(c.cp.Client.Delete(c.Context(), &coordinationv1.Lease{ObjectMeta: objects.Named(home, naming.ControlPlaneOperatorLease)}))
		})},
		{"pause the control-plane-operator", operator(home, naming.ControlPlaneOperator, pause)},
		{"kill a hypershift-operator", operator(install.DefaultNamespace, install.OperatorName, func(_ *rand.Rand, p *process.Process) error { p.Kill(); return nil })},
	}
}

// upkeep is Holdfast's other work, which the faults fall on. Any of it may fail, or be killed.
func (c *campaign) upkeep(ctx context.Context, r *rand.Rand) {
	run := func(args ...string) command.Result {
		limited, cancel := context.WithTimeout(ctx, time.Duration(20<<r.IntN(9))*time.Millisecond)
		defer cancel()
		return command.Run(command.Holdfast(limited, c.env(), append(args, "--cluster", cliCluster)...))
	}
	for ; ctx.Err() == nil; linger(r) {
		switch r.IntN(3) {
		case 0:
			var m catalog.Manifest
			before := c.witness.lastAcknowledged()
			if done := run(append(c.writerFlags(), "backup", "-o", "json")...); done.Code == 0 {
				if err := json.Unmarshal([]byte(done.Stdout), &m); err != nil || m.Revision < before {
					c.Errorf("a backup that began after revision %d gave %s", before, done.Stdout)
				}
				c.claims = append(c.claims, claim{cliCluster, m.Revision, "--backup=" + m.ID})
			}
		case 1:
			run("fold", "--from", repository, "--identity", c.key.IdentityFile, "--scratch-dir", c.dir)
		case 2:
			run("prune", "--from", repository, "--keep-last=2", fmt.Sprint("--keep-log=", r.IntN(20), "s"))
		}
		if c.cp.Client.Get(ctx, client.ObjectKeyFromObject(c.hosted), c.hosted) == nil {
			if s := c.hosted.Status.BackupPolicy; s.Window.ToRevision > 0 {
				c.claims = append(c.claims, revisionClaim(string(s.Cluster), string(s.Window.Timeline), s.Window.ToRevision))
			}
		}
	}
}
