package codec

import (
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Frugal is the same format for many short streams. It starts no workers, and reuses its tables and buffers.
func (c Codec) Frugal() Codec {
	if c.Name == Zstd.Name {
		c.NewWriter, c.NewReader = newPooledWriter, newPooledReader
	}
	return c
}

var encoders, decoders sync.Pool

type pooledWriter struct{ *zstd.Encoder }

func newPooledWriter(w io.Writer) (_ io.WriteCloser, err error) {
	e, ok := encoders.Get().(*zstd.Encoder)
	if !ok {
		if e, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(zstdWindow), zstd.WithEncoderConcurrency(1)); err != nil {
			return nil, err
		}
	}
	e.Reset(w)
	return pooledWriter{e}, nil
}

func (w pooledWriter) Close() error {
	defer encoders.Put(w.Encoder)
	defer w.Reset(nil)
	return w.Encoder.Close()
}

type pooledReader struct{ *zstd.Decoder }

func newPooledReader(r io.Reader) (_ io.ReadCloser, err error) {
	d, ok := decoders.Get().(*zstd.Decoder)
	if !ok {
		if d, err = zstd.NewReader(nil, zstd.WithDecoderMaxWindow(zstdMaxWindow), zstd.WithDecoderLowmem(false), zstd.WithDecoderConcurrency(1)); err != nil {
			return nil, err
		}
	}
	return pooledReader{d}, d.Reset(r)
}

func (r pooledReader) Close() error {
	defer decoders.Put(r.Decoder)
	return r.Reset(nil)
}
