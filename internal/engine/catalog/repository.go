package catalog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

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
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	_, err = r.Store.Put(ctx, m.Ref().manifestPath(), bytes.NewReader(append(data, '\n')))
	return err
}

// Read returns a snapshot's manifest, or store.ErrNotFound.
func (r Repository) Read(ctx context.Context, ref Ref) (Manifest, error) {
	url := r.Store.URL(ref.manifestPath())
	body, err := r.Store.Get(ctx, ref.manifestPath(), 0, maxManifestSize)
	if err != nil {
		return Manifest{}, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxManifestSize))
	if err != nil {
		return Manifest{}, fmt.Errorf("%w: reading %s: %w", store.ErrUnavailable, url, err)
	}
	m, err := parseManifest(data, ref)
	if err != nil {
		return Manifest{}, fmt.Errorf("the manifest %s %w", url, err)
	}
	return m, nil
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
	return r.Store.AbortUploads(ctx, ref.prefix())
}

// Sweep deletes the objects of a snapshot's other attempts. It takes the stored manifest, because until there is one,
// any of them may yet become the backup.
func (r Repository) Sweep(ctx context.Context, committed Manifest) error {
	entries, err := r.Store.List(ctx, committed.Ref().prefix())
	for _, e := range entries {
		if e.Name != committed.ObjectPath() && e.Name != committed.Ref().manifestPath() {
			err = errors.Join(err, r.Store.Delete(ctx, e.Name))
		}
	}
	return err
}
