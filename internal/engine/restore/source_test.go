package restore_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const errorPage = `<?xml version="1.0" encoding="UTF-8"?><Error><Code>AccessDenied</Code></Error>`

func setupFilled(t *testing.T) (*fixture, etcdtest.Dump) {
	t.Helper()
	f := setup(t, etcdtest.Options{})
	f.check(f.etcd.Fill(t.Context(), 400<<10, 1, etcdtest.KubernetesLike))
	dump, err := f.etcd.Dump(t.Context(), 0)
	f.check(err)
	return f, dump
}

func (f *fixture) read(path string) []byte {
	data, err := os.ReadFile(path)
	f.check(err)
	return data
}

func (f *fixture) etcdctlSave() []byte {
	etcdctl, err := tools.Etcdctl(f.Context())
	f.check(err)
	path := filepath.Join(f.TempDir(), "snapshot.db")
	if out, err := exec.CommandContext(f.Context(), etcdctl, append(f.etcd.ClientFlags(), "snapshot", "save", path)...).CombinedOutput(); err != nil {
		f.Fatalf("%v: %s", err, out)
	}
	return f.read(path)
}

func (f *fixture) fromFile(content []byte, skipHashCheck bool) restore.Request {
	path := filepath.Join(f.TempDir(), "file")
	f.check(os.WriteFile(path, content, 0o600))
	return restore.Request{Source: restore.FromFile(path, skipHashCheck), DataDir: path + ".etcd"}
}

func TestAnyDamageToAnObjectIsRefused(t *testing.T) {
	f, _ := setupFilled(t)
	lock, keys, _ := f.newKey()
	r := rand.New(rand.NewPCG(1, 0))
	for _, c := range codec.All {
		for _, lock := range []crypt.Lock{{}, lock} {
			m, _ := f.backUp(c, lock)
			req, path := f.request(m), f.repo.URL(m)
			req.Keys = keys
			good := f.read(path)
			damaged := [][]byte{nil, good[:len(good)-1], good[:r.IntN(len(good))], append(bytes.Clone(good), '\n'), []byte(errorPage)}
			for _, at := range []int{0, 5, 40, 100, r.IntN(len(good)), r.IntN(len(good)), len(good) - 1} {
				flipped := bytes.Clone(good)
				flipped[at] ^= 1 << r.IntN(8)
				damaged = append(damaged, flipped)
			}
			for i, content := range damaged {
				f.check(os.WriteFile(path, content, 0o600))
				if err := f.refuses(req, path); !errors.Is(err, catalog.ErrDamaged) {
					t.Errorf("%s, damage %d: %v", m.Object.Name, i, err)
				}
			}
			f.check(os.Remove(path))
			_ = f.refuses(req, "is missing")
		}
	}
}

func TestDamagedObjectIsRefusedWithItsCause(t *testing.T) {
	f, _ := setupFilled(t)
	lock, keys, _ := f.newKey()
	for name, test := range map[string]struct {
		codec codec.Codec
		lock  crypt.Lock
		// flipped is the cause for a changed last byte, and page for an error page of the object's own length.
		flipped, page string
	}{
		"plain":      {codec.None, crypt.Lock{}, "does not match the SHA-256 in its manifest", "an XML or HTML page"},
		"compressed": {codec.Zstd, crypt.Lock{}, "CRC check failed", "an XML or HTML page"},
		"encrypted":  {codec.Zstd, lock, "failed to decrypt and authenticate", "does not start like an age file"},
	} {
		t.Run(name, func(t *testing.T) {
			f := f.in(t)
			m, _ := f.backUp(test.codec, test.lock)
			req, path := f.request(m), f.repo.URL(m)
			req.Keys = keys
			good := f.read(path)
			flipped := bytes.Clone(good)
			flipped[len(flipped)-1] ^= 1
			length := func(size int) string {
				return fmt.Sprintf("cut short or replaced, and has %d bytes where %d were written", size, len(good))
			}
			for cause, content := range map[string][]byte{
				length(len(good) / 2):  good[:len(good)/2],
				test.flipped:           flipped,
				length(len(errorPage)): []byte(errorPage),
				test.page:              []byte(errorPage + strings.Repeat(" ", len(good)-len(errorPage))),
			} {
				f.check(os.WriteFile(path, content, 0o600))
				_ = f.refuses(req, path+" is damaged", cause)
			}
		})
	}
}

func TestManifestThatDisagreesWithItsObjectIsRefused(t *testing.T) {
	f, _ := setupFilled(t)
	good, _ := f.backUp(codec.Zstd, crypt.Lock{})
	for cause, edit := range map[string]func(*catalog.Manifest){
		"unpacks to more than":       func(m *catalog.Manifest) { m.Size = 8192 },
		"and is said to be at":       func(m *catalog.Manifest) { m.Revision-- },
		"does not start like an age": func(m *catalog.Manifest) { m.Encryption.AgeRecipients = []string{"age1"} },
	} {
		req, m := f.request(good), good
		edit(&m)
		req.Source = restore.FromChain(chain.Chain{Repository: f.repo, Base: m})
		_ = f.refuses(req, cause)
	}
}

func TestBackupFromBeforeARotationNamesTheKeyItNeeds(t *testing.T) {
	f, want := setupFilled(t)
	oldLock, oldKeys, oldRecipient := f.newKey()
	_, newKeys, newRecipient := f.newKey()
	m, _ := f.backUp(codec.Zstd, oldLock)
	req := f.request(m)
	_ = f.refuses(req, oldRecipient, "no identity was given")
	req.Keys = newKeys
	if err := f.refuses(req, oldRecipient, newRecipient); !errors.Is(err, crypt.ErrNoKey) {
		t.Errorf("got %v", err)
	}
	req.Keys = oldKeys
	f.boot(req, want)
}

