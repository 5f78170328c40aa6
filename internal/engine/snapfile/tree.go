package snapfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// CheckTree walks a whole database, and reports the first page that is out of place or key that is out of order.
// bbolt must not be given a file that fails: it follows a loop of pages until memory runs out, and makes its own
// checks in a goroutine whose crash no caller can catch.
func CheckTree(db []byte) error {
	meta, err := parseMeta(db)
	if err != nil {
		return err
	}
	meta = meta.orLater(db[min(meta.pageSize, len(db)):])
	if meta.end > pageID(len(db)/meta.pageSize) {
		return errors.New("it ends before its last page")
	}
	t := tree{db: db, pageSize: meta.pageSize, used: make([]bool, meta.end)}
	if err := t.visit(meta.root, keyRange{}, 0); err != nil || meta.freelist == noFreelist {
		return err
	}
	return t.checkFreelist(meta.freelist)
}

type tree struct {
	db       []byte
	pageSize int
	used     []bool
}

// keyRange is where a page's keys must lie: from low up to high, which is left out. Nil is no bound.
type keyRange struct{ low, high []byte }

// claim returns a page with those that it overflows into, unless any has been claimed before.
func (t tree) claim(id pageID) (page, error) {
	if id < 2 || id >= pageID(len(t.used)) {
		return nil, fmt.Errorf("it refers to page %d, which cannot be one of its tree", id)
	}
	p := page(t.db[int(id)*t.pageSize:])
	last := id + pageID(p.overflow())
	if p.id() != id || last >= pageID(len(t.used)) {
		return nil, fmt.Errorf("the header of page %d is wrong", id)
	}
	for i := id; i <= last; i++ {
		if t.used[i] {
			return nil, fmt.Errorf("page %d is used twice", i)
		}
		t.used[i] = true
	}
	return p[:(p.overflow()+1)*t.pageSize], nil
}

func (t tree) visit(id pageID, bounds keyRange, depth int) error {
	if depth > maxTreeDepth {
		return fmt.Errorf("page %d lies deeper than any in a tree can", id)
	}
	p, err := t.claim(id)
	if err != nil {
		return err
	}
	return t.check(p, id, bounds, depth)
}

// checkFreelist comes after the tree. bbolt allocates for as many pages as the list claims, and writes over them.
func (t tree) checkFreelist(id pageID) error {
	p, err := t.claim(id)
	if err != nil {
		return err
	}
	const idSize = 8
	count, ids := uint64(p.count()), p[pageHeaderSize:]
	if count == math.MaxUint16 {
		count, ids = native.Uint64(ids), ids[idSize:]
	}
	if p.flags() != freelistFlag || count > uint64(len(ids)/idSize) {
		return fmt.Errorf("page %d is not its list of free pages", id)
	}
	for i := range count {
		free := native.Uint64(ids[i*idSize:])
		if free < 2 || free >= uint64(len(t.used)) || t.used[free] {
			return fmt.Errorf("page %d is listed as free, and is not", free)
		}
		t.used[free] = true
	}
	return nil
}

// check takes a page of the file, or a small bucket that lies within the page id.
func (t tree) check(p page, id pageID, bounds keyRange, depth int) error {
	if !p.hasTable() || p.flags() != leafFlag && (p.flags() != branchFlag || p.count() == 0) {
		return fmt.Errorf("page %d is neither a branch nor a leaf", id)
	}
	var previous []byte
	end := pageHeaderSize + p.count()*elementSize
	for i := range p.count() {
		key, e := p.key(i), p.element(i)
		if len(key) == 0 || bytes.Compare(key, previous) <= 0 || bytes.Compare(key, bounds.low) < 0 || bounds.high != nil && bytes.Compare(key, bounds.high) >= 0 {
			return fmt.Errorf("the keys of page %d are out of order", id)
		}
		// With shared bytes, a small file could stand for any amount of data.
		if e.offset < end {
			return fmt.Errorf("the records of page %d overlap", id)
		}
		previous, end = key, e.offset+e.keySize+e.valueSize
		if err := t.descend(p, i, id, bounds, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// descend checks whatever element i of a page leads to.
func (t tree) descend(p page, i int, id pageID, bounds keyRange, depth int) error {
	if p.flags() == branchFlag {
		if bounds.low = p.key(i); i+1 < p.count() {
			bounds.high = p.key(i + 1)
		}
		_, child := p.branch(i)
		return t.visit(child, bounds, depth)
	}
	e := p.leaf(i)
	start := e.offset + e.keySize
	switch {
	case start+e.valueSize > len(p) || e.bucket && (e.valueSize < bucketHeaderSize || depth > maxTreeDepth):
		return fmt.Errorf("a value of page %d does not fit in it", id)
	case !e.bucket:
		return nil
	}
	if root := pageID(native.Uint64(p[start:])); root != 0 {
		return t.visit(root, keyRange{}, depth)
	}
	return t.check(p[start+bucketHeaderSize:start+e.valueSize], id, keyRange{}, depth)
}
