package durable

import (
	"errors"
	"os"
)

const syncEvery = 16 << 20

// Writer writes a large file and syncs it in the background as it goes, so that the disk works while the data is
// still being produced and little is left for the last sync.
type Writer struct {
	file     *os.File
	unsynced int
	wake     chan struct{}
	done     chan error
}

// NewWriter takes over f. The Writer must be closed.
func NewWriter(f *os.File) *Writer {
	w := &Writer{file: f, wake: make(chan struct{}, 1), done: make(chan error, 1)}
	go func() {
		var err error
		for range w.wake {
			// The kernel reports a lost write to one sync only, so the first error is kept.
			if err == nil {
				err = f.Sync()
			}
		}
		w.done <- err
	}()
	return w
}

func (w *Writer) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if w.unsynced += n; w.unsynced >= syncEvery {
		select {
		case w.wake <- struct{}{}:
			w.unsynced = 0
		default:
		}
	}
	return n, err
}

// Close returns nil only if everything written is on the disk.
func (w *Writer) Close() error {
	close(w.wake)
	return errors.Join(<-w.done, w.file.Sync(), w.file.Close())
}
