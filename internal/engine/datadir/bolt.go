package datadir

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"

	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// guarded runs work on a database. bbolt answers a damaged file with a panic or a memory fault, and both come back as errors.
func guarded(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverInto(&err)
	return work()
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

// transact runs one transaction on a database file.
func transact(path string, writable bool, work func(*bolt.Tx) error) error {
	return guarded(func() (err error) {
		db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: !writable, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		if writable {
			return db.Update(work)
		}
		return db.View(work)
	})
}

// open opens the file for a series of changes. Nobody uses it before Close has synced it, so no commit needs to. It is
// mapped at the most that it can come to, which spares bbolt copying a transaction's records each time that it grows.
func (db *Database) open() (err error) {
	if db.writer != nil {
		return nil
	}
	if tree := db.tree; tree != nil {
		db.tree = nil
		f, err := os.OpenFile(db.path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		if err := errors.Join(tree.ListFreePages(f), f.Close()); err != nil {
			return err
		}
	}
	db.writer, err = bolt.Open(db.path, 0o600, &bolt.Options{
		NoFreelistSync: true, FreelistType: bolt.FreelistMapType, NoSync: true, NoGrowSync: true, InitialMmapSize: snapfile.MaxSize,
	})
	return err
}

// view reads the database with the changes so far.
func (db *Database) view(work func(*bolt.Tx) error) error {
	return guarded(func() error {
		if err := db.open(); err != nil {
			return err
		}
		return db.writer.View(work)
	})
}

func (db *Database) update(work func(*bolt.Tx) error) error {
	return guarded(func() error {
		if err := db.open(); err != nil {
			return err
		}
		return db.writer.Update(work)
	})
}

// Close makes the changes so far durable.
func (db *Database) Close() error {
	writer := db.writer
	if db.writer = nil; writer == nil {
		return nil
	}
	return errors.Join(writer.Sync(), writer.Close())
}

// batch writes records in the order of their keys, and commits whenever those in memory come to batchSize.
type batch struct {
	db      *Database
	records []pending
	size    int
}

type pending struct {
	bucket, key, value []byte
}

const batchSize = 16 << 20

// put keeps its arguments until the next flush.
func (b *batch) put(bucket, key, value []byte) error {
	b.records = append(b.records, pending{bucket, key, value})
	if b.size += len(key) + len(value) + 128; b.size < batchSize {
		return nil
	}
	return cmp.Or(b.flush(), durable.CheckRoom(b.db.path))
}

func (b *batch) flush() error {
	records := b.records
	b.records, b.size = records[:0], 0
	return b.db.update(func(tx *bolt.Tx) (err error) {
		buckets := map[string]*bolt.Bucket{}
		for _, r := range records {
			bucket := buckets[string(r.bucket)]
			if bucket == nil {
				if bucket, err = tx.CreateBucketIfNotExists(r.bucket); err != nil {
					return err
				}
				bucket.FillPercent, buckets[string(r.bucket)] = 1, bucket
			}
			if err := bucket.Put(r.key, r.value); err != nil {
				return err
			}
		}
		if tx.Size() > snapfile.MaxSize {
			return fmt.Errorf("the database has grown past the limit of %d GiB", snapfile.MaxSize>>30)
		}
		return nil
	})
}
