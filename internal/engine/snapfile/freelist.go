package snapfile

import (
	"fmt"
	"io"
	"math"
)

// longList stands in a page's count where the true one comes first in the list.
const longList = math.MaxUint16

// checkFreelist comes after the tree. bbolt allocates for as many pages as the list claims, and writes over them.
func (t *Tree) checkFreelist() error {
	p, err := t.claim(t.meta.freelist, maxHeld, new([]byte))
	if err != nil {
		return err
	}
	count, ids := uint64(p.count()), p[pageHeaderSize:]
	if count == longList {
		count, ids = native.Uint64(ids), ids[idSize:]
	}
	if p.flags() != freelistFlag || count > uint64(len(ids)/idSize) {
		return fmt.Errorf("page %d is not its list of free pages", t.meta.freelist)
	}
	for i := range count {
		if free := pageID(native.Uint64(ids[i*idSize:])); free < 2 || free >= t.meta.end || !t.take(free) {
			return fmt.Errorf("page %d is listed as free, and is not", free)
		}
	}
	return nil
}

// ListFreePages gives the checked file a list of its free pages, unless it has one. Without it, bbolt maps and walks the
// whole tree again before its first write. The list is cut short to bound bbolt's memory, which costs only the reuse of
// the rest: bbolt drops the list at its first commit with NoFreelistSync, and etcd works out a whole one as it starts.
func (t *Tree) ListFreePages(file io.WriterAt) error {
	if t.meta.freelist != noFreelist {
		return nil
	}
	list, count, size := make([]byte, pageHeaderSize), 0, t.meta.pageSize
	for id := pageID(2); id < t.meta.end && count < longList-1; id++ {
		if t.take(id) {
			list, count = native.AppendUint64(list, uint64(id)), count+1
		}
	}
	pages := (len(list) + size - 1) / size
	native.PutUint64(list, uint64(t.meta.end))
	native.PutUint16(list[8:], freelistFlag)
	native.PutUint16(list[10:], uint16(count))
	native.PutUint32(list[12:], uint32(pages-1))
	if _, err := file.WriteAt(append(list, make([]byte, pages*size-len(list))...), int64(t.meta.end)*int64(size)); err != nil {
		return err
	}
	_, err := file.WriteAt(t.meta.pointingTo(t.meta.end, t.meta.end+pageID(pages)), int64(t.meta.place)*int64(size)+pageHeaderSize)
	return err
}
