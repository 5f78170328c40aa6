//go:build e2e

package e2e

import (
	"crypto/rand"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSeaweedFS(t *testing.T) {
	server, err := s3test.StartSeaweedFS(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(server.Kill)

	t.Run("conformance", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) store.Store {
			t.Helper()
			return server.Store(t, rand.Text(), "")
		})
	})

	etcd := etcdtest.New(t, etcdtest.Options{})
	must(t, etcd.Fill(t.Context(), 20<<20, 1, etcdtest.Incompressible))
	backUp := func(env []string, args ...string) command.Result {
		return command.Run(command.Holdfast(t.Context(), env, append(append(etcd.ClientFlags(), "backup"), args...)...))
	}
	t.Run("backup and restore", func(t *testing.T) {
		want, err := etcd.Dump(t.Context(), 0)
		must(t, err)
		dir := filepath.Join(t.TempDir(), "data")
		must(t, backUp(server.Env(), "--to", "s3://backups/good").Err())
		must(t, command.Run(command.Holdfast(t.Context(), server.Env(), "restore", "--from", "s3://backups/good", "--data-dir", dir)).Err())
		must(t, etcdtest.New(t, etcdtest.From(tools.Etcd37, dir)).Holds(t.Context(), want))
	})
	t.Run("a wrong secret key is refused", func(t *testing.T) {
		if got := backUp(append(server.Env(), "AWS_SECRET_ACCESS_KEY=wrong"), "--to", "s3://backups/denied"); !strings.Contains(got.Stderr, "SignatureDoesNotMatch") {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("with no KMS, a backup that asks for one is not stored", func(t *testing.T) {
		got := backUp(server.Env(), "--to", "s3://backups/kms", "--kms-key-arn", "arn:aws:kms:us-east-1:111122223333:key/k")
		if stored, uploads := server.Contents(t, "kms/"); got.Code == 0 || len(stored)+len(uploads) > 0 {
			t.Errorf("got %+v, objects %q and uploads %q", got, stored, uploads)
		}
	})
}
