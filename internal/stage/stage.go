// Package stage builds a member's next data directory on its volume, while etcd may be running there.
package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

// reserve is left free for etcd, whose log takes two files of 64 MB.
const reserve = 128 << 20

// Run returns the revision of the data. If it fails, it leaves nothing behind.
func Run(ctx context.Context, t task.Task, from destination.Destination) (int64, error) {
	s := t.Staging
	if err := s.DataDir.DropStaged(); err != nil {
		return 0, err
	}
	source, size, err := sourceOf(ctx, t, from)
	if err = cmp.Or(err, checkRoom(s, size)); err != nil {
		return 0, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go guardRoom(ctx, s, stop)
	result, err := restore.Run(ctx, restore.Request{
		Source: source, Keys: from.Keys, DataDir: s.DataDir.Staged(s.Generation), RaiseTo: s.RaiseTo, Quota: s.Quota,
		Member: datadir.Member{Name: s.Name, InitialCluster: s.InitialCluster},
		Accept: func(db *datadir.Database) error { return accept(s, db) },
	})
	if err != nil || s.Discard {
		// Only its own: a Job that was called off may end after the next has begun.
		err = errors.Join(err, os.RemoveAll(s.DataDir.Staged(s.Generation)))
	}
	return result.DataRevision, err
}

// sourceOf also returns the least that the data will take, if that is known.
func sourceOf(ctx context.Context, t task.Task, from destination.Destination) (restore.Source, int64, error) {
	s := t.Staging
	switch {
	case s.URL != "":
		source, err := behindURL(t, from)
		return source, 0, err
	case t.Backup != "":
		c, err := chain.Pinned(ctx, from.Repository, t.Cluster, t.Backup, s.Revision)
		return restore.FromChain(c), c.Base.Size, err
	}
	info, err := os.Stat(s.DataDir.Database())
	if errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("its data is %w: it has no database", catalog.ErrDamaged)
	}
	if err != nil {
		return restore.Source{}, 0, err
	}
	return restore.FromFile(s.DataDir.Database(), true), info.Size(), nil
}

func behindURL(t task.Task, from destination.Destination) (restore.Source, error) {
	address, err := url.Parse(t.Staging.URL)
	if err != nil {
		return restore.Source{}, errors.New("restoreSnapshotURL is not a valid URL")
	}
	if s := from.Repository.Store; s != nil && address.RawQuery == "" {
		if name, inside := strings.CutPrefix(t.Staging.URL, strings.TrimSuffix(s.URL(""), "/")+"/"); inside {
			return restore.FromObject(s, name), nil
		}
	}
	if address.Scheme != "https" {
		return restore.Source{}, errors.New("an s3 restoreSnapshotURL is read with the credentials of an S3 backupPolicy: add one, or use a presigned https URL")
	}
	transport, err := destination.Trusting(cmp.Or(t.Storage.S3.CABundle, t.Storage.AzureBlob.CABundle))
	return restore.FromURL(transport, address), err
}

func checkRoom(s task.Staging, needed int64) error {
	free, err := durable.Free(filepath.Dir(string(s.DataDir)))
	if err != nil {
		return err
	}
	if free < uint64(needed+reserve) {
		return fmt.Errorf("the volume has %d MiB free, and needs at least %d to hold the restored data beside the old: raise storage.persistentVolume.size", free>>20, (needed+reserve)>>20)
	}
	return nil
}

// guardRoom stops a restore that turns out larger than was known, before it fills the disk under the running etcd.
func guardRoom(ctx context.Context, s task.Staging, stop context.CancelCauseFunc) {
	for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if err := checkRoom(s, 0); err != nil {
			stop(err)
		}
	}
}

// accept refuses data that etcd or the API server could not serve.
func accept(s task.Staging, db *datadir.Database) error {
	written, writtenErr := version.ParseGeneric(db.Version)
	running, err := version.ParseGeneric(s.Version)
	switch {
	case err != nil:
		return err
	case writtenErr == nil && written.Minor() > running.Minor():
		return fmt.Errorf("the data was written by etcd 3.%d, which %s cannot read: raise the cluster's version", written.Minor(), s.Version)
	case db.Corrupt:
		return fmt.Errorf("the data may be %w: it has a CORRUPT alarm", catalog.ErrDamaged)
	case len(s.AtRest) == 0:
		return nil
	}
	needed, err := db.AtRestKeys()
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if !slices.Contains(s.AtRest, name) {
			return fmt.Errorf("%s is encrypted at rest with the key %s, which is not at hand: give it as secretEncryption.aescbc.backupKey", needed[name], name)
		}
	}
	return err
}
