//go:build e2e

package stores

import (
	"bytes"
	"encoding/base64"
	"errors"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/streaming"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

// place is an empty repository, for the engine and for the CLI.
type place struct {
	store.Store
	repository string
}

var places = map[string]func(t *testing.T) place{
	"directory": func(t *testing.T) place {
		t.Helper()
		dir := t.TempDir()
		return place{dirstore.New(dir), dir}
	},
	"SeaweedFS": func(t *testing.T) place {
		t.Helper()
		prefix := newName()
		return place{servers.s3.Store(t, prefix, ""), "s3://" + s3test.Bucket + "/" + prefix}
	},
	"Azurite": func(t *testing.T) place {
		t.Helper()
		prefix := newName()
		s, err := servers.azurite.Store(prefix)
		must(t, err)
		return place{s, publicContainer + "/" + prefix}
	},
}

func TestStoreConformance(t *testing.T) {
	needServers(t)
	for name, open := range places {
		t.Run(name, func(t *testing.T) {
			storetest.Run(t, func(t *testing.T) store.Store {
				t.Helper()
				return open(t).Store
			})
		})
	}
}

// Azure's own uploaders drop the condition above 256 MiB.
func TestAzureNeverReplacesABlobWithAVeryLargeOne(t *testing.T) {
	needServers(t)
	s := places["Azurite"](t)
	storetest.Put(t, s, "taken", []byte("first"))
	if _, err := s.Put(t.Context(), "taken", bytes.NewReader(make([]byte, 260<<20))); !errors.Is(err, store.ErrExists) {
		t.Errorf("got %v", err)
	}
	storetest.Expect(t, s, "taken", []byte("first"))
}

func TestAzureBlocksOfAKilledWriterAreNoObject(t *testing.T) {
	needServers(t)
	prefix := newName()
	s, err := servers.azurite.Store(prefix)
	must(t, err)
	storetest.Put(t, s, "dir/kept", []byte("x"))
	_, err = servers.azurite.Client.NewBlockBlobClient(prefix+"/dir/unfinished").StageBlock(t.Context(),
		base64.StdEncoding.EncodeToString([]byte("block")), streaming.NopCloser(bytes.NewReader([]byte("data"))), nil)
	must(t, errors.Join(err, s.AbortUploads(t.Context(), "dir/", time.Time{})))
	if entries, err := s.List(t.Context(), "dir/"); err != nil || len(entries) != 1 || entries[0].Name != "dir/kept" {
		t.Errorf("the store lists %v, error %v", entries, err)
	}
	if _, err := s.Get(t.Context(), "dir/unfinished", 0, 1); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("reading it gave %v", err)
	}
}

func TestBackupToAnObjectLockBucket(t *testing.T) {
	s := newSource(t, 12<<20, etcdtest.Incompressible)
	bucket, client := newName(), servers.s3.Client()
	_, err := client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &bucket, ObjectLockEnabledForBucket: new(true)})
	must(t, err)
	_, err = client.PutObjectLockConfiguration(t.Context(), &s3.PutObjectLockConfigurationInput{Bucket: &bucket, ObjectLockConfiguration: &types.ObjectLockConfiguration{
		ObjectLockEnabled: types.ObjectLockEnabledEnabled,
		Rule:              &types.ObjectLockRule{DefaultRetention: &types.DefaultRetention{Mode: types.ObjectLockRetentionModeCompliance, Days: new(int32(1))}},
	}})
	must(t, err)
	backup := s.backUp(t, nil, "--to", "s3://"+bucket)
	s.restores(t, nil, "--from", "s3://"+bucket)

	head, err := client.HeadObject(t.Context(), &s3.HeadObjectInput{Bucket: &bucket, Key: new(backup.Cluster + "/snapshots/" + backup.Ref().ManifestName())})
	if err != nil || head.ObjectLockRetainUntilDate == nil || head.ObjectLockRetainUntilDate.Before(time.Now()) {
		t.Errorf("the manifest is not locked: %+v, %v", head, err)
	}
}
