//go:build e2e && linux

package pods

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/proxy"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// bucket is a SeaweedFS that pods can reach, and a key for what goes there.
type bucket struct {
	*s3test.SeaweedFS
	storage v1beta1.HCPEtcdBackupStorage
	key     command.Key
}

func startBucket(t *testing.T) bucket {
	t.Helper()
	server, err := s3test.StartSeaweedFS(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(server.Kill)
	key, err := command.NewKey(t.TempDir())
	must(t, err)
	return bucket{server, objects.S3Storage(s3test.Endpoint(proxy.Expose(t, node.Address, string(server.Endpoint))), "etcd"), key}
}

func (b bucket) identitySecret(t *testing.T, namespace string) *corev1.Secret {
	t.Helper()
	identity, err := os.ReadFile(b.key.IdentityFile)
	must(t, err)
	return &corev1.Secret{ObjectMeta: objects.Named(namespace, "backup-key"), Data: map[string][]byte{"key.txt": identity}}
}

func (b bucket) awaitSnapshot(t *testing.T, cluster v1beta1.Word, match func(catalog.Manifest) bool) (found catalog.Manifest) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		inv, err := catalog.Repository{Store: b.Store(t, "etcd", "")}.Inventory(ctx, string(cluster))
		if i := slices.IndexFunc(inv.Snapshots, match); i >= 0 {
			found = inv.Snapshots[i]
			return nil
		}
		return fmt.Errorf("the snapshots are %+v, %w", inv.Snapshots, err)
	})
	return found
}

// holds restores with the CLI once the log has reached the point, and reports whether a key is there.
func (b bucket) holds(t *testing.T, key string, args ...string) bool {
	t.Helper()
	var result restore.Result
	dir := filepath.Join(t.TempDir(), "data")
	eventually(t, func(ctx context.Context) error {
		run := command.Run(command.Holdfast(ctx, b.Env(), append([]string{
			"restore", "--from", "s3://" + s3test.Bucket + "/etcd", "--identity", b.key.IdentityFile, "--data-dir", dir, "-o", "json",
		}, args...)...))
		if err := run.Err(); err != nil {
			return err
		}
		return json.Unmarshal([]byte(run.Stdout), &result)
	})
	restored := etcdtest.New(t, etcdtest.From(tools.Etcd37, dir))
	defer restored.Stop()
	found, err := restored.Client.Get(t.Context(), key)
	must(t, err)
	return found.Count == 1
}
