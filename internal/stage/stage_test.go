package stage_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/internal/stage"
	"github.com/hcp-holdfast/holdfast/internal/task"
	"github.com/hcp-holdfast/holdfast/internal/volume"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// backedUp has two Secrets, under the keys "own" and "other".
func backedUp(t *testing.T) (destination.Destination, catalog.Manifest) {
	t.Helper()
	etcd := etcdtest.New(t, etcdtest.Options{Minor: tools.Etcd36})
	for _, write := range [][2]string{
		{"/registry/secrets/a/rewritten", "k8s:enc:aescbc:v1:retired:data"}, {"/registry/secrets/a/rewritten", "k8s:enc:aescbc:v1:own:data"},
		{"/registry/secrets/a/foreign", "k8s:enc:aescbc:v1:other:data"},
	} {
		_, err := etcd.Client.Put(t.Context(), write[0], write[1])
		check(t, err)
	}
	from := destination.Destination{Repository: catalog.Repository{Store: dirstore.New(t.TempDir())}}
	m, err := backup.Run(t.Context(), backup.Request{
		Etcd: member.Config{Endpoints: etcd.Endpoints(), TLS: etcd.TLS}, Repository: from.Repository, Codec: codec.Zstd, Cluster: "c", Bundle: &bundle.Bundle{EncryptionConfig: bytes.Repeat([]byte("secret"), 9)},
	})
	check(t, err)
	return from, m
}

func TestDataThatCouldNotBeServedIsRefused(t *testing.T) {
	from, m := backedUp(t)
	if len(m.Bundle.Sealed) > 0 {
		t.Error("a backup without a key has a bundle")
	}
	both := []string{"aescbc:v1:own", "aescbc:v1:other"}
	for _, test := range []struct {
		version string
		atRest  []string
		refusal string
	}{
		{"3.6.1", both, ""},
		{"3.7.0", nil, ""},
		{"3.5.30", both, "written by etcd 3.6"},
		{"3.6.1", both[:1], "/registry/secrets/a/foreign is encrypted at rest with the key aescbc:v1:other"},
	} {
		dir := t.TempDir()
		revision, err := stage.Run(t.Context(), task.Task{Cluster: "c", Backup: m.ID, Staging: task.Staging{
			DataDir: volume.Dir(filepath.Join(dir, "data")), Generation: "g", RaiseTo: 1000, Version: test.version, AtRest: test.atRest,
		}}, from)
		left, _ := os.ReadDir(dir)
		if test.refusal == "" && (err != nil || revision != m.Revision || len(left) != 1) || test.refusal != "" && (err == nil || !strings.Contains(err.Error(), test.refusal) || len(left) > 0) {
			t.Errorf("%+v: revision %d, %v, leaving %v", test, revision, err, left)
		}
	}
}

// meanwhile calls do at each read.
type meanwhile struct {
	store.Store

	do func() error
}

func (s meanwhile) Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if err := s.do(); err != nil {
		return nil, err
	}
	return s.Store.Get(ctx, name, offset, length)
}

func TestAJobThatEndsLateLeavesTheNextOnesData(t *testing.T) {
	from, m := backedUp(t)
	data := volume.Dir(filepath.Join(t.TempDir(), "data"))
	from.Repository.Store = meanwhile{from.Repository.Store, func() error { return os.MkdirAll(data.Staged("next"), 0o700) }}
	_, err := stage.Run(t.Context(), task.Task{Cluster: "c", Backup: m.ID, Staging: task.Staging{
		DataDir: data, Generation: "late", RaiseTo: 1000, Version: "3.7.0", Discard: true,
	}}, from)
	check(t, err)
	left, err := filepath.Glob(string(data) + "*")
	if check(t, err); !slices.Equal(left, []string{data.Staged("next")}) {
		t.Errorf("it left %v", left)
	}
}
