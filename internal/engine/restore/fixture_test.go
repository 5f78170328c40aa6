package restore_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

type fixture struct {
	*testing.T
	minor tools.EtcdMinor
	etcd  *etcdtest.Cluster
	repo  catalog.Repository
}

func setup(t *testing.T, opts etcdtest.Options) *fixture {
	t.Helper()
	return &fixture{T: t, minor: opts.Minor, etcd: etcdtest.New(t, opts), repo: catalog.Repository{Store: dirstore.New(t.TempDir())}}
}

// in is the fixture for a subtest.
func (f fixture) in(t *testing.T) *fixture {
	t.Helper()
	f.T = t
	return &f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) newKey() (crypt.Lock, crypt.Keyring, string) {
	id, err := age.GenerateX25519Identity()
	f.check(err)
	lock, err := crypt.NewLock([]string{id.Recipient().String()})
	f.check(err)
	var keys crypt.Keyring
	f.check(keys.AddIdentities(strings.NewReader(id.String())))
	return lock, keys, id.Recipient().String()
}

func (f *fixture) backUp(c codec.Codec, lock crypt.Lock) (catalog.Manifest, etcdtest.Dump) {
	f.Helper()
	m, err := backup.Run(f.Context(), backup.Request{
		Etcd: member.Config{Endpoints: f.etcd.Endpoints(), TLS: f.etcd.TLS}, Repository: f.repo, Cluster: "test", Codec: c, Lock: lock,
	})
	f.check(err)
	dump, err := f.etcd.Dump(f.Context(), 0)
	f.check(err)
	if m.Revision != dump.Revision {
		f.Fatalf("the manifest says revision %d, and etcd is at %d", m.Revision, dump.Revision)
	}
	return m, dump
}

func (f *fixture) request(m catalog.Manifest) restore.Request {
	f.Helper()
	choice, err := chain.Choose(f.Context(), f.repo, crypt.Keyring{}, chain.Target{Cluster: m.Cluster, Backup: m.ID})
	f.check(err)
	return restore.Request{Source: restore.FromChain(choice), DataDir: filepath.Join(f.TempDir(), "data")}
}

// boot restores, starts a real etcd on the result, and compares every key.
func (f *fixture) boot(req restore.Request, want etcdtest.Dump) (*etcdtest.Cluster, restore.Result) {
	f.Helper()
	plan, err := restore.Plan(f.Context(), req)
	f.check(err)
	result, err := restore.Run(f.Context(), req)
	f.check(err)
	restored := etcdtest.New(f, etcdtest.From(f.minor, req.DataDir))
	f.check(restored.Holds(f.Context(), want))
	now, err := restored.Client.Get(f.Context(), "any")
	f.check(err)
	if plan.SnapshotRevision != want.Revision || result.SnapshotRevision != want.Revision || now.Header.Revision != result.Revision {
		f.Fatalf("the data is at %d and etcd starts at %d; planned %+v, restored %+v", want.Revision, now.Header.Revision, plan, result)
	}
	return restored, result
}

// refuses expects both the plan and the restore to fail, and to leave no directory.
func (f *fixture) refuses(req restore.Request, causes ...string) error {
	f.Helper()
	_, planErr := restore.Plan(f.Context(), req)
	_, err := restore.Run(f.Context(), req)
	for _, cause := range causes {
		if planErr == nil || err == nil || !strings.Contains(err.Error(), cause) {
			f.Fatalf("want an error with %q; the plan gave %v, and the restore %v", cause, planErr, err)
		}
	}
	if _, statErr := os.Stat(req.DataDir); statErr == nil {
		f.Fatalf("%s was left behind", req.DataDir)
	}
	return err
}
