package restore

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const bufferSize = 64 << 10

// Source is a stored snapshot.
type Source struct {
	location string
	open     func(context.Context) (body io.ReadCloser, size int64, err error)
	// manifest is nil for a lone file.
	manifest        *catalog.Manifest
	highestRevision int64
	skipHashCheck   bool
}

// FromRepository is a backup that the repository's Choose found.
func FromRepository(repo catalog.Repository, choice catalog.Choice) Source {
	m := choice.Manifest
	return Source{
		location: repo.URL(m), manifest: &m, highestRevision: choice.HighestRevision,
		open: func(ctx context.Context) (io.ReadCloser, int64, error) {
			if err := repo.CheckObject(ctx, m); err != nil {
				return nil, 0, err
			}
			return store.Download(ctx, repo.Store, m.ObjectPath(), m.Object.Size), m.Object.Size, nil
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

	if s.manifest != nil && hex.EncodeToString(digest.Sum(nil)) != s.manifest.Object.SHA256 {
		return nil, s.damaged(errors.New("it does not match the SHA-256 in its manifest"))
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
		limit, seal = s.manifest.Size, s.manifest.Encryption.Seal
	}
	stream := bufio.NewReaderSize(r, bufferSize)
	if head, _ := stream.Peek(len(crypt.Magic)); string(head) == crypt.Magic {
		plain, err := keys.Decrypt(ctx, stream, seal)
		if err != nil {
			return err
		}
		stream = bufio.NewReaderSize(plain, bufferSize)
	} else if seal.Encrypted() {
		return errors.New("it was encrypted, and does not start like an age file")
	}

	head, err := stream.Peek(codec.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	decompressor, err := codec.Detect(head).NewReader(stream)
	if err != nil {
		return err
	}
	defer decompressor.Close()

	snapshot := bufio.NewReaderSize(decompressor, bufferSize)
	if head, err = snapshot.Peek(snapfile.HeadSize); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err := snapfile.CheckHead(head); err != nil {
		return err
	}
	if _, err := snapshot.WriteTo(&bounded{w: w, limit: limit}); err != nil {
		return err
	}
	if _, err := stream.ReadByte(); err != io.EOF {
		return cmp.Or(err, errors.New("more bytes follow the end of its compressed stream"))
	}
	return nil
}
