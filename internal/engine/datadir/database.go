package datadir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	bolt "go.etcd.io/bbolt"
	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/server/v3/storage/schema"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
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

	// Version is that of the cluster that wrote it, such as 3.6.0, if it says.
	Version string
	// Mark is that of Revision, unless its records may have been compacted.
	Mark catalog.Mark

	path          string
	compacted     int64
	noSpaceAlarms [][]byte
	// writer is open from the first change until Close. Opening it reads every page, to find the free ones.
	writer *bolt.DB
}

// placeSize is that of a record's key without a tombstone's mark: the revision, "_", and the place within it.
const placeSize = 8 + 1 + 8

var compactionMarkers = []string{snapfile.ScheduledCompactKey, snapfile.FinishedCompactKey}

// Inspect reads every record of a database. A checksum shows only that a snapshot is what etcd sent, and etcd sends
// its file even when its own disk has damaged it.
func Inspect(path string) (*Database, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(checkTree(f), f.Close()); err != nil {
		return nil, err
	}
	db := &Database{path: path, Revision: 1}
	return db, transact(path, false, db.inspect)
}

func (db *Database) inspect(tx *bolt.Tx) error {
	keys, meta := tx.Bucket(schema.Key.Name()), tx.Bucket(schema.Meta.Name())
	if keys == nil || meta == nil {
		return errors.New("it lacks etcd's key and meta buckets")
	}
	if err := tx.ForEach(func(name []byte, b *bolt.Bucket) error { return db.inspectBucket(string(name), b) }); err != nil {
		return err
	}
	for _, marker := range compactionMarkers {
		db.compacted = max(db.compacted, snapfile.ParseRevision(meta.Get([]byte(marker))))
	}
	if db.Revision = max(db.Revision, db.compacted); db.Revision > db.compacted {
		var last []changelog.Record
		c := keys.Cursor()
		for key, value := c.Seek(snapfile.RevisionKey(db.Revision)); key != nil; key, value = c.Next() {
			last = append(last, changelog.Record{Value: value})
		}
		db.Mark = changelog.MarkOf(last)
	}
	return nil
}

func checkTree(f *os.File) error {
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
	var previous []byte
	return bucket.ForEach(func(key, value []byte) error {
		switch name {
		case snapfile.KeyBucket:
			revision := snapfile.ParseRevision(key)
			// etcd crashes on a record that has the place of the one before it.
			if revision < 1 || !wellFormed(value) || key[9] >= 0x80 || previous != nil && bytes.HasPrefix(key, previous) {
				return fmt.Errorf("the record after revision %d cannot be decoded", db.Revision)
			}
			db.Revision, previous = revision, key[:placeSize]
		case schema.Cluster.String():
			if bytes.Equal(key, schema.ClusterClusterVersionKeyName) {
				db.Version = string(value)
			}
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
	return db.update(func(tx *bolt.Tx) error {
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
