package datadir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/server/v3/storage/schema"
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
	// tree tells which pages are free, until the first change.
	tree *snapfile.Tree
	// writer is open from the first change until Close.
	writer *bolt.DB
}

var compactionMarkers = []string{snapfile.ScheduledCompactKey, snapfile.FinishedCompactKey}

// Inspect reads every record of a database. A checksum shows only that a snapshot is what etcd sent, and etcd sends
// its file even when its own disk has damaged it.
func Inspect(path string) (*Database, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	tree, err := checkTree(f)
	if err := errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	db := &Database{path: path, tree: tree}
	return db, transact(path, false, db.describe)
}

func checkTree(f *os.File) (*snapfile.Tree, error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	return snapfile.CheckTree(f, size)
}

// describe reads the few records that tell the state of a database whose tree has been checked.
func (db *Database) describe(tx *bolt.Tx) error {
	keys, meta := tx.Bucket(schema.Key.Name()), tx.Bucket(schema.Meta.Name())
	if keys == nil || meta == nil {
		return errors.New("it lacks etcd's key and meta buckets")
	}
	for _, marker := range compactionMarkers {
		db.compacted = max(db.compacted, snapfile.ParseRevision(meta.Get([]byte(marker))))
	}
	c := keys.Cursor()
	newest, _ := c.Last()
	if db.Revision = max(1, snapfile.ParseRevision(newest), db.compacted); db.Revision > db.compacted {
		var last []changelog.Record
		for key, value := c.Seek(snapfile.RevisionKey(db.Revision)); key != nil; key, value = c.Next() {
			last = append(last, changelog.Record{Value: value})
		}
		db.Mark = changelog.MarkOf(last)
	}
	if cluster := tx.Bucket(schema.Cluster.Name()); cluster != nil {
		db.Version = string(cluster.Get(schema.ClusterClusterVersionKeyName))
	}
	if alarms := tx.Bucket(schema.Alarm.Name()); alarms != nil {
		return alarms.ForEach(db.noteAlarm)
	}
	return nil
}

func (db *Database) noteAlarm(key, _ []byte) error {
	var alarm pb.AlarmMember
	if err := proto.Unmarshal(key, &alarm); err != nil {
		return fmt.Errorf("an alarm cannot be decoded: %w", err)
	}
	db.Corrupt = db.Corrupt || alarm.GetAlarm() == pb.AlarmType_CORRUPT
	if alarm.GetAlarm() == pb.AlarmType_NOSPACE {
		db.NoSpace, db.noSpaceAlarms = true, append(db.noSpaceAlarms, bytes.Clone(key))
	}
	return nil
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
