package backup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"sync"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// upload stores one member's snapshot as an object, and fills in what m says of it. The store sees the end of the
// stream only after the snapshot has passed its checks, so an object that exists is a good one.
func (req Request) upload(ctx context.Context, source member.Member, m *catalog.Manifest) error {
	extensions := req.Codec.Extension
	if !req.Lock.Empty() {
		extensions += crypt.Extension
	}
	m.Object = catalog.Object{Name: m.Ref().NewObjectName(extensions), Compression: req.Codec.Name}
	path := m.ObjectPath()

	streaming, stopStreaming := context.WithCancel(ctx)
	body, sink := io.Pipe()
	stored := &digester{w: sink, hash: sha256.New()}
	var producer sync.WaitGroup
	producer.Go(func() { sink.CloseWithError(req.produce(streaming, source, stored, m)) })

	// The producer's error reaches Put through the pipe, so Put's error is always the first cause.
	receipt, err := req.Repository.Store.Put(ctx, path, body)
	stopStreaming()
	_ = body.Close()
	producer.Wait()

	m.Object.Size, m.Object.SHA256 = stored.size, hex.EncodeToString(stored.hash.Sum(nil))
	m.Encryption.KMSKeyARN = receipt.KMSKeyARN
	return err
}

// produce writes the snapshot to w, compressed and then encrypted.
func (req Request) produce(ctx context.Context, source member.Member, w io.Writer, m *catalog.Manifest) error {
	finish := func() error { return nil }
	if !req.Lock.Empty() {
		plain, seal, err := req.Lock.Encrypt(ctx, w)
		if err != nil {
			return err
		}
		w, finish, m.Encryption.Seal = plain, plain.Close, seal
	}
	compressor, err := req.Codec.NewWriter(w)
	if err != nil {
		return err
	}
	snapshot, err := req.Etcd.Stream(ctx, source, compressor, req.Progress)
	// The compressor is closed after a failure too, which is what ends its workers.
	if err := cmp.Or(err, compressor.Close()); err != nil {
		return err
	}
	m.Size, m.Revision = snapshot.Size, snapshot.Revision
	return finish()
}

// digester measures and hashes what passes through it.
type digester struct {
	w    io.Writer
	hash hash.Hash
	size int64
}

func (d *digester) Write(p []byte) (int, error) {
	d.hash.Write(p)
	d.size += int64(len(p))
	return d.w.Write(p)
}
