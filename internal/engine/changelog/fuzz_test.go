package changelog

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

func FuzzRevision(f *testing.F) {
	now := time.UnixMicro(1e15)
	f.Add(Revision{After: now, By: now, Leases: []Lease{{1, 60}}, Records: []Record{{Value: []byte("\n\x01k\x18\x07*\x01v")}, {Value: []byte("\n\x01d"), Tombstone: true}}}.appendTo(nil))
	f.Add([]byte("R\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := (&decoder{data: data}).next(7)
		if err != nil {
			return
		}
		if again, err := (&decoder{data: r.appendTo(nil)}).next(7); err != nil || !reflect.DeepEqual(r, again) {
			t.Errorf("%+v is stored as %+v: %v", r, again, err)
		}
	})
}

func FuzzGardenersDelta(f *testing.F) {
	f.Add([]byte(`[{"etcdEvent":{"kv":{"key":"YQ==","mod_revision":7,"lease":3}},"time":"2030-01-02T03:04:05Z"},{"etcdEvent":{"type":1,"kv":{"key":"YQ==","mod_revision":8}}}]`))
	f.Add([]byte(`[null]`))
	f.Fuzz(func(t *testing.T, text []byte) {
		sum := sha256.Sum256(text)
		revisions, err := parseDelta(t.Context(), append(bytes.Clone(text), sum[:]...), catalog.Segment{First: 7, Last: 8})
		if err == nil && (len(revisions) != 2 || revisions[0].Number != 7 || revisions[1].Number != 8) {
			t.Errorf("got %+v", revisions)
		}
		for _, r := range revisions {
			if _, err := (&decoder{data: r.appendTo(nil)}).next(r.Number); err != nil {
				t.Errorf("%+v would not pass as a revision of our own: %v", r, err)
			}
		}
	})
}

// held is a store of one object.
type held struct {
	store.Store
	data []byte
}

func (held) URL(name string) string { return name }

func (h held) Get(_ context.Context, _ string, offset, length int64) (io.ReadCloser, error) {
	return io.NopCloser(io.NewSectionReader(bytes.NewReader(h.data), offset, length)), nil
}

// FuzzSegment gives any header and content the right checksum.
func FuzzSegment(f *testing.F) {
	content := Revision{Records: tombstone}.appendTo(Revision{Records: tombstone}.appendTo(nil))
	f.Add(fmt.Appendf(nil, "{\"format\":1,\"timeline\":\"t\",\"first\":7,\"last\":8,\"mark\":%d,\"size\":%d}\n%s", MarkOf(tombstone), len(content), content))
	f.Fuzz(func(t *testing.T, data []byte) {
		sum := sha256.Sum256(data)
		data = append(bytes.Clone(data), sum[:]...)
		var numbers []int64
		span := Span{Store: held{data: data}, Timeline: "t", Segments: []catalog.Segment{{First: 7, Last: 8, Size: int64(len(data))}}, After: 6, Until: 8}
		err := span.Read(t.Context(), crypt.Keyring{}, 0, func(r Revision) error { numbers = append(numbers, r.Number); return nil })
		if err == nil && !slices.Equal(numbers, []int64{7, 8}) || err != nil && numbers != nil {
			t.Errorf("got the revisions %v, and %v", numbers, err)
		}
	})
}
