package changelog

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
)

var tombstone = []Record{{Value: []byte("\n\x01k"), Tombstone: true}}

func TestARevisionOfTooManyLeasesIsRefusedBeforeTheyAreDecoded(t *testing.T) {
	data := append(binary.AppendUvarint([]byte("R\x00\x00"), maxItems), make([]byte, 2*maxItems)...)
	if r, err := (&decoder{data: data}).next(2); !errors.Is(err, errTooManyItems) || len(r.Leases) > 0 {
		t.Errorf("got %d leases, and %v", len(r.Leases), err)
	}
}

func TestASegmentOfTinyRevisionsIsFullWhileItCanBeRead(t *testing.T) {
	s, timeline := dirstore.New(t.TempDir()), catalog.Timeline{ID: "t", Cluster: "c"}
	b, last := NewBuilder(timeline, 1, 0, nil), int64(1)
	for !b.Full(MaxSize) {
		last++
		b.Add(Revision{Number: last, Records: tombstone})
	}
	b.Finish(time.Now())
	name, err := b.Put(t.Context(), s, codec.Zstd, crypt.Lock{})
	read := int64(1)
	span := Span{Store: s, Timeline: "t", Segments: []catalog.Segment{name}, After: 1, Until: last}
	if err := errors.Join(err, span.Read(t.Context(), crypt.Keyring{}, 0, func(Revision) error { read++; return nil })); err != nil || read != last {
		t.Errorf("read up to %d of %d: %v", read, last, err)
	}
}

func TestLeasesDoNotPileUpOverOverlaps(t *testing.T) {
	s, timeline := dirstore.New(t.TempDir()), catalog.Timeline{ID: "t", Cluster: "c"}
	b := NewBuilder(timeline, 1, 0, nil)
	b.Add(Revision{Number: 2, Leases: make([]Lease, maxItems/2+1), Records: tombstone})
	b.Finish(time.Now())
	name, err := b.Put(t.Context(), s, codec.Zstd, crypt.Lock{})
	span := Span{Store: s, Timeline: "t", Segments: []catalog.Segment{name, name}, After: 2, Until: 2}
	if err = errors.Join(err, span.Read(t.Context(), crypt.Keyring{}, 0, nil)); !errors.Is(err, catalog.ErrDamaged) || !strings.Contains(err.Error(), "more leases") {
		t.Errorf("got %v", err)
	}
}
