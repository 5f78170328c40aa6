//go:build e2e && linux

package chaos

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/proxy"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

var (
	faults = flag.Int("faults", 40, "how many to inject, at least")
	seed   = flag.Uint64("seed", 1, "chooses the faults and the writes")
)

const repository, cliCluster, faultsInALane = "s3://backups/etcd", "cli", 5

// campaign has one etcd recorded twice: by "holdfast record", and by a HostedCluster's policy.
type campaign struct {
	*testing.T
	dir       string
	cp        *controlplane.ControlPlane
	hosted    *v1beta1.HostedCluster
	etcd      *etcdtest.Cluster
	etcdLinks []*proxy.Link
	peerLinks []*proxy.Link
	store     *s3test.SeaweedFS
	s3        *s3test.Fake
	storeLink *proxy.Link
	key       command.Key
	recorder  *process.Process
	witness   *witness

	claims   []claim
	verified map[claim]bool
}

// claim is a point that Holdfast has called restorable, and the flags that ask for it.
type claim struct {
	cluster  string
	revision int64
	flags    string
}

// revisionClaim names the timeline, since two recorders that start at once may each begin one.
func revisionClaim(cluster, timeline string, revision int64) claim {
	if timeline != "" {
		timeline = " --timeline=" + timeline
	}
	return claim{cluster, revision, fmt.Sprint("--to-revision=", revision, timeline)}
}

func TestChaos(t *testing.T) {
	c, injected := start(t), map[string]int{}
	lanes, total := c.lanes(), 0
	for round := uint64(0); total < *faults && !t.Failed(); round++ {
		random := rand.New(rand.NewPCG(*seed, round))
		fork := func() *rand.Rand { return rand.New(rand.NewPCG(random.Uint64(), 0)) }
		var harm errgroup.Group
		for _, lane := range lanes {
			var chosen []fault
			for range faultsInALane {
				chosen, total = append(chosen, some(random, lane)[0]), total+1
				injected[chosen[len(chosen)-1].name]++
			}
			r := fork()
			harm.Go(func() error {
				for _, f := range chosen {
					if err := f.run(r); err != nil {
						return fmt.Errorf("%s: %w", f.name, err)
					}
				}
				return nil
			})
		}
		ctx, stop := context.WithCancel(t.Context())
		var upkeep sync.WaitGroup
		upkeep.Go(func() { c.upkeep(ctx, fork()) })
		err := harm.Wait()
		stop()
		upkeep.Wait()
		c.check(err)
		c.judge(random)
		t.Logf("%d faults, %d revisions, %d restores compared", total, c.witness.seen(), len(c.verified))
	}
	t.Log(injected)
}

func (c *campaign) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatalf("with -seed %d: %v", *seed, err)
	}
}

