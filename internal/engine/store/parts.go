package store

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
)

const (
	// PartSize is the least that S3 takes for a part.
	PartSize = 5 << 20
	// MaxParts is the most that S3 takes.
	MaxParts = 10000
	// partBuffers is how many parts are in memory: one being filled, and the rest being sent.
	partBuffers = 4
	// smallSize lets a manifest be written without a buffer of a part's size.
	smallSize = 64 << 10
)

// Parts cuts a stream up for a store that takes a large object in pieces. The cloud SDKs' own uploaders will not do:
// AWS's cannot send Content-MD5 with each part, and Azure's commits a stream whose error wraps io.EOF.
type Parts struct {
	body io.Reader
	next []byte
	last bool
}

// NewParts reads the first part.
func NewParts(body io.Reader) (*Parts, error) {
	p := &Parts{body: body}
	err := p.fill(make([]byte, 0, smallSize))
	if err == nil && !p.last {
		err = p.fill(append(make([]byte, 0, PartSize), p.next...))
	}
	return p, err
}

// Whole returns the stream if it ended within its first part.
func (p *Parts) Whole() ([]byte, bool) {
	return p.next, p.last
}

// Send calls send for each part, numbered from 1, several at a time. It returns how many there were, once every call
// has returned. send must not keep data.
func (p *Parts) Send(ctx context.Context, send func(ctx context.Context, number int, data []byte) error) (int, error) {
	senders, ctx := errgroup.WithContext(ctx)
	free, count := make(chan []byte, partBuffers), 0
	senders.Go(func() error {
		for len(p.next) > 0 {
			if count++; count > MaxParts {
				return fmt.Errorf("the object is larger than the %d GiB that fit in an upload", MaxParts*PartSize>>30)
			}
			number, data := count, p.next
			senders.Go(func() error {
				err := send(ctx, number, data)
				if err == nil {
					free <- data[:0]
				}
				return err
			})
			if p.last {
				break
			}
			if count < partBuffers {
				free <- make([]byte, 0, PartSize)
			}
			select {
			case buffer := <-free:
				if err := p.fill(buffer); err != nil {
					return err
				}
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		return nil
	})
	err := senders.Wait()
	return count, err
}

// fill reads until buffer is at its capacity or the stream ends. Unlike io.ReadFull, it never takes the stream's own
// io.ErrUnexpectedEOF for its end.
func (p *Parts) fill(buffer []byte) error {
	for len(buffer) < cap(buffer) && !p.last {
		n, err := p.body.Read(buffer[len(buffer):cap(buffer)])
		if buffer, p.last = buffer[:len(buffer)+n], err == io.EOF; err != nil && !p.last {
			return err
		}
	}
	p.next = buffer
	return nil
}
