// Package codec compresses and decompresses streams. Stock tools read each format but lzw.
package codec

import (
	"bytes"
	"compress/lzw"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// Codec is a compression format.
type Codec struct {
	// Name is how flags, specs and manifests spell it.
	Name string
	// Extension ends the name of an object in this format.
	Extension string
	// NewWriter compresses into w. Close finishes the stream and leaves w open.
	NewWriter func(w io.Writer) (io.WriteCloser, error)
	// NewReader decompresses r. The caller limits how much it reads.
	NewReader func(r io.Reader) (io.ReadCloser, error)

	matches func(head []byte) bool
}

const (
	// A worker compresses four windows at a time, so these two set the encoder's memory. Two workers outrun
	// etcd's stream.
	zstdWindow  = 256 << 10
	zstdWorkers = 2
	// zstdBlocksAhead is how many blocks of 128 KiB the decoder's stages may be ahead of its reader. With the library's
	// default, which is one for each core, they mostly wait for each other.
	zstdBlocksAhead = 12
	// zstdMaxWindow is what the zstd program accepts by default.
	zstdMaxWindow = 128 << 20
)

// Zstd is the default codec.
var Zstd = Codec{
	Name: "zstd", Extension: ".zst",
	NewWriter: func(w io.Writer) (io.WriteCloser, error) {
		return zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(zstdWindow),
			zstd.WithConcurrentBlocks(true), zstd.WithEncoderConcurrency(zstdWorkers))
	},
	NewReader: func(r io.Reader) (io.ReadCloser, error) {
		d, err := zstd.NewReader(r, zstd.WithDecoderMaxWindow(zstdMaxWindow), zstd.WithDecoderLowmem(false), zstd.WithDecoderConcurrency(zstdBlocksAhead))
		if err != nil {
			return nil, err
		}
		return d.IOReadCloser(), nil
	},
	matches: func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) },
}

// None leaves a stream as it is.
var None = Codec{
	Name:      "none",
	NewWriter: func(w io.Writer) (io.WriteCloser, error) { return nopCloser{w}, nil },
	NewReader: func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(r), nil },
	matches:   func([]byte) bool { return true },
}

// All lists every codec. None is last, since it matches any stream.
var All = []Codec{
	Zstd,
	{
		Name: "gzip", Extension: ".gz",
		NewWriter: func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
		NewReader: func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) },
		matches:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) },
	},
	{
		Name: "zlib", Extension: ".zlib",
		NewWriter: func(w io.Writer) (io.WriteCloser, error) { return zlib.NewWriter(w), nil },
		NewReader: zlib.NewReader,
		matches: func(head []byte) bool {
			return len(head) >= 2 && head[0] == 0x78 && (int(head[0])<<8|int(head[1]))%31 == 0
		},
	},
	{
		Name: "lzw", Extension: ".lzw",
		NewWriter: func(w io.Writer) (io.WriteCloser, error) { return lzw.NewWriter(w, lzw.LSB, 8), nil },
		NewReader: func(r io.Reader) (io.ReadCloser, error) { return lzw.NewReader(r, lzw.LSB, 8), nil },
		// LZW has no magic number, but a stream opens with the nine-bit clear code, 256.
		matches: func(head []byte) bool { return len(head) >= 2 && head[0] == 0 && head[1]&1 == 1 },
	},
	None,
}

// Named returns the codec of that name, in any letter case.
func Named(name string) (Codec, error) {
	i := slices.IndexFunc(All, func(c Codec) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return Codec{}, fmt.Errorf("unknown compression %q: the valid ones are %s", name, Names())
	}
	return All[i], nil
}

// Names lists the codecs for a person to read.
func Names() string {
	names := make([]string, len(All))
	for i, c := range All {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// HeadSize is how much of a stream Detect needs.
const HeadSize = 4

// Detect tells a stream's codec from its first bytes. An etcd snapshot, which opens with zeros, is None.
func Detect(head []byte) Codec {
	return All[slices.IndexFunc(All, func(c Codec) bool { return c.matches(head) })]
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
