// Package proxy stands between a client and a server on loopback, and lets a test act in the middle of a response.
package proxy

import (
	"io"
	"net"
	"strings"
	"testing"
)

// Start forwards connections to the server at url, and returns its own URL. Once a connection has carried limit bytes
// from the server, midway is called. If it returns true the connection goes on. Otherwise it stays open and silent.
func Start(t testing.TB, url string, limit int64, midway func() bool) string {
	t.Helper()
	return start(t, "127.0.0.1", url, limit, midway)
}

// Expose forwards connections from a port of host to the server at url, and returns its own URL.
func Expose(t testing.TB, host, url string) string {
	t.Helper()
	return start(t, host, url, 0, func() bool { return true })
}

func start(t testing.TB, host, url string, limit int64, midway func() bool) string {
	t.Helper()
	scheme, target, _ := strings.Cut(url, "://")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })

	forward := func(client net.Conn) {
		defer client.Close()
		server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
		if err != nil {
			return
		}
		defer server.Close()
		go func() {
			_, _ = io.Copy(server, client)
			_ = server.Close()
		}()
		if _, err := io.CopyN(client, server, limit); err != nil {
			return
		}
		if !midway() {
			<-t.Context().Done()
			return
		}
		_, _ = io.Copy(client, server)
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go forward(client)
		}
	}()
	return scheme + "://" + listener.Addr().String()
}
