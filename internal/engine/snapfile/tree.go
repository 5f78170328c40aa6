package snapfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/encoding/protowire"
)

const (
	walkers = 4
	// maxHeld bounds the pages on one path from the root, which a walker has in memory together. bbolt splits a leaf unless it has
	// four values or fewer, and etcd advises against values over 10 MiB.
	maxHeld = 256 << 20
)

// Tree is a database that has passed CheckTree. It keeps one bit for each page.
type Tree struct {
	file    io.ReaderAt
	meta    metaPage
	used    []atomic.Uint64
	walkers errgroup.Group
}

// CheckTree walks a whole database, and reports a page that is out of place, a key that is out of order, or a record
// that etcd could not read. bbolt must not be given a file that fails: it follows a loop of pages until memory runs
// out, and makes its own checks in a goroutine whose crash no caller can catch.
//
// The file is read and not mapped, so that the process does not grow with it.
func CheckTree(file io.ReaderAt, size int64) (*Tree, error) {
	head, err := readHead(file, 0)
	if err != nil {
		return nil, err
	}
	meta, err := parseMeta(head)
	if err != nil {
		return nil, err
	}
	if head, err = readHead(file, int64(meta.pageSize)); err != nil {
		return nil, err
	}
	if meta = meta.orLater(head); meta.end > pageID(size/int64(meta.pageSize)) {
		return nil, errors.New("it ends before its last page")
	}
	t := &Tree{file: file, meta: meta, used: make([]atomic.Uint64, meta.end/64+1)}
	t.walkers.SetLimit(walkers)
	t.walkers.Go(func() error { return t.visit(meta.root, place{}, new([]byte)) })
	if err := t.walkers.Wait(); err != nil || meta.freelist == noFreelist {
		return t, err
	}
	return t, t.checkFreelist()
}

// readHead is short where the file is.
func readHead(file io.ReaderAt, offset int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(file, offset, HeadSize))
}

// place is where a page stands in the tree.
type place struct {
	// Its keys must lie from low up to high, which is left out. Nil is no bound.
	low, high []byte
	// depth counts the pages above it, and held their bytes.
	depth, held int
	// nested says that it is below the list of buckets, and records that it is in etcd's key bucket.
	nested, records bool
}

// take marks a page as used, and reports whether it was not.
func (t *Tree) take(id pageID) bool {
	bit := uint64(1) << (id % 64)
	return t.used[id/64].Or(bit)&bit == 0
}

// claim reads a page and those that it overflows into, unless any has been claimed before.
func (t *Tree) claim(id pageID, room int, buffer *[]byte) (page, error) {
	if id < 2 || id >= t.meta.end {
		return nil, fmt.Errorf("it refers to page %d, which cannot be one of its tree", id)
	}
	size := t.meta.pageSize
	offset, p := int64(id)*int64(size), page(slices.Grow((*buffer)[:0], size)[:size])
	if err := t.read(p, offset); err != nil {
		return nil, err
	}
	last, rest := id+pageID(p.overflow()), p.overflow()*size
	if p.id() != id || last >= t.meta.end {
		return nil, fmt.Errorf("the header of page %d is wrong", id)
	}
	if size+rest > room {
		return nil, fmt.Errorf("page %d and those above it are larger than the limit of %d MiB", id, maxHeld>>20)
	}
	for i := id; i <= last; i++ {
		if !t.take(i) {
			return nil, fmt.Errorf("page %d is used twice", i)
		}
	}
	p = slices.Grow(p, rest)[:size+rest]
	*buffer = p
	return p, t.read(p[size:], offset+int64(size))
}

func (t *Tree) read(p []byte, offset int64) error {
	_, err := io.ReadFull(io.NewSectionReader(t.file, offset, int64(len(p))), p)
	return err
}

