package snapfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

func checkTree(file []byte) (*snapfile.Tree, error) {
	return snapfile.CheckTree(bytes.NewReader(file), int64(len(file)))
}

func TestCheckTreePassesAnyHistoryAndNoCraftedPage(t *testing.T) {
	order := binary.NativeEndian
	for seed := range uint64(30) {
		h := newHistory(t, seed)
		h.advance(t)
		file, _ := h.snapshot(t)
		_, err := checkTree(file)
		check(t, err)
		page := func(db []byte, at int) []byte { return db[order.Uint64(db[at:])*uint64(h.db.Info().PageSize):] }
		for cause, craft := range map[string]func(db []byte){
			"overlap": func(db []byte) {
				root := page(db, 32)
				order.PutUint32(root[16+4:], order.Uint32(root[16+4:])-1)
			},
			"an entry that is none": func(db []byte) { page(db, 32)[16] = 0 },
			"not its list":          func(db []byte) { order.PutUint16(page(db, 48)[10:], 0xffff); order.PutUint64(page(db, 48)[16:], 1<<40) },
			"listed as free":        func(db []byte) { order.PutUint16(page(db, 48)[10:], 1); copy(page(db, 48)[16:], db[32:40]) },
		} {
			if isBranch, ofRoot := page(file, 32)[8] == 1, !strings.Contains(cause, "list"); ofRoot && isBranch || !ofRoot && h.db.NoFreelistSync {
				continue
			}
			crafted := bytes.Clone(file)
			craft(crafted)
			if _, err := checkTree(crafted); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("seed %d: want %q, got %v", seed, cause, err)
			}
		}
	}
}

// Values of many sizes put the bad record within a leaf, at its edge, and in a bucket that has no page of its own.
func TestCheckTreeRefusesARecordThatEtcdWouldCrashOn(t *testing.T) {
	for name, spoil := range map[string]func(keys *bolt.Bucket, key, value []byte) error{
		"a tombstone in the place of a put": func(keys *bolt.Bucket, key, value []byte) error { return keys.Put(append(key[:17], 't'), value) },
		"a negative place":                  func(keys *bolt.Bucket, key, value []byte) error { key[9] = 0x80; return keys.Put(key, value) },
		"a key that is no revision":         func(keys *bolt.Bucket, key, value []byte) error { return keys.Put(key[:16], value) },
		"a value that is cut short":         func(keys *bolt.Bucket, key, value []byte) error { return keys.Put(key, value[:len(value)-1]) },
	} {
		for seed := range uint64(25) {
			h := newHistory(t, seed)
			count, value := 1+h.Int64N(1<<h.IntN(9)), protowire.AppendBytes([]byte("*"), make([]byte, 1+h.IntN(4<<h.IntN(12))))
			check(t, h.db.Update(func(tx *bolt.Tx) (err error) {
				for revision := range count {
					err = errors.Join(err, tx.Bucket(keyBucket).Put(snapfile.RevisionKey(2+revision), value))
				}
				return errors.Join(err, spoil(tx.Bucket(keyBucket), snapfile.RevisionKey(2+h.Int64N(count)), value))
			}))
			file, _ := h.snapshot(t)
			if _, err := checkTree(file); err == nil || !strings.Contains(err.Error(), "cannot be decoded") {
				t.Errorf("%s, seed %d: got %v", name, seed, err)
			}
		}
	}
}

// bbolt's own check fails on a page that is listed as free and is in use, and on one that is neither.
func TestListedFreePagesAreThoseThatBboltFinds(t *testing.T) {
	for seed := range uint64(40) {
		h := newHistory(t, seed)
		h.advance(t)
		h.advance(t)
		file, _ := h.snapshot(t)
		if path := h.db.Path(); seed%2 == 1 { // In a copy of the file, the second header may be the later.
			var err error
			file, err = os.ReadFile(path)
			check(t, err)
		}
		tree, err := checkTree(file)
		check(t, err)
		path := filepath.Join(t.TempDir(), "db")
		check(t, os.WriteFile(path, file, 0o600))
		f, err := os.OpenFile(path, os.O_RDWR, 0)
		check(t, err)
		check(t, errors.Join(tree.ListFreePages(f), f.Close()))

		db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true, NoFreelistSync: true})
		check(t, err)
		for range 3 {
			check(t, db.View(func(tx *bolt.Tx) (err error) {
				for fault := range tx.Check() {
					err = errors.Join(err, fault)
				}
				return err
			}))
			check(t, db.Update(h.step))
		}
		check(t, db.Close())
		file, err = os.ReadFile(path)
		check(t, err)
		_, err = checkTree(file)
		check(t, err)
	}
}

func TestCheckTreeRefusesAnEmptyLeafBelowABranch(t *testing.T) {
	h, value := newHistory(t, 1), protowire.AppendBytes([]byte("*"), make([]byte, 1000))
	check(t, h.db.Update(func(tx *bolt.Tx) (err error) {
		for revision := range int64(100) {
			err = errors.Join(err, tx.Bucket(keyBucket).Put(snapfile.RevisionKey(2+revision), value))
		}
		return err
	}))
	file, err := os.ReadFile(h.db.Path())
	check(t, err)
	check(t, h.db.View(func(tx *bolt.Tx) error {
		size := uint64(h.db.Info().PageSize)
		firstLeaf := binary.NativeEndian.Uint64(file[uint64(tx.Bucket(keyBucket).Root())*size+16+8:])
		clear(file[firstLeaf*size+10:][:2])
		return nil
	}))
	if _, err := checkTree(file); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("got %v", err)
	}
}
