package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/gardenertest"
)

// gardened is a shell whose repository is etcd-backup-restore's.
type gardened struct {
	*shell
	gardenertest.Writer
	states map[int64]etcdtest.Dump
}

func newGardened(t *testing.T, compression string) *gardened {
	t.Helper()
	t.Parallel()
	s := newShell(t, 0)
	return &gardened{s, gardenertest.Writer{
		Etcd: s.etcd.Client, Store: s.s3.Direct.Store(t, "etcd", ""), Codec: compression, Clock: time.Date(2030, 1, 2, 3, 0, 0, 0, time.UTC),
	}, map[int64]etcdtest.Dump{}}
}

// reach writes until etcd is at a revision: transactions, deletions, and keys on leases.
func (g *gardened) reach(revision int64) {
	for n := int64(len(g.states)) + 2; n <= revision; n++ {
		lease, err := g.Etcd.Grant(g.Context(), 3600)
		g.check(err)
		_, err = g.Etcd.Txn(g.Context()).Then(
			clientv3.OpPut(fmt.Sprint("a/", n%4), fmt.Sprint(n)), clientv3.OpDelete(fmt.Sprint("b/", n-3)), clientv3.OpPut(fmt.Sprint("b/", n), "", clientv3.WithLease(lease.ID)),
		).Commit()
		g.check(err)
		g.states[n], err = g.etcd.Dump(g.Context(), 0)
		g.check(err)
	}
}

func (g *gardened) full(named, actual int64) {
	g.reach(actual)
	_, err := g.Full(g.Context(), named)
	g.check(err)
}

func (g *gardened) delta(from, to int64) string {
	g.reach(to)
	name, err := g.Delta(g.Context(), from, to)
	g.check(err)
	return name
}

func TestGardenersBackupsRestoreToAnyPoint(t *testing.T) {
	for _, compression := range []string{"gzip", "zlib", "lzw", "none"} {
		t.Run(compression, func(t *testing.T) {
			g, from := newGardened(t, compression), "--from="+repository
			g.full(3, 5)
			g.delta(4, 10)
			g.delta(8, 15)
			g.full(15, 17)
			g.delta(16, 20)
			g.restores(g.states[20])
			if compression != "gzip" {
				return
			}
			g.restores(g.states[16], "--to-revision=16")
			g.restores(g.states[9], "--to-time=2030-01-02T03:00:04.9995Z")
			g.says(cli.ExitNoBackup, "The nearest that can is revision 5", "restore", from, "--data-dir=no", "--to-revision=4")
			g.says(0, "3-20", "list", from)
			g.says(0, "3-20", "list", "--from=s3://backups")
			g.says(cli.ExitNoBackup, "give its parent", "list", from+"/v2")
			g.says(0, "Restored snapshot", "verify", from)
			g.says(0, "2030-01-02T03:00:35.000Z    created   b/20", "history", from, "--raw", "b/2")
			g.says(0, "1 added, 1 changed, 1 removed", "diff", from, "--raw", "--at=19")
			g.says(0, `value: "12"`, "extract", from, "--raw", "--at=12", "a/0")

			before, err := g.Store.List(t.Context(), "v2/")
			g.check(err)
			g.says(cli.ExitUsage, "only reads", "prune", from, "--keep-last=1", "--keep-log=0")
			g.says(cli.ExitUsage, "only reads", "fold", from)
			g.says(cli.ExitUsage, "only reads", "backup", "--to", repository)
			g.says(cli.ExitUsage, "only reads", "record", "--to=s3://backups", "--cluster", path.Base(repository))
			after, err1 := g.Store.List(t.Context(), "v2/")
			if top, err := g.Store.List(t.Context(), ""); errors.Join(err, err1) != nil || len(top) != 1 || !slices.Equal(before, after) {
				t.Errorf("the repository has changed: %v, %v", top, after)
			}
		})
	}
}

func TestGardenersDeltasThatAreMissingOrDamagedAreNeverSkipped(t *testing.T) {
	g, from := newGardened(t, "none"), "--from="+repository
	g.full(3, 3)
	g.delta(4, 6)
	middle := g.delta(7, 9)
	g.delta(10, 12)
	whole, err := catalog.Repository{Store: g.Store}.Head(t.Context(), middle, 1<<20)
	g.check(errors.Join(err, g.Store.Delete(t.Context(), middle)))
	g.says(cli.ExitNoBackup, "lacks revisions 7 to 9", "restore", from, "--data-dir=no")
	g.restores(g.states[6], "--to-revision=6")

	sealed := func(text string) []byte { sum := sha256.Sum256([]byte(text)); return append([]byte(text), sum[:]...) }
	for want, content := range map[string][]byte{
		"SHA-256": bytes.Replace(whole, []byte("version"), []byte("Version"), 1), "ends at revision 6": sealed("[]"), "not a list": sealed("{}"),
		"revision 9 follows 6": sealed(`[{"etcdEvent":{"kv":{"key":"YQ==","mod_revision":9}}}]`),
	} {
		_, err := g.Store.Put(t.Context(), middle, bytes.NewReader(content))
		g.check(err)
		g.says(cli.ExitDamaged, want, "restore", from, "--data-dir=no")
		g.check(g.Store.Delete(t.Context(), middle))
	}
}

func TestGardenersHistoriesAreKeptApart(t *testing.T) {
	g, from := newGardened(t, "gzip"), "--from="+repository
	g.full(3, 3)
	g.delta(4, 6)
	// A compaction Job stores what it made from the deltas up to 6, after the next has been written.
	g.Clock = g.Clock.Add(15 * time.Second)
	g.full(6, 6)
	g.Clock = g.Clock.Add(-25 * time.Second)
	g.delta(7, 9)
	g.Clock = g.Clock.Add(time.Minute)
	g.delta(10, 12)
	g.restores(g.states[12])

	g.etcd, g.states = etcdtest.New(t, etcdtest.Options{}), map[int64]etcdtest.Dump{}
	g.Etcd = g.etcd.Client
	g.full(6, 6)
	g.delta(7, 8)
	g.says(cli.ExitFailure, "etcd lost data or was replaced", "restore", from, "--data-dir=no")
	g.delta(9, 14)
	g.restores(g.states[14])

	// Going back once more, with the deltas after the snapshot lost, looks much like a compaction.
	g.etcd, g.states = etcdtest.New(t, etcdtest.Options{}), map[int64]etcdtest.Dump{}
	g.Etcd = g.etcd.Client
	g.full(8, 8)
	g.full(20, 20)
	g.delta(21, 22)
	g.says(0, "Full-00000000-00000006", "restore", from, "--data-dir=no", "--dry-run", "--to-revision=13")
}
