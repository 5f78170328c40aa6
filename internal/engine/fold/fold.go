// Package fold merges a snapshot and the change log after it into a new snapshot, without touching the live etcd.
package fold

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

// Request describes a fold.
type Request struct {
	Chain chain.Chain
	// Keys open the chain. Codec and Lock are for the result.
	Keys  crypt.Keyring
	Codec codec.Codec
	Lock  crypt.Lock
	// Scratch is a private directory with room for twice the database. The caller removes it.
	Scratch string
}

// Run returns the chain's own snapshot if no log follows it.
func Run(ctx context.Context, req Request) (catalog.Manifest, error) {
	base, log := req.Chain.Base, req.Chain.Log
	if req.Chain.Inventory.ReadOnly {
		return catalog.Manifest{}, fmt.Errorf("nothing is folded in %s: %w", req.Chain.Repository.Store.URL(""), catalog.ErrReadOnly)
	}
	if len(log.Segments) == 0 {
		return base, nil
	}
	recovery, err := bundle.Open(ctx, base, req.Keys)
	if err != nil {
		return catalog.Manifest{}, err
	}
	path := filepath.Join(req.Scratch, "db")
	db, err := restore.FromChain(req.Chain).Materialize(ctx, req.Keys, path, nil)
	if err != nil {
		return catalog.Manifest{}, err
	}
	if err := db.Compact(ctx); err != nil {
		return catalog.Manifest{}, err
	}
	// The result may come to stand for all that it was made from, so it gets the checks of a restore first.
	if folded, err := datadir.Inspect(path); err != nil || folded.Revision != log.Until {
		return catalog.Manifest{}, errors.Join(errors.New("the folded database is not whole"), err)
	}
	// It is dated by its data, not by when it was made.
	takenAt := base.TakenAt
	for _, s := range log.Segments {
		if s.Until.After(takenAt) {
			takenAt = s.Until
		}
	}
	return backup.Request{
		Repository: req.Chain.Repository, Codec: req.Codec, Lock: req.Lock, Cluster: base.Cluster, Source: base.Source, Bundle: recovery,
		ID: catalog.NewID(time.Now(), rand.Text()), Origin: catalog.Fold, Timeline: func(context.Context, catalog.Manifest) string { return base.Timeline },
	}.Store(ctx, base.Etcd, takenAt, func(_ context.Context, w io.Writer) (member.Snapshot, error) {
		size, err := writeSnapshot(w, path)
		return member.Snapshot{Size: size, Revision: log.Until}, err
	})
}

// writeSnapshot writes a database as etcd does, with its SHA-256 after it.
func writeSnapshot(w io.Writer, path string) (int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	digest := sha256.New()
	size, err := io.Copy(io.MultiWriter(w, digest), f)
	if err == nil {
		_, err = w.Write(digest.Sum(nil))
	}
	return size + sha256.Size, err
}
