package durable

import (
	"cmp"
	"os"
	"sync"
	"sync/atomic"
)

const (
	blockSize = 1 << 20
	blocks    = 4
	syncEvery = 8 << 20
)

// Writer writes a large file, and syncs it as it goes, in the background. So the caller, the kernel and the disk
// all work at once, and little is left for the last sync.
type Writer struct {
	file *os.File

	filling    []byte
	allocated  int
	full, free chan []byte
	background sync.WaitGroup
	failure    atomic.Pointer[error]
}

// NewWriter takes over f. The Writer must be closed.
func NewWriter(f *os.File) *Writer {
	w := &Writer{file: f, full: make(chan []byte, blocks), free: make(chan []byte, blocks)}
	due := make(chan struct{}, 1)
	w.background.Go(func() { w.writeBlocks(due) })
	w.background.Go(func() {
		for range due {
			w.fail(f.Sync())
		}
	})
	return w
}

func (w *Writer) writeBlocks(syncDue chan<- struct{}) {
	defer close(syncDue)
	unsynced := 0
	for block := range w.full {
		_, err := w.file.Write(block)
		w.fail(err)
		w.free <- block[:0]
		if unsynced += len(block); unsynced >= syncEvery {
			w.fail(CheckRoom(w.file.Name()))
			select {
			case syncDue <- struct{}{}:
				unsynced = 0
			default:
			}
		}
	}
}

// fail keeps the first error: the kernel reports a lost write to one sync only.
func (w *Writer) fail(err error) {
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
}

func (w *Writer) err() error {
	if err := w.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (w *Writer) Write(p []byte) (int, error) {
	if err := w.err(); err != nil {
		return 0, err
	}
	for rest := p; len(rest) > 0; {
		n := min(len(rest), blockSize-len(w.filling))
		w.filling, rest = append(w.filling, rest[:n]...), rest[n:]
		if len(w.filling) < blockSize {
			break
		}
		w.full <- w.filling
		if w.allocated++; w.allocated < blocks {
			w.filling = make([]byte, 0, blockSize)
		} else {
			w.filling = <-w.free
		}
	}
	return len(p), nil
}

// Close returns nil only if everything written is on the disk.
func (w *Writer) Close() error {
	w.full <- w.filling
	close(w.full)
	w.background.Wait()
	return cmp.Or(w.err(), w.file.Sync(), w.file.Close())
}
