package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
)

const (
	rangeSize     = 4 << 20
	rangesAhead   = 6
	rangeAttempts = 3
)

// Download reads an object of a known size from start to end, fetching a few ranges ahead in parallel. It begins at
// once, and must be closed.
func Download(ctx context.Context, s Store, name string, size int64) io.ReadCloser {
	ctx, cancel := context.WithCancel(ctx)
	d := &download{ctx: ctx, cancel: cancel, store: s, name: name, size: size}
	d.request()
	return d
}

type download struct {
	ctx    context.Context
	cancel context.CancelFunc
	store  Store
	name   string
	size   int64

	workers   sync.WaitGroup
	requested int64
	queue     []*fetch
	// buffer backs unread, and is reused once unread is empty.
	buffer, unread []byte
	err            error
}

type fetch struct {
	data []byte
	done chan error
}

func (d *download) Read(p []byte) (int, error) {
	if len(d.unread) == 0 && d.err == nil {
		d.err = d.advance()
	}
	if d.err != nil {
		return 0, d.err
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

func (d *download) request() {
	for len(d.queue) < rangesAhead && d.requested < d.size {
		offset, length := d.requested, min(rangeSize, d.size-d.requested)
		if d.buffer == nil {
			d.buffer = make([]byte, length)
		}
		f := &fetch{data: d.buffer[:length], done: make(chan error, 1)}
		d.buffer, d.requested, d.queue = nil, offset+length, append(d.queue, f)
		d.workers.Go(func() { f.done <- d.fill(f.data, offset) })
	}
}

func (d *download) advance() error {
	if d.request(); len(d.queue) == 0 {
		return io.EOF
	}
	next := d.queue[0]
	d.queue, d.buffer, d.unread = d.queue[1:], next.data, next.data
	return <-next.done
}

// fill asks again when a response breaks off. The cloud SDKs retry requests, but not the reading of a body.
func (d *download) fill(data []byte, offset int64) error {
	var err error
	for range rangeAttempts {
		var body io.ReadCloser
		if body, err = d.store.Get(d.ctx, d.name, offset, int64(len(data))); err != nil {
			return err
		}
		_, err = io.ReadFull(body, data)
		_ = body.Close()
		if err == nil || d.ctx.Err() != nil {
			return context.Cause(d.ctx)
		}
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("%w: reading %s from byte %d: %w", ErrUnavailable, d.store.URL(d.name), offset, err)
}

func (d *download) Close() error {
	d.cancel()
	d.workers.Wait()
	return nil
}
