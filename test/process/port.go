package process

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
)

// Ports come from below the range that kernels hand to outgoing connections, so that a server can be stopped and
// started again on the same one.
const firstPort, portCount = 10000, 10000

var reserved struct {
	sync.Mutex
	locks []*fileutil.LockedFile
}

// FreeAddress returns an unused loopback host:port. A file lock, held until this process ends, keeps test binaries
// that run side by side from choosing the same port.
func FreeAddress() (string, error) {
	dir := filepath.Join(os.TempDir(), "holdfast-ports-"+strconv.Itoa(os.Getuid()))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	reserved.Lock()
	defer reserved.Unlock()
	for range 1000 {
		port := strconv.Itoa(firstPort + rand.IntN(portCount))
		lock, err := fileutil.TryLockFile(filepath.Join(dir, port), os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			continue
		}
		reserved.locks = append(reserved.locks, lock)
		address := net.JoinHostPort("127.0.0.1", port)
		if listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address); err == nil {
			return address, listener.Close()
		}
	}
	return "", errors.New("found no free loopback port")
}
