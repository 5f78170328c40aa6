package datadir

import (
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/server/v3/storage/schema"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// View is a snapshot's database that has passed Inspect's checks, open for reading. What it gives out lies in the
// mapped file, and is valid until Close.
type View struct {
	// The state at any revision from Compacted to Revision can be read.
	Revision, Compacted int64
	Mark                catalog.Mark

	db *bolt.DB
	tx *bolt.Tx
}

// NewView takes over a file, which need not have a name.
func NewView(f *os.File) (*View, error) {
	if _, err := checkTree(f); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	v, found := &View{}, &Database{}
	err := guarded(func() (err error) {
		options := &bolt.Options{ReadOnly: true, OpenFile: func(string, int, os.FileMode) (*os.File, error) { return f, nil }}
		if v.db, err = bolt.Open(f.Name(), 0, options); err != nil {
			return err
		}
		if v.tx, err = v.db.Begin(false); err != nil {
			return err
		}
		return found.describe(v.tx)
	})
	if err != nil {
		return nil, errors.Join(err, v.Close())
	}
	v.Revision, v.Compacted, v.Mark = found.Revision, found.compacted, found.Mark
	return v, nil
}

// Events yields what the database remembers of each key, in the order of their revisions.
func (v *View) Events(yield func(changelog.Event) bool) {
	c := v.tx.Bucket(schema.Key.Name()).Cursor()
	for key, value := c.First(); key != nil; key, value = c.Next() {
		// The empty record that a restore raised the revision with has no key.
		event, err := changelog.Record{Value: value, Tombstone: snapfile.IsTombstone(key)}.Event(snapfile.ParseRevision(key))
		if err == nil && !yield(event) {
			return
		}
	}
}

// Close unmaps the file and closes it.
func (v *View) Close() (err error) {
	if v.tx != nil {
		err = v.tx.Rollback()
	}
	if v.db != nil {
		err = errors.Join(err, v.db.Close())
	}
	return err
}
