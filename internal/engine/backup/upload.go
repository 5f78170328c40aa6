package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"sync"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
)

// upload stores a snapshot as an object, and fills in what m says of it. The store sees the end of the
// stream only after the snapshot has passed its checks, so an object that exists is a good one.
func (req Request) upload(ctx context.Context, stream Stream, m *catalog.Manifest) error {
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
	producer.Go(func() { sink.CloseWithError(req.produce(streaming, stream, stored, m)) })

	// The producer's error reaches Put through the pipe, so Put's error is always the first cause.
	receipt, err := req.Repository.Store.Put(ctx, path, body)
	stopStreaming()
	_ = body.Close()
	producer.Wait()

	m.Object.Size, m.Object.SHA256 = stored.size, hex.EncodeToString(stored.hash.Sum(nil))
	m.Encryption.KMSKeyARN = receipt.KMSKeyARN
	return err
}

func (req Request) produce(ctx context.Context, stream Stream, w io.Writer, m *catalog.Manifest) (err error) {
	m.Encryption.Seal, err = envelope.Write(ctx, w, req.Codec, req.Lock, func(w io.Writer) error {
		snapshot, err := stream(ctx, w)
		m.Size, m.Revision = snapshot.Size, snapshot.Revision
		return err
	})
	return err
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
