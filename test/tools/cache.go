// Package tools finds, builds or fetches the programs that tests, benchmarks and the demo run. Each is kept in a
// cache, so only the first use is slow. A program that cannot be had is an error, never a reason to skip.
package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
)

// Root is the top of the source tree.
var Root = sync.OnceValues(func() (string, error) {
	gomod, err := run(exec.CommandContext(context.Background(), "go", "env", "GOMOD"))
	return filepath.Dir(gomod), err
})

// cacheDir is $HOLDFAST_CACHE, or holdfast in the user's cache directory.
func cacheDir() (string, error) {
	dir := os.Getenv("HOLDFAST_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("set HOLDFAST_CACHE to a directory for tools: %w", err)
		}
		dir = filepath.Join(base, "holdfast")
	}
	return dir, os.MkdirAll(dir, 0o755)
}

// cached returns the cache entry of that name, after fill has completed it once. Test binaries run side by side, so
// an entry is filled under a lock. It is filled in place, since conda environments cannot be moved.
func cached(name string, fill func(dir string) error) (string, error) {
	base, err := cacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(base, name)
	done := dir + ".done"
	return dir, locked(dir+".lock", func() error {
		if fileutil.Exist(done) && fileutil.Exist(dir) {
			return nil
		}
		fmt.Fprintf(os.Stderr, "Fetching %s into %s. This happens once.\n", name, base)
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := fill(dir); err != nil {
			return fmt.Errorf("fetching %s: %w", name, err)
		}
		return os.WriteFile(done, nil, 0o600)
	})
}

func locked(path string, work func() error) error {
	lock, err := fileutil.LockFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(work(), lock.Close())
}

// run returns a command's trimmed output, or an error that quotes what it complained of.
func run(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, stderr.String())
	}
	return strings.TrimSpace(string(out)), nil
}
