package changelog

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const (
	// MaxSize bounds a segment, stored or unpacked. Only one transaction that deletes millions of keys comes near it.
	MaxSize = 1 << 30
	// maxItems bounds the memory that it is decoded into. A record or a lease counts as one, and a revision as revisionItems.
	maxItems, revisionItems = 10_000_000, 3
)

var errTooManyItems = errors.New("it has more revisions, records and leases than a segment may")

// Header is a segment's first line, which is never encrypted.
type Header struct {
	Format   int    `json:"format"`
	Timeline string `json:"timeline"`
	First    int64  `json:"first"`
	Last     int64  `json:"last"`
	// Previous is the mark of the revision before First, and Mark that of Last.
	Previous catalog.Mark `json:"previous"`
	Mark     catalog.Mark `json:"mark"`
	// Quiet is the last moment at which etcd was seen to have nothing after Last.
	Quiet time.Time `json:"quiet"`
	// Size is that of the content, unpacked.
	Size       int64      `json:"size"`
	Encryption crypt.Seal `json:"encryption,omitzero"`
}

// Builder is a segment that is being filled.
type Builder struct {
	timeline catalog.Timeline
	name     catalog.Segment
	header   Header
	content  []byte
	items    int
}

// NewBuilder starts the segment that follows a revision. buffer is memory to reuse.
func NewBuilder(timeline catalog.Timeline, after int64, mark catalog.Mark, buffer []byte) *Builder {
	return &Builder{
		timeline: timeline, content: buffer[:0], name: catalog.Segment{First: after + 1, Last: after},
		header: Header{Format: catalog.Format, Timeline: timeline.ID, First: after + 1, Last: after, Previous: mark, Mark: mark},
	}
}

// Add takes the next revision, and returns its mark.
func (b *Builder) Add(r Revision) catalog.Mark {
	if b.Len() == 0 {
		b.name.From = r.After
	}
	b.content, b.items = r.appendTo(b.content), b.items+revisionItems+len(r.Records)+len(r.Leases)
	b.name.Last, b.name.Until, b.name.Late = r.Number, r.By, b.name.Late || r.Late()
	b.header.Last, b.header.Mark = r.Number, MarkOf(r.Records)
	return b.header.Mark
}

// Len is the length of the content so far.
func (b *Builder) Len() int { return len(b.content) }

// Full reports whether the segment has reached a length, or has so many items that the next revision might not fit.
func (b *Builder) Full(length int) bool { return b.Len() >= length || b.items >= maxItems/10 }

// Finish ends the segment, given the last moment at which etcd had nothing after it.
func (b *Builder) Finish(quiet time.Time) {
	if b.header.Quiet, b.header.Size = quiet.UTC(), int64(b.Len()); b.Len() == 0 {
		b.name.From = quiet
	}
	if quiet.After(b.name.Until) {
		b.name.Until = quiet
	}
}

// Timeline is the ID of the one that the segment belongs to.
func (b *Builder) Timeline() string { return b.timeline.ID }

// Release ends the Builder's use, and returns its memory.
func (b *Builder) Release() []byte { return b.content }

// Put stores a finished segment. Each try has a name of its own, so one that has landed unconfirmed is an overlap.
func (b *Builder) Put(ctx context.Context, s store.Store, compression codec.Codec, lock crypt.Lock) (_ catalog.Segment, err error) {
	if b.Len() > MaxSize/10*9 || b.items > maxItems {
		return b.name, fmt.Errorf("revisions %d to %d have %d items in %d bytes, more than a segment may", b.name.First, b.name.Last, b.items, b.Len())
	}
	var body bytes.Buffer
	if b.Len() > 0 {
		b.header.Encryption, err = envelope.Write(ctx, &body, compression.Frugal(), lock, func(w io.Writer) error {
			_, err := w.Write(b.content)
			return err
		})
	}
	line, jsonErr := json.Marshal(b.header)
	if err := errors.Join(err, jsonErr); err != nil {
		return b.name, err
	}
	line = append(line, '\n')
	digest := sha256.New()
	digest.Write(line)
	digest.Write(body.Bytes())
	b.name.Path, b.name.Size = b.timeline.NewPath(b.name), int64(len(line)+body.Len()+sha256.Size)
	_, err = s.Put(ctx, b.name.Path, io.MultiReader(bytes.NewReader(line), &body, bytes.NewReader(digest.Sum(nil))))
	return b.name, err
}

