package snapfile_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// FuzzDatabase lays bytes over a database. bbolt must find no fault in what CheckTree passes, and the Scanner its revision.
func FuzzDatabase(f *testing.F) {
	open := func(tb testing.TB, path string) *bolt.DB {
		tb.Helper()
		db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true, NoGrowSync: true, NoFreelistSync: true, PageSize: 1024})
		if err != nil {
			tb.Fatal(err)
		}
		return db
	}
	path := filepath.Join(f.TempDir(), "db")
	db := open(f, path)
	err := db.Update(func(tx *bolt.Tx) error {
		_, err1 := tx.CreateBucket(metaBucket)
		keys, err := tx.CreateBucket(keyBucket)
		for revision := range int64(60) {
			err = errors.Join(err, keys.Put(snapfile.RevisionKey(2+revision), bytes.Repeat([]byte("\x10\x01"), 1<<(revision%10))))
		}
		return errors.Join(err, err1)
	})
	err = errors.Join(err, db.Close())
	whole, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr); err != nil {
		f.Fatal(err)
	}
	f.Add(uint8(0), uint8(0), []byte{})
	f.Add(uint8(2), uint8(10), []byte{0})
	f.Fuzz(func(t *testing.T, page, offset uint8, patch []byte) {
		file := bytes.Clone(whole)
		copy(file[2048+(int(page)*1024+int(offset))%(len(file)-2048):], patch)
		scanner := snapfile.NewScanner(0)
		_, _ = scanner.Write(file)
		if revision, err := scanner.Revision(); err == nil && revision < 1 {
			t.Errorf("got revision %d and no error", revision)
		}
		if _, err := checkTree(file); err != nil {
			return
		}
		check(t, os.WriteFile(path, file, 0o600))
		db := open(t, path)
		defer db.Close()
		check(t, db.View(func(tx *bolt.Tx) error { return <-tx.Check() }))
	})
}
