package record_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/fold"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const cluster = "prod"

// fixture is an etcd, and an encrypted repository for it. Segments are cut only when a test says so.
type fixture struct {
	*testing.T
	minor    tools.EtcdMinor
	etcd     *etcdtest.Cluster
	settings record.Settings
	keys     crypt.Keyring
	recorder *record.Recorder
	kill     func()
}

func newFixture(t *testing.T, options etcdtest.Options) *fixture {
	t.Helper()
	t.Parallel()
	options.Flags = append(options.Flags, "--unsafe-no-fsync")
	f := &fixture{T: t, minor: options.Minor, etcd: etcdtest.New(t, options)}
	identity, err := age.GenerateX25519Identity()
	f.must(err)
	f.must(f.keys.AddIdentities(strings.NewReader(identity.String())))
	f.settings = record.Settings{Repository: catalog.Repository{Store: dirstore.New(t.TempDir())}, Codec: codec.Zstd, Interval: time.Hour}
	f.settings.Lock, err = crypt.NewLock([]string{identity.Recipient().String()})
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) refuses(err, kind error, mentions ...string) {
	f.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		f.Fatalf("want a refusal of the kind %v, got %v", kind, err)
	}
	for _, part := range mentions {
		if !strings.Contains(err.Error(), part) {
			f.Errorf("%q does not mention %q", err, part)
		}
	}
}

func (f *fixture) soon() context.Context {
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	f.Cleanup(cancel)
	return ctx
}

func (f *fixture) access() member.Config {
	return member.Config{Endpoints: f.etcd.Endpoints(), TLS: f.etcd.TLS}
}

// start runs a new recorder until kill, which gives it no chance to flush.
func (f *fixture) start() {
	f.Helper()
	ctx, cancel := context.WithCancel(f.Context())
	access, done := f.access(), make(chan struct{})
	recorder := record.New(cluster, func(context.Context) (member.Config, error) { return access, nil }, f.settings)
	go func() { recorder.Run(ctx); close(done) }()
	f.recorder, f.kill = recorder, func() { cancel(); <-done }
	f.Cleanup(f.kill)
	f.must(recorder.CatchUp(f.soon()))
}

func (f *fixture) snapshot() {
	f.Helper()
	m, err := backup.Run(f.Context(), backup.Request{
		Etcd: f.access(), Repository: f.settings.Repository, Codec: f.settings.Codec, Lock: f.settings.Lock,
		Cluster: cluster, Origin: catalog.Policy, Timeline: f.recorder.Witness(f.Context()),
	})
	f.must(err)
	if m.Timeline != f.recorder.State().Timeline.ID {
		f.Fatalf("the snapshot is of timeline %q", m.Timeline)
	}
}

func (f *fixture) fold() catalog.Manifest {
	f.Helper()
	m, err := fold.Run(f.Context(), fold.Request{Chain: f.chain(chain.Target{Timeline: f.recorder.State().Timeline.ID}), Keys: f.keys, Codec: f.settings.Codec, Lock: f.settings.Lock, Scratch: f.TempDir()})
	f.must(err)
	return m
}

// begin has a recorder running, and a snapshot for it.
func (f *fixture) begin() {
	f.Helper()
	f.put("before")
	f.start()
	f.snapshot()
}

func (f *fixture) flush() {
	f.Helper()
	f.must(f.recorder.CatchUp(f.soon()))
	f.must(f.recorder.Flush(f.soon(), false))
}

// put writes each value under one key, and returns the last revision.
func (f *fixture) put(values ...string) (revision int64) {
	f.Helper()
	for _, value := range values {
		put, err := f.etcd.Client.Put(f.soon(), "key", value)
		f.must(err)
		revision = put.Header.Revision
	}
	return revision
}

func (f *fixture) dump() etcdtest.Dump {
	f.Helper()
	dump, err := f.etcd.Dump(f.Context(), 0)
	f.must(err)
	return dump
}

func (f *fixture) choose(target chain.Target) (chain.Chain, error) {
	return chain.Choose(f.Context(), f.settings.Repository, f.keys, target)
}

func (f *fixture) chain(target chain.Target) chain.Chain {
	f.Helper()
	c, err := f.choose(target)
	f.must(err)
	return c
}

func (f *fixture) inventory() catalog.Inventory {
	f.Helper()
	inv, err := f.settings.Repository.Inventory(f.Context(), cluster)
	f.must(err)
	return inv
}

func (f *fixture) restore(c chain.Chain, bump *int64) (dir string, _ error) {
	dir = filepath.Join(f.TempDir(), "data")
	_, err := restore.Run(f.Context(), restore.Request{Source: restore.FromChain(c), Keys: f.keys, DataDir: dir, Bump: bump})
	return dir, err
}

// boot starts an etcd of the source's version on a restore that keeps its revisions.
func (f *fixture) boot(target chain.Target) *etcdtest.Cluster {
	f.Helper()
	dir, err := f.restore(f.chain(target), new(int64(0)))
	f.must(err)
	return etcdtest.New(f, etcdtest.From(f.minor, dir))
}

// wantLatest checks that the newest point is the source as it is now.
func (f *fixture) wantLatest() {
	f.Helper()
	want, restored := f.dump(), f.boot(chain.Target{})
	defer restored.Stop()
	f.must(restored.Holds(f.Context(), want))
	if got := f.chain(chain.Target{}).Revision(); got != want.Revision {
		f.Errorf("restored revision %d, not %d", got, want.Revision)
	}
}

func (f *fixture) segmentFile(i int) string {
	return f.settings.Repository.Store.URL(f.inventory().Timelines[0].Segments[i].Path)
}

// replaceEtcd gives the same address and cluster ID to an etcd with no data.
func (f *fixture) replaceEtcd() {
	f.Helper()
	f.etcd.Stop()
	f.must(os.RemoveAll(f.etcd.Members[0].DataDir))
	f.must(f.etcd.Resume(f.Context(), f.etcd.Members...))
}

func revisionText(revision int64) string { return fmt.Sprintf("revision %d ", revision) }
