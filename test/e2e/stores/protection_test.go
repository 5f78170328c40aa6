//go:build e2e

package stores

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

func (p place) read(t *testing.T, name string) []byte {
	t.Helper()
	size, err := store.Size(t.Context(), p, name)
	must(t, err)
	body := store.Download(t.Context(), p, name, size)
	defer body.Close()
	data, err := io.ReadAll(body)
	must(t, err)
	return data
}

// showsMarker looks at data as it is, and as far as each codec can unpack it.
func showsMarker(data []byte) bool {
	return slices.ContainsFunc(codec.All, func(c codec.Codec) bool {
		r, err := c.NewReader(bytes.NewReader(data))
		if err != nil {
			return false
		}
		defer r.Close()
		plain, _ := io.ReadAll(r)
		return bytes.Contains(plain, []byte(marker))
	})
}

func TestMarkerIsInTheStoredBytesOnlyWithoutAKey(t *testing.T) {
	s := newSource(t, 100<<10, etcdtest.KubernetesLike)
	keys := map[string][]string{"none": nil, "age": {"--recipient", s.key.Recipient}, "vault": {"--encryption-key-url", servers.cloud.Vault.NewKey()}}
	for name, open := range places {
		for key, flags := range keys {
			t.Run(name+"/"+key, func(t *testing.T) {
				p := open(t)
				for _, c := range codec.All {
					backup := s.backUp(t, nil, append([]string{"--to", p.repository, "--compression", c.Name}, flags...)...)
					manifest := p.read(t, backup.Cluster+"/snapshots/"+backup.Ref().ManifestName())
					if shows := showsMarker(p.read(t, backup.ObjectPath())); shows != (key == "none") || showsMarker(manifest) {
						t.Errorf("with %s, the marker is in the object: %t, and in the manifest: %t", c.Name, shows, showsMarker(manifest))
					}
					must(t, holdfast(t, nil, "restore", "--from", backup.URL, "--identity", s.key.IdentityFile, "--data-dir", t.TempDir()).Err())
				}
			})
		}
	}
}

func TestBackupThatAsksForKMSIsStoredWithItOrNotAtAll(t *testing.T) {
	s := newSource(t, 12<<20, etcdtest.Incompressible)
	for name, test := range map[string]struct {
		server  s3test.Endpoint
		key     string
		objects int
	}{
		"the bucket's key": {servers.kms.Endpoint, s3test.KMSKeyARN, 2},
		"an unknown key":   {servers.kms.Endpoint, s3test.KMSKeyARN + "0", 0},
		"no KMS":           {servers.s3.Endpoint, s3test.KMSKeyARN, 0},
	} {
		prefix := newName()
		got := holdfast(t, test.server.Env(), append(s.etcd.ClientFlags(), "backup", "--to", "s3://"+s3test.Bucket+"/"+prefix, "--kms-key-arn", test.key)...)
		if names, uploads := test.server.Contents(t, prefix); (got.Code == 0) != (test.objects > 0) || len(names) != test.objects || len(uploads) > 0 {
			t.Errorf("%s: got %+v, the objects %q and the uploads %q", name, got, names, uploads)
		}
	}
}

func TestDamageOrAWrongKeyIsRefusedAndLeavesNothing(t *testing.T) {
	s := newSource(t, 7<<20, etcdtest.Incompressible)
	stranger, err := command.NewKey(t.TempDir())
	must(t, err)
	for name, open := range places {
		for _, key := range []string{"age", "vault"} {
			t.Run(name+"/"+key, func(t *testing.T) {
				p, keyURL := open(t), servers.cloud.Vault.NewKey()
				flag := map[string]string{"age": "--recipient=" + s.key.Recipient, "vault": "--encryption-key-url=" + keyURL}[key]
				backup := s.backUp(t, nil, "--to", p.repository, flag)
				good := p.read(t, backup.ObjectPath())
				flipped := slices.Clone(good)
				flipped[len(good)*3/4] ^= 1

				refuses := func(data []byte, identity string, code int, cause string) {
					t.Helper()
					must(t, p.Delete(t.Context(), backup.ObjectPath()))
					storetest.Put(t, p, backup.ObjectPath(), data)
					parent := t.TempDir()
					got := holdfast(t, nil, "restore", "--from", p.repository, "--identity", identity, "--data-dir", filepath.Join(parent, "data"))
					if left, _ := os.ReadDir(parent); got.Code != code || !strings.Contains(got.Stderr, cause) || len(left) > 0 {
						t.Errorf("want code %d and %q; got %+v, leaving %v", code, cause, got, left)
					}
				}
				refuses(flipped, s.key.IdentityFile, 4, "failed to decrypt and authenticate")
				refuses(good[:len(good)-1], s.key.IdentityFile, 4, "cut short")
				servers.cloud.Vault.Purge(keyURL)
				refuses(good, stranger.IdentityFile, 5, cmp.Or(backup.Encryption.KeyVault.KeyURL, s.key.Recipient))
			})
		}
	}
}
