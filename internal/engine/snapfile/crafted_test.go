package snapfile_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"runtime"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

const (
	craftedPageSize = 1024
	branch, leaf    = 1, 2
)

// crafted is a database of a shape that bbolt never writes. Page 2 lists its one bucket, whose root is page 3.
type crafted []byte

// element has a key of one byte. In a leaf, a child makes it a bucket.
type element struct {
	key   byte
	child int
}

func craft(pages int) crafted {
	order, file := binary.NativeEndian, make(crafted, pages*craftedPageSize)
	meta, sum := file[16:], fnv.New64a()
	for i, field := range []uint32{0xED0CDAED, 2, craftedPageSize} {
		order.PutUint32(meta[4*i:], field)
	}
	for i, field := range []uint64{2, 0, ^uint64(0), uint64(pages)} { // The root, its sequence, no list of free pages, the end.
		order.PutUint64(meta[16+8*i:], field)
	}
	sum.Write(meta[:56])
	order.PutUint64(meta[56:], sum.Sum64())
	file.put(2, leaf, 0, element{'b', 3})
	return file
}

// put returns the page's table of elements.
func (c crafted) put(id int, kind uint16, overflow int, elements ...element) []byte {
	order, page := binary.NativeEndian, c[id*craftedPageSize:]
	order.PutUint64(page, uint64(id))
	order.PutUint16(page[8:], kind)
	order.PutUint16(page[10:], uint16(len(elements)))
	order.PutUint32(page[12:], uint32(overflow))
	for i, e := range elements {
		entry, offset := page[16+16*i:], uint32(100+32*i)
		entry[offset] = e.key
		if kind == branch {
			order.PutUint32(entry, offset)
			order.PutUint32(entry[4:], 1)
			order.PutUint64(entry[8:], uint64(e.child))
			continue
		}
		for j, field := range []uint32{uint32(min(e.child, 1)), offset, 1, 16} {
			order.PutUint32(entry[4*j:], field)
		}
		order.PutUint64(entry[offset+1:], uint64(e.child))
	}
	return page[16:]
}

// watched calls before with the page at which each read starts.
type watched struct {
	file   crafted
	before func(id int)
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	w.before(int(offset / craftedPageSize))
	return bytes.NewReader(w.file).ReadAt(p, offset)
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestCheckTreeRefusesAPagePastTheLimit(t *testing.T) {
	const overflow = 256 << 20 / craftedPageSize
	file := craft(4 + overflow)
	file.put(3, leaf, overflow, element{key: 'k'})
	if _, err := checkTree(file); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}

// Each branch leads to a large leaf, the next branch and a small leaf. No small leaf can be read before the bottom has
// been, so the walk is at every level at once.
func TestCheckTreeKeepsNoLeafThatItHasPassed(t *testing.T) {
	const levels, large = 40, 1 << 20
	const stride = 2 + large/craftedPageSize
	const bottom = 3 + levels*stride
	file := craft(bottom + 1)
	for level := range levels {
		id, low, high := 3+level*stride, byte(level), byte(255-level)
		file.put(id, branch, 0, element{low, id + 2}, element{low + 1, id + stride}, element{high, id + 1})
		file.put(id+1, leaf, 0, element{key: high})
		file.put(id+2, leaf, large/craftedPageSize-1, element{key: low})
	}
	file.put(bottom, leaf, 0, element{key: levels})

	held, reached := -liveBytes(), make(chan struct{})
	_, err := snapfile.CheckTree(watched{file, func(id int) {
		if id == bottom {
			held += liveBytes()
			close(reached)
		} else if id%stride == 4 {
			<-reached
		}
	}}, int64(len(file)))
	if check(t, err); held > 8*large {
		t.Errorf("it held %d MiB at the bottom", held>>20)
	}
}

// Every page says that its last key lies in the file's last page. The rate must not fall as the file grows.
func BenchmarkScannerOnOverlappingLeaves(b *testing.B) {
	for _, pages := range []int{8 << 10, 64 << 10} {
		file := craft(pages)
		for id := 3; id < pages; id++ {
			overflow := pages - 1 - id
			entry := file.put(id, leaf, overflow, element{})
			binary.NativeEndian.PutUint32(entry[4:], uint32(overflow*craftedPageSize))
			binary.NativeEndian.PutUint32(entry[8:], uint32(len(snapfile.RevisionKey(1))))
		}
		b.Run(fmt.Sprint(pages, " pages"), func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				if _, err := snapfile.NewScanner(0).Write(file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
