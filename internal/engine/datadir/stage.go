// Package datadir turns a snapshot's database into a data directory that etcd starts on.
package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
)

const (
	stagingName = ".holdfast-restore"
	memberName  = "member"
)

// ErrOccupied marks a data directory that a restore will not write to.
var ErrOccupied = errors.New("the data directory is in use")

// Stage is a data directory being built. It is built inside the target, which may be a mount point, and appears with
// one rename. Until then etcd finds no member there.
type Stage struct {
	dir     string
	lock    *os.File
	created bool
}

// CheckVacant reports whether dir is absent, or holds nothing but what a new file system or a killed restore leaves.
func CheckVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, e := range entries {
		if e.Name() != stagingName && e.Name() != "lost+found" {
			return fmt.Errorf("%w: %s holds %q. Move it aside or choose another directory", ErrOccupied, dir, e.Name())
		}
	}
	return nil
}

// Begin claims a vacant directory, and throws away any restore that was killed there. Close must follow.
func Begin(dir string) (*Stage, error) {
	_, err := os.Stat(dir)
	s := &Stage{dir: dir, created: errors.Is(err, fs.ErrNotExist)}
	if err := durable.MkdirAll(dir); err != nil {
		return nil, err
	}
	if s.lock, err = os.Open(dir); err != nil {
		return nil, err
	}
	if err := s.claim(); err != nil {
		_ = s.lock.Close()
		return nil, err
	}
	return s, nil
}

func (s *Stage) claim() error {
	if err := syscall.Flock(int(s.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return fmt.Errorf("%w: another restore is writing to %s", ErrOccupied, s.dir)
	} else if err != nil {
		return fmt.Errorf("locking %s: %w", s.dir, err)
	}
	if err := CheckVacant(s.dir); err != nil {
		return err
	}
	if err := os.RemoveAll(s.path()); err != nil {
		return err
	}
	return os.Mkdir(s.path(), 0o700)
}

func (s *Stage) path(elem ...string) string {
	return filepath.Join(append([]string{s.dir, stagingName}, elem...)...)
}

// DatabasePath is where the snapshot's database is to be written, without its trailer.
func (s *Stage) DatabasePath() string {
	return s.path("db")
}

// Publish makes the database the first state of a new cluster, and then the directory etcd's.
func (s *Stage) Publish(db *Database, member Placement, token string, bump int64) error {
	seeded := s.path("data")
	identity, err := bootstrap(s.path("seed.db"), seeded, member, token)
	if err != nil {
		return fmt.Errorf("writing the member's log: %w", err)
	}
	if err := errors.Join(db.rewrite(identity, bump), db.Close()); err != nil {
		return fmt.Errorf("updating the database: %w", err)
	}
	built := filepath.Join(seeded, memberName)
	if err := os.Rename(s.DatabasePath(), databaseIn(seeded)); err != nil {
		return err
	}
	for _, dir := range []string{filepath.Join(built, "snap"), filepath.Join(built, "wal"), built} {
		if err := durable.SyncDir(dir); err != nil {
			return err
		}
	}
	// This fails if an etcd was started on the directory meanwhile, since a rename replaces no directory's content.
	if err := os.Rename(built, filepath.Join(s.dir, memberName)); err != nil {
		return err
	}
	s.created = false
	return durable.SyncDir(s.dir)
}

func databaseIn(dataDir string) string {
	return filepath.Join(dataDir, memberName, "snap", "db")
}

// Close removes whatever was not published, and the directory too if Begin made it for nothing.
func (s *Stage) Close() error {
	err := os.RemoveAll(s.path())
	if s.created {
		err = errors.Join(err, os.Remove(s.dir))
	}
	return errors.Join(err, s.lock.Close())
}
