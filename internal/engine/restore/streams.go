package restore

import (
	"context"
	"fmt"
	"io"
	"sync"
)

// input is the stored bytes. It reports progress, stops when ctx ends, and remembers a failure to read.
type input struct {
	ctx         context.Context
	r           io.Reader
	done, total int64
	progress    func(done, total int64)

	// A decompressor may read from a goroutine of its own.
	mu  sync.Mutex
	err error
}

func (in *input) Read(p []byte) (n int, err error) {
	if err = context.Cause(in.ctx); err == nil {
		n, err = in.r.Read(p)
	}
	if in.done += int64(n); in.progress != nil {
		in.progress(in.done, in.total)
	}
	if err != nil && err != io.EOF { //nolint:errorlint // A failed request can wrap io.EOF, and that is not the end of the data.
		in.mu.Lock()
		defer in.mu.Unlock()
		in.err = err
	}
	return n, err
}

func (in *input) failure() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.err
}

// output remembers a failure to write.
type output struct {
	w   io.Writer
	err error
}

func (out *output) Write(p []byte) (n int, err error) {
	n, out.err = out.w.Write(p)
	return n, out.err
}

// bounded refuses to pass on more than limit bytes.
type bounded struct {
	w              io.Writer
	written, limit int64
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.written += int64(len(p)); b.written > b.limit {
		return 0, fmt.Errorf("it unpacks to more than the %d bytes that it may have", b.limit)
	}
	return b.w.Write(p)
}