// visit may leave a branch to another walker. A branch is copied, since its keys bound its children, and the buffer is
// let go, since an earlier leaf may have made it large.
func (t *Tree) visit(id pageID, at place, buffer *[]byte) error {
	if at.depth > maxTreeDepth {
		return fmt.Errorf("page %d lies deeper than any in a tree can", id)
	}
	p, err := t.claim(id, maxHeld-at.held, buffer)
	if err != nil {
		return err
	}
	if p.flags() != branchFlag {
		at.held += cap(p)
		return t.check(p, id, at)
	}
	p, *buffer, at.held = slices.Clone(p), nil, at.held+len(p)
	if t.walkers.TryGo(func() error { return t.check(p, id, at) }) {
		return nil
	}
	return t.check(p, id, at)
}

// check takes a page of the file, or a small bucket that lies within the page id.
func (t *Tree) check(p page, id pageID, at place) error {
	if !p.hasTable() || p.flags() != leafFlag && p.flags() != branchFlag {
		return fmt.Errorf("page %d is neither a branch nor a leaf", id)
	}
	// Only a whole bucket can be empty. A cursor that goes backwards stops at an empty leaf, or never does.
	if p.count() == 0 && (p.flags() == branchFlag || at.low != nil) {
		return fmt.Errorf("page %d is empty", id)
	}
	var previous, buffer []byte
	end := pageHeaderSize + p.count()*elementSize
	for i := range p.count() {
		key, e := p.key(i), p.element(i)
		if len(key) == 0 || bytes.Compare(key, previous) <= 0 || bytes.Compare(key, at.low) < 0 || at.high != nil && bytes.Compare(key, at.high) >= 0 {
			return fmt.Errorf("the keys of page %d are out of order", id)
		}
		// With shared bytes, a small file could stand for any amount of data.
		if e.offset < end {
			return fmt.Errorf("the records of page %d overlap", id)
		}
		previous, end = key, e.offset+e.keySize+e.valueSize
		below := at
		if below.low, below.depth = key, at.depth+1; i+1 < p.count() {
			below.high = p.key(i + 1)
		}
		if err := t.descend(p, i, id, below, &buffer); err != nil {
			return err
		}
	}
	return nil
}

// descend checks whatever element i of a page leads to. The element's key is at.low, and the next is at.high.
func (t *Tree) descend(p page, i int, id pageID, at place, buffer *[]byte) error {
	if p.flags() == branchFlag {
		_, child := p.branch(i)
		return t.visit(child, at, buffer)
	}
	e := p.leaf(i)
	start := e.offset + e.keySize
	if start+e.valueSize > len(p) || e.bucket && (e.valueSize < bucketHeaderSize || at.depth > maxTreeDepth) {
		return fmt.Errorf("a value of page %d does not fit in it", id)
	}
	value := p[start : start+e.valueSize]
	switch {
	case at.records && (e.bucket || !isRecord(at.low, value, at.high)):
		return fmt.Errorf("a record of page %d cannot be decoded, or has the place of the next", id)
	case !e.bucket && !at.nested:
		return fmt.Errorf("the list of buckets has an entry that is none, in page %d", id)
	case !e.bucket:
		return nil
	}
	at = place{depth: at.depth, held: at.held, nested: true, records: !at.nested && string(at.low) == KeyBucket}
	if root := pageID(native.Uint64(value)); root != 0 {
		return t.visit(root, at, buffer)
	}
	inline := value[bucketHeaderSize:]
	if !inline.hasTable() || inline.flags() != leafFlag {
		return fmt.Errorf("a bucket within page %d is not a leaf", id)
	}
	return t.check(inline, id, at)
}

// isRecord checks a record's key, and its message's framing without the copies that decoding makes. etcd crashes on a
// negative place in the transaction, and on a tombstone that has the place of a put.
func isRecord(key, message, nextKey []byte) bool {
	if ParseRevision(key) < 1 || key[9] >= 0x80 || bytes.HasPrefix(nextKey, key[:revisionKeySize]) {
		return false
	}
	for len(message) > 0 {
		_, _, n := protowire.ConsumeField(message)
		if n < 0 {
			return false
		}
		message = message[n:]
	}
	return true
}
