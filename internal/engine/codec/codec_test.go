package codec_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
)

func TestAnyDataWrittenInAnyPiecesIsDetectedAndComesBack(t *testing.T) {
	for _, c := range codec.All {
		t.Run(c.Name, func(t *testing.T) {
			for seed := range uint64(12) {
				r := rand.New(rand.NewPCG(seed, 0))
				data := make([]byte, 16+r.IntN(4<<(2*seed%21))) // Like a snapshot, it opens with zeros.
				for i := 16; i < len(data); i += 1 + r.IntN(8) {
					data[i] = byte(r.Uint32())
				}
				var packed bytes.Buffer
				w, err := c.NewWriter(&packed)
				if err != nil {
					t.Fatal(err)
				}
				for rest := data; len(rest) > 0; {
					n, err := w.Write(rest[:1+r.IntN(len(rest))])
					if rest = rest[n:]; err != nil {
						t.Fatal(err)
					}
				}
				if err := w.Close(); err != nil {
					t.Fatal(err)
				}
				detected := codec.Detect(packed.Bytes()[:codec.HeadSize])
				reader, err := detected.NewReader(&packed)
				if err != nil || detected.Name != c.Name {
					t.Fatalf("seed %d: detected %s, error %v", seed, detected.Name, err)
				}
				if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
					t.Fatalf("seed %d: %d bytes came back as %d others, error %v", seed, len(data), len(got), err)
				}
				_ = reader.Close()
			}
		})
	}
}

func TestUnknownNameListsTheValidOnes(t *testing.T) {
	if _, err := codec.Named("brotli"); err == nil || !strings.Contains(err.Error(), "zstd, gzip, zlib, lzw, none") {
		t.Errorf("got %v", err)
	}
}
