package datadir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"syscall"

	bolt "go.etcd.io/bbolt"
	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/server/v3/storage/schema"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// Database is a snapshot's database that has passed Inspect.
type Database struct {
	// Revision is the revision at which etcd would start on it.
	Revision int64
	// NoSpace is true if it was under a NOSPACE alarm. A restore clears that; etcd raises it again if it is still due.
	NoSpace bool
	// Corrupt is true if it was under a CORRUPT alarm, which only a person may clear.
	Corrupt bool

	path          string
	noSpaceAlarms [][]byte
}

// Inspect reads every record of a database. A checksum shows only that a snapshot is what etcd sent, and etcd sends
// its file even when its own disk has damaged it.
func Inspect(path string) (*Database, error) {
	if err := checkTree(path); err != nil {
		return nil, err
	}
	db := &Database{path: path, Revision: 1}
	return db, transact(path, false, func(tx *bolt.Tx) error {
		keys, meta := tx.Bucket(schema.Key.Name()), tx.Bucket(schema.Meta.Name())
		if keys == nil || meta == nil {
			return errors.New("it lacks etcd's key and meta buckets")
		}
		if err := tx.ForEach(func(name []byte, b *bolt.Bucket) error { return db.inspectBucket(string(name), b) }); err != nil {
			return err
		}
		for _, marker := range []string{snapfile.ScheduledCompactKey, snapfile.FinishedCompactKey} {
			db.Revision = max(db.Revision, snapfile.ParseRevision(meta.Get([]byte(marker))))
		}
		return nil
	})
}

func checkTree(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	mapped, err := syscall.Mmap(int(f.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		return err
	}
	return errors.Join(snapfile.CheckTree(mapped), syscall.Munmap(mapped))
}

func (db *Database) inspectBucket(name string, bucket *bolt.Bucket) error {
	return bucket.ForEach(func(key, value []byte) error {
		switch name {
		case snapfile.KeyBucket:
			revision := snapfile.ParseRevision(key)
			if revision < 1 || !wellFormed(value) {
				return fmt.Errorf("the record after revision %d cannot be decoded", db.Revision)
			}
			db.Revision = revision
		case schema.Alarm.String():
			var alarm pb.AlarmMember
			if err := proto.Unmarshal(key, &alarm); err != nil {
				return fmt.Errorf("an alarm cannot be decoded: %w", err)
			}
			db.Corrupt = db.Corrupt || alarm.GetAlarm() == pb.AlarmType_CORRUPT
			if alarm.GetAlarm() == pb.AlarmType_NOSPACE {
				db.NoSpace, db.noSpaceAlarms = true, append(db.noSpaceAlarms, bytes.Clone(key))
			}
		}
		return nil
	})
}

// wellFormed checks a protobuf message's framing, without the copy of its fields that decoding makes.
func wellFormed(message []byte) bool {
	for len(message) > 0 {
		_, _, n := protowire.ConsumeField(message)
		if n < 0 {
			return false
		}
		message = message[n:]
	}
	return true
}

// rewrite gives the database to a new cluster and raises its revision by bump, in one transaction.
func (db *Database) rewrite(id identity, bump int64) error {
	return transact(db.path, true, func(tx *bolt.Tx) error {
		_, err := emptyBucket(tx, schema.MembersRemoved.Name())
		members, membersErr := emptyBucket(tx, schema.Members.Name())
		if err := errors.Join(err, membersErr); err != nil {
			return err
		}
		meta := tx.Bucket(schema.Meta.Name())
		for _, r := range id.members {
			err = errors.Join(err, members.Put(r.key, r.value))
		}
		for _, r := range id.meta {
			err = errors.Join(err, meta.Put(r.key, r.value))
		}
		for _, alarm := range db.noSpaceAlarms {
			err = errors.Join(err, tx.Bucket(schema.Alarm.Name()).Delete(alarm))
		}
		if bump > 0 {
			// As etcdutl does it: an empty record sets the revision, and etcd compacts up to it as it starts.
			key := snapfile.RevisionKey(db.Revision + bump)
			err = errors.Join(err, tx.Bucket(schema.Key.Name()).Put(key, []byte{}), meta.Put([]byte(snapfile.ScheduledCompactKey), key))
		}
		return err
	})
}

func emptyBucket(tx *bolt.Tx, name []byte) (*bolt.Bucket, error) {
	if tx.Bucket(name) != nil {
		if err := tx.DeleteBucket(name); err != nil {
			return nil, err
		}
	}
	return tx.CreateBucket(name)
}

// transact runs one transaction on a database file. bbolt answers a damaged file with a panic or a memory fault,
// and both come back as errors.
func transact(path string, writable bool, work func(*bolt.Tx) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverInto(&err)
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: !writable, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if writable {
		return db.Update(work)
	}
	return db.View(work)
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}
