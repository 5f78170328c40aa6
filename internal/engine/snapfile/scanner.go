package snapfile

import (
	"errors"
	"fmt"
)

const (
	// The list of buckets has about ten entries, so it never needs more pages than this.
	maxDirectoryPages = 16
	maxTreeDepth      = 64
)

// Scanner is written a snapshot once, in order, and then tells its revision. etcd does not say which revision it
// streams, and bbolt needs a file to open.
//
// The revision is that of the last record, or of a later compaction. Taking the highest one seen would be wrong:
// free pages are streamed too, and etcd fills them with newer records meanwhile. So the Scanner notes the right edge
// of each page, and at the end follows the tree down from its root. It keeps a few bytes for each branch page, about
// one page in a hundred, and for each leaf that reaches the floor.
type Scanner struct {
	floor int64

	meta    metaPage
	next    pageID
	partial []byte
	// pending captures go by the page that has their next bytes.
	pending map[pageID][]*capture

	// Branches and leaves of the key bucket.
	lastChild    map[pageID]pageID
	lastRevision map[pageID]int64
	// Branches and leaves of the list of buckets.
	children    map[pageID][]pageID
	directories map[pageID]directory
}

// directory is what one leaf of the list of buckets says. A small bucket is stored inline, in that leaf.
type directory struct {
	hasKeys, hasMeta bool
	keyRoot          pageID
	revision         int64
}

// capture gathers bytes that lie in the overflow pages of a leaf.
type capture struct {
	skip int
	data []byte
	done func(data []byte)
}

// NewScanner returns a Scanner for a snapshot that must hold at least the revision floor.
func NewScanner(floor int64) *Scanner {
	return &Scanner{
		floor: floor, pending: map[pageID][]*capture{},
		lastChild: map[pageID]pageID{}, lastRevision: map[pageID]int64{},
		children: map[pageID][]pageID{}, directories: map[pageID]directory{},
	}
}

func (s *Scanner) Write(p []byte) (int, error) {
	written := len(p)
	if s.meta.pageSize == 0 {
		if s.partial = append(s.partial, p...); len(s.partial) < HeadSize {
			return written, nil
		}
		var err error
		if s.meta, err = parseMeta(s.partial); err != nil {
			return 0, err
		}
		p, s.partial = s.partial, nil
	}
	size := s.meta.pageSize
	for len(p) > 0 {
		n := min(len(p), size-len(s.partial))
		if n == size {
			s.scan(p[:n])
		} else if s.partial = append(s.partial, p[:n]...); len(s.partial) == size {
			s.scan(s.partial)
			s.partial = s.partial[:0]
		}
		p = p[n:]
	}
	return written, nil
}

func (s *Scanner) scan(p page) {
	id := s.next
	s.next++
	switch {
	case id == 1:
		s.meta = s.meta.orLater(p)
	case p.id() != id || !p.hasTable() || p.count() == 0:
	case p.flags() == branchFlag:
		s.scanBranch(p)
	case p.flags() == leafFlag:
		s.scanLeaf(p)
	}
	for _, c := range s.pending[id] {
		if !c.feed(p) {
			s.pending[id+1] = append(s.pending[id+1], c)
		}
	}
	delete(s.pending, id)
}

func (s *Scanner) scanBranch(p page) {
	if keySize, child := p.branch(p.count() - 1); isRevisionKeySize(keySize) {
		s.lastChild[p.id()] = child
	} else if p.count() <= maxDirectoryPages {
		for i := range p.count() {
			_, child := p.branch(i)
			s.children[p.id()] = append(s.children[p.id()], child)
		}
	}
}

func (s *Scanner) scanLeaf(p page) {
	id, size, last := p.id(), (p.overflow()+1)*len(p), p.leaf(p.count()-1)
	switch {
	case last.bucket && p.overflow() < maxDirectoryPages:
		s.want(p, 0, size, func(leaf []byte) { s.directories[id] = parseDirectory(leaf) })
	case !last.bucket && isRevisionKeySize(last.keySize) && last.offset+last.keySize <= min(size, maxHeld):
		s.want(p, last.offset, last.keySize, func(key []byte) {
			if revision := ParseRevision(key); revision >= s.floor {
				s.lastRevision[id] = revision
			}
		})
	}
}

// want calls done with size bytes at an offset from the start of the present page, once they have all come by.
func (s *Scanner) want(p page, offset, size int, done func([]byte)) {
	if offset+size <= len(p) {
		done(p[offset : offset+size])
		return
	}
	first := p.id() + pageID(offset/len(p))
	s.pending[first] = append(s.pending[first], &capture{skip: offset % len(p), data: make([]byte, 0, size), done: done})
}

func (c *capture) feed(p page) (finished bool) {
	c.skip, p = 0, p[c.skip:]
	c.data = append(c.data, p[:min(len(p), cap(c.data)-len(c.data))]...)
	if len(c.data) < cap(c.data) {
		return false
	}
	c.done(c.data)
	return true
}

func parseDirectory(leaf page) directory {
	var d directory
	for name, bucket := range leaf.pairs {
		if len(bucket) < bucketHeaderSize {
			continue
		}
		root, inline := pageID(native.Uint64(bucket)), page(bucket[bucketHeaderSize:])
		switch string(name) {
		case KeyBucket:
			d.hasKeys, d.keyRoot = true, root
			for key := range inline.pairs {
				d.revision = max(d.revision, ParseRevision(key))
			}
		case MetaBucket:
			// Its few short entries always fit inline.
			d.hasMeta = root == 0
			for key, value := range inline.pairs {
				if string(key) == ScheduledCompactKey || string(key) == FinishedCompactKey {
					d.revision = max(d.revision, ParseRevision(value))
				}
			}
		}
	}
	return d
}

// Revision is the revision at which etcd would start on the snapshot. One below the floor is an error.
func (s *Scanner) Revision() (int64, error) {
	if s.meta.pageSize == 0 || s.next < s.meta.end {
		return 0, errors.New("it ends before its last page")
	}
	leaves, ok := s.children[s.meta.root]
	if !ok {
		leaves = []pageID{s.meta.root}
	}
	all := directory{revision: 1}
	for _, leaf := range leaves {
		d := s.directories[leaf]
		all = directory{
			hasKeys: all.hasKeys || d.hasKeys, hasMeta: all.hasMeta || d.hasMeta,
			keyRoot: max(all.keyRoot, d.keyRoot), revision: max(all.revision, d.revision),
		}
	}
	if !all.hasKeys || !all.hasMeta {
		return 0, errors.New("it lacks etcd's key and meta buckets")
	}
	edge := all.keyRoot
	for range maxTreeDepth {
		if child, ok := s.lastChild[edge]; ok {
			edge = child
		}
	}
	revision := max(all.revision, s.lastRevision[edge])
	if revision < s.floor {
		return 0, fmt.Errorf("it does not reach revision %d, which etcd had already acknowledged", s.floor)
	}
	return revision, nil
}
