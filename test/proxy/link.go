package proxy

import (
	"context"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Shape is how a Link treats its traffic. The zero value is a perfect network.
type Shape struct {
	// Delay is that of one way.
	Delay          time.Duration
	BytesPerSecond int64
	// Stalled holds everything back with the connections open, and Down closes them.
	Stalled, Down bool
}

// Link is a network between clients and a server on loopback.
type Link struct {
	// URL takes the place of the server's.
	URL   string
	shape atomic.Pointer[Shape]
	// up and down are shared by all connections.
	up, down wire
}

// wire is one direction. It is busy until free.
type wire struct {
	mu   sync.Mutex
	free time.Time
}

// send returns when the last of so many bytes has left.
func (w *wire) send(size int, bytesPerSecond int64) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	if now := time.Now(); w.free.Before(now) || bytesPerSecond == 0 {
		w.free = now
	}
	if bytesPerSecond > 0 {
		w.free = w.free.Add(time.Duration(int64(size) * int64(time.Second) / bytesPerSecond))
	}
	return w.free
}

// NewLink serves until ctx ends.
func NewLink(ctx context.Context, url string, shape Shape) (*Link, error) {
	return NewLinkAt(ctx, "127.0.0.1", url, shape)
}

// NewLinkAt is for clients that cannot reach loopback.
func NewLinkAt(ctx context.Context, host, url string, shape Shape) (*Link, error) {
	scheme, target, _ := strings.Cut(url, "://")
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	l := &Link{URL: scheme + "://" + listener.Addr().String()}
	l.Set(shape)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go l.connect(ctx, client, target)
		}
	}()
	return l, nil
}

// Set also applies to the connections that are open.
func (l *Link) Set(shape Shape) { l.shape.Store(&shape) }

func (l *Link) connect(ctx context.Context, client net.Conn, target string) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() { l.carry(ctx, server, client, &l.up); cancel() }()
	go func() { l.carry(ctx, client, server, &l.down); cancel() }()
	<-ctx.Done()
}

// carry keeps up to 4 MiB in flight, which is about what TCP would.
func (l *Link) carry(ctx context.Context, to, from net.Conn, w *wire) {
	type packet struct {
		data    []byte
		arrives time.Time
	}
	const size, window = 128 << 10, 32
	flying, spare := make(chan packet, window), make(chan []byte, window)
	for range window {
		spare <- nil
	}
	go func() {
		defer close(flying)
		for {
			select {
			case <-ctx.Done():
				return
			case buffer := <-spare:
				if buffer == nil {
					buffer = make([]byte, size)
				}
				n, err := from.Read(buffer[:size])
				if err != nil {
					return
				}
				shape := l.shape.Load()
				flying <- packet{buffer[:n], w.send(n, shape.BytesPerSecond).Add(shape.Delay)}
			}
		}
	}()
	for p := range flying {
		for time.Sleep(time.Until(p.arrives)); l.shape.Load().Stalled && ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
		if l.shape.Load().Down {
			return
		}
		if _, err := to.Write(p.data); err != nil {
			return
		}
		spare <- p.data
	}
}