func start(t *testing.T) *campaign {
	t.Helper()
	ctx := t.Context()
	c := &campaign{T: t, dir: t.TempDir(), cp: controlplane.New(t), verified: map[claim]bool{}}
	c.etcd = etcdtest.New(t, etcdtest.Options{Members: 3, Prepare: func(_ *etcdtest.Cluster, m *etcdtest.Member) error {
		link, err := proxy.NewLink(ctx, m.PeerURL, proxy.Shape{})
		if err == nil {
			c.peerLinks, m.ListenPeerURL, m.PeerURL = append(c.peerLinks, link), m.PeerURL, link.URL
		}
		return err
	}})
	var err error
	c.store, err = s3test.StartSeaweedFS(ctx, t.TempDir())
	c.check(err)
	t.Cleanup(func() { c.store.Kill() })
	c.s3 = s3test.NewFront(t, c.store.Endpoint)
	for _, url := range append(c.etcd.Endpoints(), string(c.s3.Endpoint)) {
		c.storeLink, err = proxy.NewLink(ctx, url, proxy.Shape{})
		c.check(err)
		c.etcdLinks = append(c.etcdLinks, c.storeLink)
	}
	c.etcdLinks = c.etcdLinks[:len(c.etcd.Members)]
	c.key, err = command.NewKey(c.dir)
	c.check(errors.Join(err, c.cp.Install(ctx, "--feature-set=TechPreviewNoUpgrade")))

	c.witness = &witness{acknowledged: map[[sha256.Size]byte]int64{}}
	c.witness.etcd, err = c.etcd.Dial(c.etcd.Endpoints()...)
	c.check(err)
	t.Cleanup(func() { _ = c.witness.etcd.Close() })
	lease, err := c.witness.etcd.Grant(ctx, 24*3600)
	c.check(err)
	go c.witness.follow(ctx)
	go c.witness.write(ctx, rand.New(rand.NewPCG(*seed, *seed)), lease.ID)

	c.hosted = &v1beta1.HostedCluster{ObjectMeta: objects.Named("default", "chaos"), Spec: v1beta1.HostedClusterSpec{Etcd: objects.EtcdSpec(c.endpoints(), c.key.Recipient)}}
	policy := objects.Policy(objects.S3Storage(s3test.Endpoint(c.storeLink.URL), "etcd"))
	policy.Schedule, policy.Verification.Mode, c.hosted.Spec.Etcd.BackupPolicy = "* * * * *", v1beta1.Disabled, policy
	c.check(errors.Join(c.cp.Client.Create(ctx, objects.EtcdSecret("default", c.etcd)), c.cp.Client.Create(ctx, objects.S3Secret("default")), c.cp.Client.Create(ctx, c.hosted), c.startRecorder()))
	_, err = c.cp.AwaitCondition(ctx, c.hosted, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
	c.check(err)
	t.Cleanup(func() {
		c.recorder.Kill()
		for _, log := range []string{c.recorder.Log(), c.cp.Log(c.hosted.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)} {
			if t.Failed() {
				t.Log(log[max(0, len(log)-4000):])
			}
		}
	})
	return c
}

func (c *campaign) endpoints() (urls []string) {
	for _, link := range c.etcdLinks {
		urls = append(urls, link.URL)
	}
	return urls
}

func (c *campaign) env() []string { return s3test.Endpoint(c.storeLink.URL).Env() }

func (c *campaign) writerFlags() []string {
	return append(c.etcd.ClientFlags()[2:], "--endpoints", strings.Join(c.endpoints(), ","), "--to", repository, "--recipient", c.key.Recipient)
}

func (c *campaign) startRecorder() (err error) {
	cmd := command.Holdfast(c.Context(), c.env(), append(c.writerFlags(), "record", "--cluster", cliCluster, "--interval=1s")...)
	c.recorder, err = process.Start(cmd, filepath.Join(c.dir, "record.log"))
	return err
}

// judge has both logs catch up by themselves. Then it compares the live etcd, and a restore of each claim, with the witness.
func (c *campaign) judge(random *rand.Rand) {
	c.Helper()
	acknowledged := c.witness.lastAcknowledged()
	for _, cluster := range []string{cliCluster, string(c.hosted.Status.BackupPolicy.Cluster)} {
		var windows []chain.Window
		c.check(controlplane.Await(c.Context(), func(ctx context.Context) (err error) {
			select {
			case <-c.recorder.Exited(): // It gives up if it is refused before it has seen a snapshot, and is started again as a pod would be.
				return errors.Join(errors.New("the recorder has exited"), c.startRecorder())
			default:
			}
			if windows, err = c.windows(ctx, cluster); err == nil && !slices.ContainsFunc(windows, func(w chain.Window) bool { return w.To.Revision >= acknowledged }) {
				err = fmt.Errorf("cluster %s does not reach revision %d: %+v", cluster, acknowledged, windows)
			}
			return err
		}))
		last, other := windows[len(windows)-1], some(random, windows)[0]
		c.claims = append(c.claims, revisionClaim(cluster, last.Timeline, last.To.Revision), revisionClaim(cluster, other.Timeline, other.From.Revision+random.Int64N(other.To.Revision-other.From.Revision+1)))
	}

	c.witness.writing.Lock()
	defer c.witness.writing.Unlock()
	c.check(controlplane.Await(c.Context(), func(ctx context.Context) error {
		want, err := c.witness.at(max(c.witness.seen(), c.witness.lastAcknowledged()))
		return errors.Join(err, c.etcd.Holds(ctx, want))
	}))
	for _, claimed := range c.claims {
		if !c.verified[claimed] {
			c.verified[claimed] = true
			if err := c.restores(claimed); err != nil {
				c.check(fmt.Errorf("%+v: %w", claimed, err))
			}
		}
	}
	c.claims = nil
}

func (c *campaign) windows(ctx context.Context, cluster string) (windows []chain.Window, _ error) {
	var listed struct {
		ChangeLogs []struct{ Windows []chain.Window }
	}
	run := command.Run(command.Holdfast(ctx, c.s3.Direct.Env(), "list", "--from", repository, "--cluster", cluster, "-o", "json"))
	err := errors.Join(run.Err(), json.Unmarshal([]byte(run.Stdout), &listed))
	for _, log := range listed.ChangeLogs {
		windows = append(windows, log.Windows...)
	}
	return windows, err
}

func (c *campaign) restores(claimed claim) error {
	dir := filepath.Join(c.dir, "restored")
	defer os.RemoveAll(dir)
	want, err := c.witness.at(claimed.revision)
	if err := errors.Join(err, command.Run(command.Holdfast(c.Context(), c.s3.Direct.Env(),
		append(strings.Fields(claimed.flags), "restore", "--from", repository, "--cluster", claimed.cluster, "--identity", c.key.IdentityFile, "--data-dir", filepath.Join(dir, "data"))...)).Err()); err != nil {
		return err
	}
	restored, err := etcdtest.Start(c.Context(), dir, etcdtest.From(tools.Etcd37, filepath.Join(dir, "data")))
	if err != nil {
		return err
	}
	defer restored.Stop()
	return restored.Holds(c.Context(), want)
}
