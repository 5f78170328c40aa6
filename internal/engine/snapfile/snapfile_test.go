package snapfile_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// history writes to a real bbolt file as etcd does, and knows the revision that it has reached.
type history struct {
	*rand.Rand
	db       *bolt.DB
	revision int64
}

var (
	keyBucket  = []byte(snapfile.KeyBucket)
	metaBucket = []byte(snapfile.MetaBucket)
)

func newHistory(t *testing.T, seed uint64) *history {
	t.Helper()
	h := &history{Rand: rand.New(rand.NewPCG(seed, 0)), revision: 1}
	var err error
	h.db, err = bolt.Open(filepath.Join(t.TempDir(), "db"), 0o600, &bolt.Options{
		NoSync: true, NoGrowSync: true, NoFreelistSync: h.IntN(2) == 0, PageSize: 4096 << (2 * h.IntN(2)), InitialMmapSize: 1 << 30,
	})
	check(t, err)
	t.Cleanup(func() { _ = h.db.Close() })
	check(t, h.db.Update(func(tx *bolt.Tx) error {
		_, err1 := tx.CreateBucket(keyBucket)
		_, err2 := tx.CreateBucket(metaBucket)
		// Inline buckets that are nearly too large for that make the list of buckets overflow or split.
		for _, name := range []string{"alarm", "auth", "authRoles", "authUsers", "cluster", "lease", "members", "members_removed"} {
			b, err := tx.CreateBucket([]byte(name))
			if err := errors.Join(err, b.Put(snapfile.RevisionKey(1<<40), make([]byte, h.IntN(1100)))); err != nil {
				return err
			}
		}
		return errors.Join(err1, err2)
	}))
	return h
}

func (h *history) step(tx *bolt.Tx) (err error) {
	keys := tx.Bucket(keyBucket)
	if h.IntN(5) == 0 {
		return h.compact(keys, tx.Bucket(metaBucket))
	}
	for range h.IntN(1 << h.IntN(10)) {
		h.revision++
		key := snapfile.RevisionKey(h.revision)
		if h.IntN(4) == 0 {
			key = append(key, 't')
		}
		err = errors.Join(err, keys.Put(key, protowire.AppendBytes([]byte("*"), make([]byte, h.IntN(4<<h.IntN(14))))))
	}
	return err
}

// compact may remove the newest records, and then only its marker has the revision.
func (h *history) compact(keys, meta *bolt.Bucket) error {
	keep := h.IntN(3)
	var doomed [][]byte
	err := keys.ForEach(func(key, _ []byte) error {
		if h.IntN(3) >= keep {
			doomed = append(doomed, bytes.Clone(key))
		}
		return nil
	})
	for _, key := range doomed {
		err = errors.Join(err, keys.Delete(key))
	}
	marker := []string{snapfile.ScheduledCompactKey, snapfile.FinishedCompactKey}[h.IntN(2)]
	return errors.Join(err, meta.Put([]byte(marker), snapfile.RevisionKey(h.revision)))
}

func (h *history) advance(t *testing.T) {
	t.Helper()
	for range h.IntN(12) {
		check(t, h.db.Update(h.step))
	}
}

// snapshot lets writes go on after its transaction began, so that free pages in it hold later revisions.
func (h *history) snapshot(t *testing.T) (file []byte, revision int64) {
	t.Helper()
	tx, err := h.db.Begin(false)
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	revision = h.revision
	h.advance(t)
	var out bytes.Buffer
	_, err = tx.WriteTo(&out)
	check(t, err)
	sum := sha256.Sum256(out.Bytes())
	return append(out.Bytes(), sum[:]...), revision
}

func (h *history) writeInPieces(t *testing.T, w io.Writer, data []byte) {
	t.Helper()
	for len(data) > 0 {
		n, err := w.Write(data[:min(len(data), h.IntN(4<<h.IntN(16)))])
		check(t, err)
		data = data[n:]
	}
}

func TestScannerFindsTheRevisionOfAnyHistory(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := newHistory(t, seed)
			for range 4 {
				file, want := h.snapshot(t)
				for _, floor := range []int64{0, h.Int64N(want + 1), want, want + 1} {
					scanner := snapfile.NewScanner(floor)
					h.writeInPieces(t, scanner, file)
					got, err := scanner.Revision()
					if floor <= want && (got != want || err != nil) || floor > want && err == nil {
						t.Fatalf("with floor %d: got %d, %v; the revision is %d", floor, got, err, want)
					}
				}
			}
		})
	}
}

func TestScannerSurvivesAnyDamage(t *testing.T) {
	h := newHistory(t, 1)
	h.advance(t)
	file, _ := h.snapshot(t)
	for range 300 {
		damaged := bytes.Clone(file)
		for page := 2 * 4096; page+4096 <= len(damaged); page += 4096 {
			damaged[page+8+h.IntN(56)] = byte(h.Uint32())
		}
		scanner := snapfile.NewScanner(0)
		h.writeInPieces(t, scanner, damaged)
		if revision, err := scanner.Revision(); err == nil && revision < 1 {
			t.Fatalf("got revision %d and no error", revision)
		}
	}
}

func TestCheckerPassesOnlyAnUntouchedSnapshot(t *testing.T) {
	h := newHistory(t, 2)
	file, _ := h.snapshot(t)
	verdict := func(data []byte) error {
		checker := snapfile.NewChecker()
		h.writeInPieces(t, checker, data)
		return checker.Check()
	}
	for range 100 {
		check(t, verdict(file))
		flipped, at := bytes.Clone(file), len(file)-1-h.IntN(min(len(file), 2<<h.IntN(20)))
		flipped[at] ^= 1 << h.IntN(8)
		if verdict(flipped) == nil || verdict(file[:at]) == nil {
			t.Fatalf("a flip or a cut at byte %d of %d passed", at, len(file))
		}
	}
}

func TestCheckHeadNamesWhatAFileIs(t *testing.T) {
	for head, cause := range map[string]string{"": "empty", "<?xml version": "XML", strings.Repeat("text", 30): "does not start like"} {
		if err := snapfile.CheckHead([]byte(head)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q gave %v", head, err)
		}
	}
}