func TestLoneFiles(t *testing.T) {
	f, want := setupFilled(t)
	saved := f.etcdctlSave()
	t.Run("etcdctl's restores", func(t *testing.T) { f.in(t).boot(f.fromFile(saved, false), want) })
	t.Run("an object without its manifest restores", func(t *testing.T) {
		f := f.in(t)
		lock, keys, _ := f.newKey()
		m, _ := f.backUp(codec.Zstd, lock)
		req := f.fromFile(f.read(f.repo.URL(m)), false)
		req.Keys = keys
		f.boot(req, want)
	})
	t.Run("a damaged one is refused", func(t *testing.T) {
		f := f.in(t)
		flipped := bytes.Clone(saved)
		flipped[len(flipped)/2] ^= 1
		for cause, content := range map[string][]byte{"cut short": saved[:len(saved)/2], "SHA-256": flipped, "XML": []byte(errorPage), "empty": nil} {
			_ = f.refuses(f.fromFile(content, false), cause)
		}
	})
	t.Run("a copy of the database restores only without the hash check", func(t *testing.T) {
		f := f.in(t)
		f.etcd.Stop()
		db := f.read(filepath.Join(f.etcd.Members[0].DataDir, "member", "snap", "db"))
		_ = f.refuses(f.fromFile(db, false), "checksum")
		f.boot(f.fromFile(db, true), want)
		_ = f.refuses(f.fromFile(db[:200<<10], true), "damaged")
		_ = f.refuses(f.fromFile(append(db, make([]byte, sha256.Size)...), true), "does not match")
	})
}

func TestDatabaseDamagedBeforeItsChecksumWasMadeIsRefused(t *testing.T) {
	f, _ := setupFilled(t)
	saved := f.etcdctlSave()
	for _, fill := range []byte{0x00, 0xff} {
		db := bytes.Clone(saved[:len(saved)-sha256.Size])
		copy(db[64<<10:], bytes.Repeat([]byte{fill}, 128<<10))
		sum := sha256.Sum256(db)
		req := f.fromFile(append(db, sum[:]...), false)
		if _, err := restore.Run(t.Context(), req); !errors.Is(err, catalog.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
}

// Free pages and values can change unnoticed. Anything else must be refused as damage, and never crash bbolt.
func TestAnyByteOfThePagesTablesChangedIsRestoredOrRefused(t *testing.T) {
	f, _ := setupFilled(t)
	saved := f.etcdctlSave()
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	var branches []int
	for at := 0; at+4096 < len(saved); at += 4096 {
		if saved[at+8] == 1 && saved[at+9] == 0 {
			branches = append(branches, at)
		}
	}
	for i := range 120 {
		db := bytes.Clone(saved[:len(saved)-sha256.Size])
		at := 4096*random.IntN(len(db)/4096) + random.IntN(64)
		if i%2 == 0 {
			at = branches[random.IntN(len(branches))] + random.IntN(2048)
		}
		db[at] ^= 1 << random.IntN(8)
		sum := sha256.Sum256(db)
		req := f.fromFile(append(db, sum[:]...), false)
		if _, err := restore.Run(t.Context(), req); errors.Is(err, catalog.ErrDamaged) {
			refused++
		} else if err != nil {
			t.Errorf("with byte %d changed: %v", at, err)
		}
		f.check(os.RemoveAll(req.DataDir))
	}
	if refused == 0 {
		t.Error("no change was noticed")
	}
}

func TestTargetDirectory(t *testing.T) {
	f, want := setupFilled(t)
	m, _ := f.backUp(codec.Zstd, crypt.Lock{})
	for name, test := range map[string]struct {
		file string
		left []string
	}{
		"only lost+found is restored to": {"lost+found/#12", []string{"lost+found", "member"}},
		"half a restore starts over":     {".holdfast-restore/db", []string{"member"}},
		"an etcd's data is refused":      {file: "member/snap/db"},
		"other data is refused":          {file: "notes.txt"},
	} {
		t.Run(name, func(t *testing.T) {
			f := f.in(t)
			req := f.request(m)
			path := filepath.Join(req.DataDir, test.file)
			f.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("old"), 0o600)))
			if test.left == nil {
				_, planErr := restore.Plan(t.Context(), req)
				_, err := restore.Run(t.Context(), req)
				if !errors.Is(err, datadir.ErrOccupied) || !errors.Is(planErr, datadir.ErrOccupied) || string(f.read(path)) != "old" {
					t.Errorf("got %v and %v", planErr, err)
				}
				return
			}
			f.boot(req, want)
			entries, err := os.ReadDir(req.DataDir)
			if f.check(err); !slices.EqualFunc(entries, test.left, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
				t.Errorf("the directory holds %v", entries)
			}
		})
	}
}

func TestSecondRestoreIntoADirectoryIsRefusedWhileTheFirstRuns(t *testing.T) {
	f, want := setupFilled(t)
	m, _ := f.backUp(codec.Zstd, crypt.Lock{})
	first := f.request(m)
	second := first
	var refusal error
	first.Progress = func(int64, int64) {
		if _, err := os.Stat(first.DataDir); err == nil && refusal == nil {
			_, refusal = restore.Run(t.Context(), second)
		}
	}
	f.boot(first, want)
	if refusal == nil || !strings.Contains(refusal.Error(), "another restore") {
		t.Errorf("got %v", refusal)
	}
}
