// Package dirstore keeps a repository in a directory.
package dirstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// An unfinished object is named like the finished one, with a random part and this suffix.
const partialSuffix = ".partial"

// Store is a directory. Its file system must have hard links, which is how an object is published without any chance
// of replacing another.
type Store struct {
	root string
}

var _ store.Store = Store{}

// New returns the store at root, which the first Put creates.
func New(root string) Store {
	return Store{root: root}
}

// URL implements store.Store.
func (s Store) URL(name string) string {
	return filepath.Join(s.root, filepath.FromSlash(name))
}

// Put implements store.Store.
func (s Store) Put(ctx context.Context, name string, body io.Reader) (store.Receipt, error) {
	target := s.URL(name)
	dir := filepath.Dir(target)
	if err := durable.MkdirAll(dir); err != nil {
		return store.Receipt{}, err
	}
	partial, err := os.CreateTemp(dir, filepath.Base(target)+".*"+partialSuffix)
	if err != nil {
		return store.Receipt{}, err
	}
	defer os.Remove(partial.Name())

	w := durable.NewWriter(partial)
	_, err = io.Copy(w, body)
	if err := errors.Join(err, w.Close(), context.Cause(ctx)); err != nil {
		return store.Receipt{}, err
	}
	if err := os.Link(partial.Name(), target); err != nil {
		if errors.Is(err, fs.ErrExist) {
			return store.Receipt{}, fmt.Errorf("%s: %w", target, store.ErrExists)
		}
		return store.Receipt{}, err
	}
	return store.Receipt{}, durable.SyncDir(dir)
}

// Get implements store.Store.
func (s Store) Get(_ context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	f, err := os.Open(s.URL(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", s.URL(name), store.ErrNotFound)
	} else if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(f, offset, length), f}, nil
}

// List implements store.Store.
func (s Store) List(_ context.Context, prefix string) ([]store.Entry, error) {
	names, err := s.match(prefix)
	if err != nil {
		return nil, err
	}
	var entries []store.Entry
	for _, name := range names {
		if strings.HasSuffix(name, partialSuffix) {
			continue
		}
		info, err := os.Stat(s.URL(name))
		if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() && !info.Mode().IsRegular() { // Opening a pipe would wait for ever.
			continue
		} else if err != nil {
			return nil, err
		}
		entry := store.Entry{Name: name, Dir: info.IsDir()}
		if !entry.Dir {
			entry.Size, entry.Modified = info.Size(), info.ModTime()
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Delete implements store.Store.
func (s Store) Delete(_ context.Context, name string) error {
	if err := os.Remove(s.URL(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// AbortUploads implements store.Store.
func (s Store) AbortUploads(ctx context.Context, prefix string, before time.Time) error {
	names, err := s.match(prefix)
	for _, name := range names {
		if !strings.HasSuffix(name, partialSuffix) {
			continue
		}
		if info, statErr := os.Stat(s.URL(name)); statErr == nil && store.Older(info.ModTime(), before) {
			err = errors.Join(err, s.Delete(ctx, name))
		}
	}
	return err
}

// match returns the names in prefix's directory that start with it.
func (s Store) match(prefix string) ([]string, error) {
	dir, base := path.Split(prefix)
	files, err := os.ReadDir(s.URL(dir))
	if errors.Is(err, fs.ErrNotExist) {
		// A missing repository is a mistake, like a missing bucket. A missing directory in it is just empty.
		_, err = os.Stat(s.root)
	}
	var names []string
	for _, f := range files {
		if strings.HasPrefix(f.Name(), base) {
			names = append(names, dir+f.Name())
		}
	}
	return names, err
}
