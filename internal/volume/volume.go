// Package volume is the layout of a managed member's volume: etcd's data directory, and beside it those that a restore
// has built or that were set aside. Every change is a rename, in an order that a crash at any point cannot spoil.
package volume

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
)

// Keep is how long a directory lies beside etcd's.
const Keep = 24 * time.Hour

const (
	stagedInfix, beforeInfix, rejoinInfix = ".staged-", ".before-", ".old"
	undoPrefix                            = "undo-"
)

// Generation names a restore.
type Generation string

// Undo is the generation that goes back to what the restore has replaced, which was of the previous one.
func (g Generation) Undo(previous Generation) Generation { return undoPrefix + g + "_" + previous }

// Dir is etcd's data directory.
type Dir string

// Staged is where a restore builds the next one.
func (d Dir) Staged(g Generation) string { return string(d) + stagedInfix + string(g) }

func (d Dir) before(g Generation) string { return string(d) + beforeInfix + string(g) }

// marker exists once the old data is out of the way. It outlasts the directories, so no restore is entered twice.
func (d Dir) marker(g Generation) string { return string(d) + ".entered-" + string(g) }

// Database is etcd's.
func (d Dir) Database() string { return filepath.Join(string(d), "member", "snap", "db") }

// Enter changes over to a generation, unless that has been done. A member that has nothing staged is left empty.
func (d Dir) Enter(g Generation) error {
	if rest, ok := strings.CutPrefix(string(g), undoPrefix); ok {
		undone, previous, _ := strings.Cut(rest, "_")
		if err := d.leave(Generation(undone)); err != nil {
			return err
		}
		return d.Enter(Generation(previous)) // The member may have missed it.
	} else if g == "" {
		return nil
	}
	if entered, err := exists(d.marker(g)); err != nil {
		return err
	} else if entered {
		return d.fill(d.Staged(g)) // What else is staged may be the next restore's.
	}
	if err := move(string(d), d.before(g)); err != nil {
		return err
	}
	if err := errors.Join(os.WriteFile(d.marker(g), nil, 0o600), d.sync()); err != nil {
		return err
	}
	if err := d.fill(d.Staged(g)); err != nil {
		return err
	}
	return d.DropStaged()
}

func (d Dir) leave(g Generation) error {
	if entered, err := exists(d.marker(g)); err != nil {
		return err
	} else if entered {
		if err := move(string(d), d.Staged(g)); err != nil {
			return err
		}
		if err := errors.Join(os.Remove(d.marker(g)), d.sync()); err != nil {
			return err
		}
	}
	return d.fill(d.before(g))
}

// fill never replaces data.
func (d Dir) fill(from string) error {
	if occupied, err := exists(string(d)); occupied || err != nil {
		return err
	}
	return move(from, string(d))
}

// Empty goes by the write-ahead log, as etcd does.
func (d Dir) Empty() (bool, error) {
	entries, err := os.ReadDir(filepath.Join(string(d), "member", "wal"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ".wal") }), nil
}

// SetAside clears the way for a member that joins anew. What a failed join has left does not replace the data that
// was set aside for it.
func (d Dir) SetAside() error {
	aside := string(d) + rejoinInfix
	empty, err1 := d.Empty()
	taken, err2 := exists(aside)
	if err := errors.Join(err1, err2); err != nil {
		return err
	} else if empty && taken {
		aside += "-empty"
	}
	return move(string(d), aside)
}

// DropStaged removes what restores have built and not used.
func (d Dir) DropStaged() error {
	return d.remove(func(fs.FileInfo) bool { return true }, stagedInfix)
}

// Sweep removes the directories that have lain beside etcd's for long enough.
func (d Dir) Sweep(now time.Time) error {
	return d.remove(func(info fs.FileInfo) bool { return now.Sub(info.ModTime()) > Keep }, stagedInfix, beforeInfix, rejoinInfix)
}

func (d Dir) remove(due func(fs.FileInfo) bool, infixes ...string) error {
	parent, name := filepath.Split(string(d))
	entries, err := os.ReadDir(parent)
	for _, entry := range entries {
		for _, infix := range infixes {
			if info, _ := entry.Info(); info != nil && strings.HasPrefix(entry.Name(), name+infix) && due(info) {
				err = errors.Join(err, os.RemoveAll(filepath.Join(parent, entry.Name())))
			}
		}
	}
	return err
}

func (d Dir) sync() error { return durable.SyncDir(filepath.Dir(string(d))) }

// move does nothing if there is nothing to move. The directory's time is then that of the move.
func move(from, to string) error {
	if found, err := exists(from); !found {
		return err
	}
	if err := errors.Join(os.RemoveAll(to), os.Chtimes(from, time.Now(), time.Now())); err != nil {
		return err
	}
	return errors.Join(os.Rename(from, to), durable.SyncDir(filepath.Dir(to)))
}

func exists(path string) (bool, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
