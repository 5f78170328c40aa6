//go:build e2e && linux

package chaos

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// A verb that runs out of disk says so and leaves nothing. One that reads a backup stops while there is still room for others.
func TestRunningOutOfDisk(t *testing.T) {
	etcd, roomy := etcdtest.New(t, etcdtest.Options{}), t.TempDir()
	backUp := append(etcd.ClientFlags(), "backup", "--cluster=c", "--to")
	if err := errors.Join(etcd.Fill(t.Context(), 40<<20, 1, etcdtest.Incompressible), command.Run(command.Holdfast(t.Context(), nil, append(backUp, roomy)...)).Err()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		size, cause string
		args        []string
	}{
		{"8m", "no space left", backUp},
		{"8m", "no space left", []string{"restore", "--from", roomy, "--data-dir"}},
		{"80m", "less than 64 MiB free", []string{"restore", "--from", roomy, "--data-dir"}},
		{"80m", "less than 64 MiB free", []string{"extract", "--from", roomy, "--scratch-dir"}},
	} {
		disk := t.TempDir()
		if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size="+c.size); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = unix.Unmount(disk, 0) })
		run := command.Run(command.Holdfast(t.Context(), nil, append(c.args, disk)...))
		if run.Code == 0 || !strings.Contains(run.Stderr, c.cause) || strings.Contains(run.Stderr, "damaged") {
			t.Errorf("%v on %s: want %q, got %v", c.args, c.size, c.cause, run.Err())
		}
		if err := filepath.WalkDir(disk, func(path string, entry os.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				t.Errorf("%v left %s", c.args, path)
			}
			return err
		}); err != nil {
			t.Error(err)
		}
	}
}
