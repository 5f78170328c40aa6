// Package snapfile reads etcd's snapshot file as it streams by: a bbolt database, then the SHA-256 of that database.
package snapfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
)

const (
	// TrailerSize is the length of the checksum that ends a snapshot.
	TrailerSize = sha256.Size
	// MaxSize is the largest snapshot that is backed up or restored. etcd advises against a database over 8 GiB.
	MaxSize = 48 << 30

	// A database is a whole number of pages, and a page is a whole number of these.
	sectorSize = 512
)

// ErrNoTrailer marks a file whose length leaves no room for a checksum after its last page.
var ErrNoTrailer = errors.New("it does not end in etcd's checksum")

// Checker is written a whole snapshot, and then tells whether its checksum holds.
type Checker struct {
	hash hash.Hash
	size int64
	// tail is the last TrailerSize bytes, which are hashed only once more bytes show that they are not the trailer.
	tail []byte
}

// NewChecker returns a Checker at the start of a snapshot.
func NewChecker() *Checker {
	return &Checker{hash: sha256.New()}
}

func (c *Checker) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	body := max(0, len(c.tail)+len(p)-TrailerSize)
	fromTail := min(body, len(c.tail))
	c.hash.Write(c.tail[:fromTail])
	c.hash.Write(p[:body-fromTail])
	c.tail = append(c.tail[:copy(c.tail, c.tail[fromTail:])], p[body-fromTail:]...)
	return len(p), nil
}

// Size is the number of bytes written.
func (c *Checker) Size() int64 { return c.size }

// HasTrailer reports whether the length is that of a database followed by a checksum.
func (c *Checker) HasTrailer() bool { return c.size%sectorSize == TrailerSize }

// Sum identifies the content, whether or not it passes.
func (c *Checker) Sum() []byte { return c.hash.Sum(nil) }

// Check reports whether the bytes written are a snapshot with the right checksum.
func (c *Checker) Check() error {
	if !c.HasTrailer() {
		return fmt.Errorf("%w, so it was cut short at %d bytes or never had one", ErrNoTrailer, c.size)
	}
	if !bytes.Equal(c.Sum(), c.tail) {
		return errors.New("its content does not match etcd's SHA-256 checksum at its end")
	}
	return nil
}
