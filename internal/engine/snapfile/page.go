package snapfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
)

// bbolt's layout on disk. It writes its structures in the byte order of the machine.
const (
	pageHeaderSize   = 16
	elementSize      = 16
	bucketHeaderSize = 16
	idSize           = 8
	metaSize         = 64

	branchFlag     = 0x01
	leafFlag       = 0x02
	freelistFlag   = 0x10
	bucketLeafFlag = 0x01

	boltMagic   = 0xED0CDAED
	boltVersion = 2
	// noFreelist stands where etcd has bbolt work the free pages out at each start.
	noFreelist  = ^pageID(0)
	minPageSize = 1 << 10
	maxPageSize = 1 << 20

	// HeadSize is how much of a file CheckHead needs.
	HeadSize = pageHeaderSize + metaSize
)

var native = binary.NativeEndian

type pageID uint64

// metaPage is the start of a database as of one transaction.
type metaPage struct {
	pageSize            int
	root, freelist, end pageID
	transaction         uint64
	// place is the page that it is on, 0 or 1.
	place pageID
	bytes [metaSize]byte
}

// CheckHead tells from a file's first bytes whether it can be a snapshot at all.
func CheckHead(head []byte) error {
	_, err := parseMeta(head)
	return err
}

func parseMeta(p []byte) (metaPage, error) {
	if len(p) == 0 {
		return metaPage{}, errors.New("it is empty")
	}
	if len(p) < HeadSize || native.Uint32(p[pageHeaderSize:]) != boltMagic || native.Uint32(p[pageHeaderSize+4:]) != boltVersion {
		if p[0] == '<' {
			return metaPage{}, errors.New("it is an XML or HTML page, such as a server's error message, and not an etcd snapshot")
		}
		return metaPage{}, errors.New("it does not start like an etcd snapshot")
	}
	m := p[pageHeaderSize:HeadSize]
	if metaSum(m) != native.Uint64(m[56:]) {
		return metaPage{}, errors.New("its header does not match the header's checksum")
	}
	meta := metaPage{
		pageSize: int(native.Uint32(m[8:])), root: pageID(native.Uint64(m[16:])), end: pageID(native.Uint64(m[40:])),
		freelist: pageID(native.Uint64(m[32:])), transaction: native.Uint64(m[48:]), bytes: [metaSize]byte(m),
	}
	if meta.pageSize < minPageSize || meta.pageSize > maxPageSize {
		return metaPage{}, fmt.Errorf("its page size, %d, is not one that etcd uses", meta.pageSize)
	}
	return meta, nil
}

// pointingTo is the header's bytes with another list of free pages, and another end.
func (m metaPage) pointingTo(freelist, end pageID) []byte {
	b := m.bytes[:]
	native.PutUint64(b[32:], uint64(freelist))
	native.PutUint64(b[40:], uint64(end))
	native.PutUint64(b[56:], metaSum(b))
	return b
}

func metaSum(m []byte) uint64 {
	sum := fnv.New64a()
	sum.Write(m[:56])
	return sum.Sum64()
}

// orLater chooses between a database's two headers, of which the later transaction counts.
func (m metaPage) orLater(second []byte) metaPage {
	if other, err := parseMeta(second); err == nil && other.transaction > m.transaction && other.pageSize == m.pageSize {
		other.place = 1
		return other
	}
	return m
}

// page is bytes that may be a branch or a leaf. Free pages hold anything, so nothing in one is trusted.
type page []byte

func (p page) id() pageID    { return pageID(native.Uint64(p)) }
func (p page) flags() uint16 { return native.Uint16(p[8:]) }
func (p page) count() int    { return int(native.Uint16(p[10:])) }
func (p page) overflow() int { return int(native.Uint32(p[12:])) }

// hasTable reports whether the header and all the elements lie within the bytes.
func (p page) hasTable() bool {
	return len(p) >= pageHeaderSize && pageHeaderSize+p.count()*elementSize <= len(p)
}

func (p page) branch(i int) (keySize int, child pageID) {
	e := p[pageHeaderSize+i*elementSize:]
	return int(native.Uint32(e[4:])), pageID(native.Uint64(e[8:]))
}

// key is that of a branch's or a leaf's element, or nil if it runs past the bytes.
func (p page) key(i int) []byte {
	e := p.element(i)
	if e.offset+e.keySize > len(p) {
		return nil
	}
	return p[e.offset : e.offset+e.keySize]
}

// element is that of a branch or a leaf.
func (p page) element(i int) leafElement {
	if at := pageHeaderSize + i*elementSize; p.flags() == branchFlag {
		return leafElement{offset: at + int(native.Uint32(p[at:])), keySize: int(native.Uint32(p[at+4:]))}
	}
	return p.leaf(i)
}

// leafElement locates a key, and the value that follows it, from the start of the page.
type leafElement struct {
	bucket                     bool
	offset, keySize, valueSize int
}

func (p page) leaf(i int) leafElement {
	at := pageHeaderSize + i*elementSize
	e := p[at:]
	return leafElement{
		bucket: native.Uint32(e)&bucketLeafFlag != 0, offset: at + int(native.Uint32(e[4:])),
		keySize: int(native.Uint32(e[8:])), valueSize: int(native.Uint32(e[12:])),
	}
}

// pairs yields a leaf's keys and values, up to the first that runs past the bytes.
func (p page) pairs(yield func(key, value []byte) bool) {
	if !p.hasTable() {
		return
	}
	for i := range p.count() {
		e := p.leaf(i)
		end := e.offset + e.keySize + e.valueSize
		if end > len(p) || !yield(p[e.offset:e.offset+e.keySize], p[e.offset+e.keySize:end]) {
			return
		}
	}
}
