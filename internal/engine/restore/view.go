package restore

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
)

// Chain is zero for a lone file.
func (s Source) Chain() chain.Chain { return s.chain }

// Log is what follows the snapshot, once that has been found to be at a revision.
func (s Source) Log(revision int64) changelog.Span {
	log := s.chain.Log
	log.After = revision
	return log
}

// Location is the snapshot's address.
func (s Source) Location() string { return s.location }

// View checks the snapshot as a restore does, and opens it without its log. Its file in scratch loses its name before
// it has any content, so nothing is left however the process ends.
func (s Source) View(ctx context.Context, keys crypt.Keyring, scratch string, progress func(done, total int64)) (*datadir.View, error) {
	f, err := os.CreateTemp(scratch, "holdfast-")
	if err != nil {
		return nil, err
	}
	if err = os.Remove(f.Name()); err == nil {
		w := bufio.NewWriterSize(durable.Sparing{To: f, Dir: filepath.Dir(f.Name())}, 1<<20)
		_, err = s.extract(ctx, keys, w, progress)
		err = cmp.Or(err, w.Flush())
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	view, err := datadir.NewView(f)
	if err != nil {
		return nil, s.damaged(fmt.Errorf("its database: %w", err))
	}
	if err := s.checkRevision(view.Revision); err != nil {
		return nil, errors.Join(err, view.Close())
	}
	return view, nil
}
