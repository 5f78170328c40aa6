package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// storedPoint is what some flags of "restore" must give.
type storedPoint struct {
	Flags []string
	Want  etcdtest.Dump
}

// Each directory of testdata/stored has a repository that a version of the format wrote, and its key. None may ever change.
func TestEveryStoredFormatStillRestores(t *testing.T) {
	t.Parallel()
	formats, err := os.ReadDir("testdata/stored")
	if err != nil || len(formats) == 0 {
		t.Fatal(formats, err)
	}
	for _, format := range formats {
		s := &shell{T: t, dir: t.TempDir()}
		s.check(os.CopyFS(s.dir, os.DirFS(filepath.Join("testdata/stored", format.Name()))))
		var points []storedPoint
		text, err := os.ReadFile(filepath.Join(s.dir, "points.json"))
		s.check(errors.Join(err, json.Unmarshal(text, &points)))
		from := []string{"--from=repository", "--identity=key.txt"}
		for _, point := range points {
			dir := filepath.Join(t.TempDir(), "data")
			s.says(0, "Restored", slices.Concat([]string{"restore", "--data-dir", dir}, from, point.Flags)...)
			restored := etcdtest.New(t, etcdtest.From(tools.Etcd37, dir))
			if err := restored.Holds(t.Context(), point.Want); err != nil {
				t.Errorf("%s %q: %v", format.Name(), point.Flags, err)
			}
			restored.Stop()
		}
		s.says(0, "hash", append([]string{"verify", "--cluster=recorded"}, from...)...)
	}
}

// mirrorVault stands in for the Key Vault of the stored repositories. It wraps by reversing.
type mirrorVault struct{}

func (v mirrorVault) Wrap(ctx context.Context, keyURL string, secret []byte) (string, []byte, error) {
	wrapped, err := v.Unwrap(ctx, keyURL, secret)
	return keyURL + "/1", wrapped, err
}

func (mirrorVault) Unwrap(_ context.Context, _ string, wrapped []byte) ([]byte, error) {
	secret := slices.Clone(wrapped)
	slices.Reverse(secret)
	return secret, nil
}

func TestEveryStoredBundleOpensWithOnlyTheVault(t *testing.T) {
	t.Parallel()
	s := &shell{T: t, dir: t.TempDir()}
	repositories, err := filepath.Glob("testdata/stored/*/repository")
	if err != nil || len(repositories) == 0 {
		t.Fatal(repositories, err)
	}
	var keys crypt.Keyring
	keys.UseVault(mirrorVault{})
	for _, dir := range repositories {
		c, err := chain.Choose(t.Context(), catalog.Repository{Store: dirstore.New(dir)}, keys, chain.Target{Cluster: "hosted"})
		s.check(err)
		_, err = restore.Plan(t.Context(), restore.Request{Source: restore.FromChain(c), Keys: keys, DataDir: s.dir})
		s.check(err)
		want := &bundle.Bundle{Fingerprint: "keys", PKI: map[string][]byte{"ca.key": []byte("the CA's")}, EncryptionConfig: []byte("at rest"), Spec: []byte(`{"etcd":{}}`)}
		if got, err := bundle.Open(t.Context(), c.Base, keys); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", dir, got, err)
		}
	}
}
