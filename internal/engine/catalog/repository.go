package catalog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Repository is the backups in a store.
type Repository struct {
	Store store.Store
}

// Commit stores the manifest of a snapshot whose object is already stored, which makes it a backup.
func (r Repository) Commit(ctx context.Context, m Manifest) error {
	if err := m.validate(m.Ref()); err != nil {
		return fmt.Errorf("refusing to write a manifest that could not be read back: %w", err)
	}
	return putJSON(ctx, r.Store, m.Ref().ManifestPath(), m)
}

func putJSON[T Manifest | Timeline](ctx context.Context, s store.Store, name string, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		_, err = s.Put(ctx, name, bytes.NewReader(append(data, '\n')))
	}
	return err
}

// Head returns up to limit bytes from the start of an object.
func (r Repository) Head(ctx context.Context, name string, limit int64) ([]byte, error) {
	body, err := r.Store.Get(ctx, name, 0, limit)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, limit))
	if err != nil {
		return nil, fmt.Errorf("%w: reading %s: %w", store.ErrUnavailable, r.Store.URL(name), err)
	}
	return data, nil
}

// Read returns a snapshot's manifest, or store.ErrNotFound.
func (r Repository) Read(ctx context.Context, ref Ref) (Manifest, error) {
	m, _, err := r.read(ctx, ref)
	return m, err
}

func (r Repository) read(ctx context.Context, ref Ref) (_ Manifest, size int, _ error) {
	data, err := r.Head(ctx, ref.ManifestPath(), maxManifestSize)
	if err != nil {
		return Manifest{}, 0, err
	}
	m, err := parseManifest(data, ref)
	if err != nil {
		return Manifest{}, 0, fmt.Errorf("the manifest %s %w", r.Store.URL(ref.ManifestPath()), err)
	}
	return m, len(data), nil
}

// CheckObject confirms that a snapshot's object is there and has the length that was written.
func (r Repository) CheckObject(ctx context.Context, m Manifest) error {
	size, err := store.Size(ctx, r.Store, m.ObjectPath())
	switch url := r.URL(m); {
	case errors.Is(err, store.ErrNotFound):
		return fmt.Errorf("backup %s is %w: its object %s is missing", m.ID, ErrDamaged, url)
	case err == nil && size != m.Object.Size:
		return fmt.Errorf("%s is %w: it was cut short or replaced, and has %d bytes where %d were written", url, ErrDamaged, size, m.Object.Size)
	}
	return err
}

// URL is the address of a snapshot's object.
func (r Repository) URL(m Manifest) string {
	return r.Store.URL(m.ObjectPath())
}

// AbortUploads discards the unfinished uploads of earlier attempts at a snapshot. That is safe at any time: at worst
// it fails an attempt that is still running.
func (r Repository) AbortUploads(ctx context.Context, ref Ref) error {
	return r.Store.AbortUploads(ctx, ref.prefix(), time.Time{})
}

// Sweep deletes the objects of a snapshot's other attempts. It takes the stored manifest, because until there is one,
// any of them may yet become the backup.
func (r Repository) Sweep(ctx context.Context, committed Manifest) error {
	entries, err := r.Store.List(ctx, committed.Ref().prefix())
	for _, e := range entries {
		if e.Name != committed.ObjectPath() && e.Name != committed.Ref().ManifestPath() {
			err = errors.Join(err, r.Store.Delete(ctx, e.Name))
		}
	}
	return err
}