// Stored is a segment whose checksum has held.
type Stored struct {
	Header
	url  string
	body []byte
	// gardener marks a delta of Gardener's. Its checksum lies within its compression, and so is left to Open.
	gardener bool
}

func (s Stored) damaged(cause error) error {
	return fmt.Errorf("the segment %s is %w: %w", s.url, catalog.ErrDamaged, cause)
}

// Fetch reads a segment and checks it, which needs no key.
func Fetch(ctx context.Context, from store.Store, timeline string, name catalog.Segment) (s Stored, err error) {
	s.url = from.URL(name.Path)
	if name.Size <= sha256.Size || name.Size > MaxSize {
		return s, s.damaged(fmt.Errorf("it has %d bytes", name.Size))
	}
	data, download := make([]byte, name.Size), store.Download(ctx, from, name.Path, name.Size)
	defer download.Close()
	if _, err := io.ReadFull(download, data); err != nil {
		return s, err
	}
	if name.Gardener {
		s.First, s.Last, s.Size, s.body, s.gardener = name.First, name.Last, MaxSize, data, true
		return s, nil
	}
	data, trailer := data[:len(data)-sha256.Size], data[len(data)-sha256.Size:]
	line, body, _ := bytes.Cut(data, []byte("\n"))
	if s.Header, err = catalog.Parse[Header](line); err != nil {
		return s, fmt.Errorf("the segment %s %w", s.url, err)
	}
	switch s.body = body; {
	case sha256.Sum256(data) != [sha256.Size]byte(trailer):
		return s, s.damaged(errors.New("it does not match the SHA-256 at its end"))
	case s.Timeline != timeline || s.First != name.First || s.Last != name.Last:
		return s, s.damaged(fmt.Errorf("it holds revisions %d to %d of timeline %q", s.First, s.Last, s.Timeline))
	case s.Size < 0 || s.Size > MaxSize:
		return s, s.damaged(errors.New("its size is out of range"))
	}
	return s, nil
}

// Open returns the segment's revisions.
func (s Stored) Open(ctx context.Context, keys crypt.Keyring) ([]Revision, error) {
	if s.Last < s.First {
		return nil, nil
	}
	if s.gardener {
		revisions, err := parseDelta(ctx, s.body, catalog.Segment{First: s.First, Last: s.Last})
		if err != nil {
			return nil, s.damaged(err)
		}
		return revisions, nil
	}
	// A header that lies about the size gets no more memory than the content really needs.
	content := bytes.NewBuffer(make([]byte, 0, min(s.Size, 64*int64(len(s.body)))+bytes.MinRead))
	err := envelope.ReadShort(ctx, s.body, keys, s.Encryption, func(plain io.Reader) error {
		n, err := content.ReadFrom(io.LimitReader(plain, s.Size+1))
		if err == nil && n != s.Size {
			err = fmt.Errorf("it does not unpack to the %d bytes that its header says", s.Size)
		}
		return err
	})
	if errors.Is(err, crypt.ErrNoKey) || errors.Is(err, store.ErrUnavailable) {
		return nil, fmt.Errorf("the segment %s: %w", s.url, err)
	}
	var revisions []Revision
	d := decoder{data: content.Bytes()}
	for number := s.First; number <= s.Last && err == nil; number++ {
		var r Revision
		r, err = d.next(number)
		revisions = append(revisions, r)
	}
	if err == nil && (len(d.data) > 0 || MarkOf(revisions[len(revisions)-1].Records) != s.Mark) {
		err = errors.New("it does not end with the revision that its header says")
	}
	if err != nil {
		return nil, s.damaged(err)
	}
	return revisions, nil
}
