package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// Database is a source's, in a file. It must be closed.
type Database struct {
	*datadir.Database
	// SnapshotRevision is where it stood before the log.
	SnapshotRevision int64
	sum              []byte
}

// Materialize writes the snapshot's database to a new file, checks it, and applies the log. Retention spares both meanwhile.
func (s Source) Materialize(ctx context.Context, keys crypt.Keyring, path string, progress func(done, total int64)) (Database, error) {
	if s.manifest != nil {
		defer s.chain.Repository.Hold(ctx, *s.manifest)()
	}
	checker, err := s.download(ctx, keys, path, progress)
	if err != nil {
		return Database{}, err
	}
	inspected, err := datadir.Inspect(path)
	if err != nil {
		return Database{}, s.damaged(fmt.Errorf("its database: %w", err))
	}
	db := Database{Database: inspected, SnapshotRevision: inspected.Revision, sum: checker.Sum()}
	if err = s.checkRevision(db.Revision); err == nil && len(s.chain.Log.Segments) > 0 {
		err = db.Replay(ctx, keys, s.Log(db.Revision))
	}
	if err != nil {
		return Database{}, errors.Join(err, db.Close())
	}
	return db, nil
}

func (s Source) download(ctx context.Context, keys crypt.Keyring, path string, progress func(done, total int64)) (*snapfile.Checker, error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	w := durable.NewWriter(f)
	checker, err := s.extract(ctx, keys, w, progress)
	if err = cmp.Or(err, w.Close()); err == nil && checker.HasTrailer() {
		err = os.Truncate(path, checker.Size()-snapfile.TrailerSize)
	}
	return checker, err
}

func (s Source) checkRevision(revision int64) error {
	switch m := s.manifest; {
	case m == nil:
	case revision < m.Revision || revision > m.Revision && m.Origin != catalog.Gardener:
		return s.damaged(fmt.Errorf("it is at revision %d, and is said to be at %d", revision, m.Revision))
	case s.chain.Exact && revision > s.chain.Revision():
		return fmt.Errorf("revision %d %w, since %s is newer than its name says. The nearest that can is revision %d", s.chain.Revision(), chain.ErrUnreachable, s.location, revision)
	}
	return nil
}
