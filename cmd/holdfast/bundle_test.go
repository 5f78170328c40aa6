package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

func TestBundleWritesItsKeysOnlyToANewPrivateDirectory(t *testing.T) {
	t.Parallel()
	s := newShell(t, 0)
	lock, err := crypt.NewLock([]string{s.key.Recipient})
	s.check(err)
	_, err = backup.Run(t.Context(), backup.Request{
		Etcd: member.Config{Endpoints: s.etcd.Endpoints(), TLS: s.etcd.TLS}, Repository: catalog.Repository{Store: s.s3.Store(t, "etcd", "")}, Codec: codec.Zstd, Lock: lock,
		Bundle: &bundle.Bundle{
			Fingerprint: "f", Spec: []byte(`{"etcd":{}}`), EncryptionConfig: []byte("at rest"),
			PKI: map[string][]byte{"ca.key": []byte("the CA's"), "../outside.key": []byte("a stray")},
		},
	})
	s.check(err)
	from, key, dir := "--from="+repository, "--identity="+s.key.IdentityFile, filepath.Join(s.dir, "keys")

	s.says(cli.ExitNoKey, s.key.Recipient, "bundle", from, "--keys-dir=keys")
	if got := s.run("bundle", from, key, "--keys-dir=keys"); got.Code != 0 || got.Stdout != "etcd: {}\n" {
		t.Fatalf("got %+v", got)
	}
	wantMode := func(path string, want fs.FileMode) {
		info, err := os.Stat(path)
		if s.check(err); info.Mode() != want {
			t.Errorf("%s has the mode %s", path, info.Mode())
		}
	}
	wantMode(dir, fs.ModeDir|0o700)
	for name, want := range map[string]string{"ca.key": "the CA's", "outside.key": "a stray", "encryption-config.yaml": "at rest"} {
		wantMode(filepath.Join(dir, name), 0o600)
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
	s.says(cli.ExitFailure, "exists", "bundle", from, key, "--keys-dir=keys")

	report[cli.Backup](s, "backup", "--to", "bare", "--recipient", s.key.Recipient)
	s.says(cli.ExitFailure, "no recovery bundle", "bundle", "--from=bare", key, "--keys-dir=none")
}
