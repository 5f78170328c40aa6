package restore

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const bufferSize = 64 << 10

// Source is a stored snapshot, and any change log to apply to it.
type Source struct {
	location string
	open     func(context.Context) (body io.ReadCloser, size int64, err error)
	// manifest is nil for a lone file, and chain is then zero.
	manifest      *catalog.Manifest
	chain         chain.Chain
	skipHashCheck bool
}

// FromChain is what chain.Choose found.
func FromChain(c chain.Chain) Source {
	repo, m := c.Repository, c.Base
	return Source{
		location: repo.URL(m), manifest: &m, chain: c,
		open: func(ctx context.Context) (io.ReadCloser, int64, error) {
			body := store.Download(ctx, repo.Store, m.ObjectPath(), m.Object.Size) // Its first requests share the check's round trip.
			if err := repo.CheckObject(ctx, m); err != nil {
				return nil, 0, errors.Join(err, body.Close())
			}
			return body, m.Object.Size, nil
		},
	}
}

// FromFile is what "etcdctl snapshot save" wrote, or a backup's object without its manifest. skipHashCheck admits a
// database copied out of a data directory, which has no checksum.
func FromFile(path string, skipHashCheck bool) Source {
	return Source{
		location: path, skipHashCheck: skipHashCheck,
		open: func(context.Context) (io.ReadCloser, int64, error) {
			info, err := os.Stat(path)
			if err != nil {
				return nil, 0, err
			}
			f, err := os.Open(path)
			return f, info.Size(), err
		},
	}
}

func (s Source) damaged(cause error) error {
	return fmt.Errorf("%s is %w: %w", s.location, catalog.ErrDamaged, cause)
}

// extract writes etcd's snapshot file to w, and returns its checker once every checksum has held.
func (s Source) extract(ctx context.Context, keys crypt.Keyring, w io.Writer, progress func(done, total int64)) (*snapfile.Checker, error) {
	body, size, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	defer body.Close()

	stored := &input{ctx: ctx, r: body, total: size, progress: progress}
	digest := sha256.New()
	var r io.Reader = stored
	if s.manifest != nil {
		r = io.TeeReader(stored, digest)
	}
	checker := snapfile.NewChecker()
	out := &output{w: w}
	// The decoders pass on errors from either side as if they were their own, so those sides are asked first.
	err = s.decode(ctx, keys, r, io.MultiWriter(checker, out))
	if cause := cmp.Or(stored.failure(), out.err); cause != nil {
		return nil, cause
	} else if errors.Is(err, crypt.ErrNoKey) || errors.Is(err, store.ErrUnavailable) {
		return nil, err
	} else if err != nil {
		return nil, s.damaged(err)
	}

	if err := s.matchDigest(digest); err != nil {
		return nil, err
	}
	if err := checker.Check(); err != nil && (checker.HasTrailer() || !s.skipHashCheck) {
		return nil, s.damaged(err)
	}
	return checker, nil
}

// decode decrypts and decompresses r, telling its formats from its first bytes, and reads r to its end.
func (s Source) decode(ctx context.Context, keys crypt.Keyring, r io.Reader, w io.Writer) error {
	limit, seal := int64(snapfile.MaxSize), crypt.Seal{}
	if s.manifest != nil {
		limit, seal = cmp.Or(s.manifest.Size, limit), s.manifest.Encryption.Seal
	}
	return envelope.Read(ctx, r, keys, seal, func(plain io.Reader) error {
		snapshot := bufio.NewReaderSize(plain, bufferSize)
		head, err := snapshot.Peek(snapfile.HeadSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err := snapfile.CheckHead(head); err != nil {
			return err
		}
		_, err = snapshot.WriteTo(&bounded{w: w, limit: limit})
		return err
	})
}

// CheckDigest reads a backup's object as it is stored, which needs no key.
func (s Source) CheckDigest(ctx context.Context) error {
	body, _, err := s.open(ctx)
	if err != nil {
		return err
	}
	defer body.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, body); err != nil {
		return err
	}
	return s.matchDigest(digest)
}

func (s Source) matchDigest(digest hash.Hash) error {
	if s.manifest != nil && s.manifest.Origin != catalog.Gardener && hex.EncodeToString(digest.Sum(nil)) != s.manifest.Object.SHA256 {
		return s.damaged(errors.New("it does not match the SHA-256 in its manifest"))
	}
	return nil
}
