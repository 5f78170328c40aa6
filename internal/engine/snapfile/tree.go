package snapfile

import (
	"bytes"
	"errors"
	"fmt"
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
	return t.visit(meta.root, keyRange{}, 0)
}

type tree struct {
	db       []byte
	pageSize int
	used     []bool
}

// keyRange is where a page's keys must lie: from low up to high, which is left out. Nil is no bound.
type keyRange struct{ low, high []byte }

func (t tree) visit(id pageID, bounds keyRange, depth int) error {
	if id < 2 || id >= pageID(len(t.used)) || depth > maxTreeDepth {
		return fmt.Errorf("it refers to page %d, which cannot be one of its tree", id)
	}
	p := page(t.db[int(id)*t.pageSize:])
	last := id + pageID(p.overflow())
	if p.id() != id || last >= pageID(len(t.used)) {
		return fmt.Errorf("the header of page %d is wrong", id)
	}
	for i := id; i <= last; i++ {
		if t.used[i] {
			return fmt.Errorf("page %d is used twice", i)
		}
		t.used[i] = true
	}
	return t.check(p[:(p.overflow()+1)*t.pageSize], id, bounds, depth)
}

// check takes a page of the file, or a small bucket that lies within the page id.
func (t tree) check(p page, id pageID, bounds keyRange, depth int) error {
	if !p.hasTable() || p.flags() != leafFlag && (p.flags() != branchFlag || p.count() == 0) {
		return fmt.Errorf("page %d is neither a branch nor a leaf", id)
	}
	var previous []byte
	for i := range p.count() {
		key := p.key(i)
		if len(key) == 0 || bytes.Compare(key, previous) <= 0 || bytes.Compare(key, bounds.low) < 0 || bounds.high != nil && bytes.Compare(key, bounds.high) >= 0 {
			return fmt.Errorf("the keys of page %d are out of order", id)
		}
		previous = key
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
