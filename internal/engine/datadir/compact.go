package datadir

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/server/v3/storage/schema"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// Compact leaves what a compaction at the last revision and a defragmentation would, but for leases that hold no key.
// It needs room for a second file, and memory for each key's name.
func (db *Database) Compact(ctx context.Context) error {
	fresh := &Database{path: db.path + ".compact"}
	err := db.view(func(tx *bolt.Tx) error { return db.copyLive(ctx, tx, fresh) })
	db.Mark = 0
	if err := errors.Join(err, fresh.Close(), db.Close()); err != nil {
		return errors.Join(err, os.RemoveAll(fresh.path))
	}
	return os.Rename(fresh.path, db.path)
}

func (db *Database) copyLive(ctx context.Context, tx *bolt.Tx, to *Database) error {
	live, leases := db.live(tx.Bucket(schema.Key.Name()))
	out := batch{db: to}
	err := tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
		if err := to.update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket(name); return err }); err != nil {
			return err
		}
		return bucket.ForEach(func(key, value []byte) error {
			switch {
			case bytes.Equal(name, schema.Key.Name()) && (len(live) == 0 || !bytes.Equal(live[0], key)):
				return nil
			case bytes.Equal(name, schema.Key.Name()):
				live = live[1:]
			case bytes.Equal(name, schema.Lease.Name()) && !leases[string(key)]:
				return nil
			}
			return errors.Join(context.Cause(ctx), out.put(name, key, value))
		})
	})
	for _, marker := range compactionMarkers {
		err = errors.Join(err, out.put(schema.Meta.Name(), []byte(marker), snapfile.RevisionKey(db.Revision)))
	}
	return errors.Join(err, out.flush())
}

// live lists the records that are their keys' last, in order, and the leases that they name. As etcd does, it keeps a
// deletion only in the last revision.
func (db *Database) live(keys *bolt.Bucket) (records [][]byte, leases map[string]bool) {
	seen, leases := map[string]bool{}, map[string]bool{}
	c := keys.Cursor()
	for key, value := c.Last(); key != nil; key, value = c.Prev() {
		// The empty record that an earlier restore raised the revision with has no key.
		kv, err := changelog.ParseKeyValue(value)
		if err != nil || seen[string(kv.Key)] {
			continue
		}
		if seen[string(kv.Key)] = true; !snapfile.IsTombstone(key) || snapfile.ParseRevision(key) == db.Revision {
			records = append(records, key)
		}
		if kv.Lease != 0 {
			leases[string(leaseKey(kv.Lease))] = true
		}
	}
	slices.Reverse(records)
	return records, leases
}

// Size is the length of the file.
func (db *Database) Size() (int64, error) {
	info, err := os.Stat(db.path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
