package durable

import (
	"fmt"
	"io"
	"syscall"
)

// reserve is what a long write leaves to others, such as an etcd on the same disk. It is the size of a file of its WAL.
const reserve = 64 << 20

// Free is how many more bytes the file system of a path takes.
func Free(path string) (uint64, error) {
	var fs syscall.Statfs_t
	err := syscall.Statfs(path, &fs)
	return fs.Bavail * uint64(fs.Bsize), err
}

// CheckRoom fails once a file that is being written has nearly filled its disk. One that cannot tell its room passes.
func CheckRoom(path string) error {
	if free, err := Free(path); err == nil && free > 0 && free < reserve {
		return fmt.Errorf("%s would leave less than %d MiB free: %w", path, reserve>>20, syscall.ENOSPC)
	}
	return nil
}

// Sparing writes to a file in Dir, in large pieces, for as long as CheckRoom passes.
type Sparing struct {
	To  io.Writer
	Dir string
}

func (s Sparing) Write(p []byte) (int, error) {
	if err := CheckRoom(s.Dir); err != nil {
		return 0, err
	}
	return s.To.Write(p)
}
