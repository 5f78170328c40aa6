// Package command runs the holdfast program as a user does, in an environment that holds only what it is given.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"filippo.io/age"

	"github.com/hcp-holdfast/holdfast/test/tools"
)

// Result is how a run ended.
type Result struct {
	Stdout, Stderr string
	Code           int
	// PeakMemory is the highest resident size that was seen, and PeakHeap the same without mapped files.
	PeakMemory, PeakHeap int64
}

// Err is nil if the exit code was 0.
func (r Result) Err() error {
	if r.Code == 0 {
		return nil
	}
	return fmt.Errorf("exit code %d: %s", r.Code, r.Stderr)
}

// Holdfast prepares a run.
func Holdfast(ctx context.Context, env []string, args ...string) *exec.Cmd {
	path, err := tools.Build(ctx, tools.Holdfast)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env, cmd.Err = append([]string{"AWS_EC2_METADATA_DISABLED=true"}, env...), errors.Join(cmd.Err, err)
	return cmd
}

// Run runs a command to its end. One that cannot start has the code -1.
func Run(cmd *exec.Cmd) Result {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return Result{Stderr: err.Error(), Code: -1}
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // The exit code says it all.
		close(exited)
	}()
	// The figure in wait's rusage would not do: on Linux it starts from the size of the parent.
	var peak, peakHeap int64
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-tick:
			peak, peakHeap = max(peak, PeakMemory(cmd.Process.Pid)), max(peakHeap, Heap(cmd.Process.Pid))
		case <-exited:
			return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode(), PeakMemory: peak, PeakHeap: peakHeap}
		}
	}
}

// Key is an age key pair.
type Key struct {
	Recipient, IdentityFile string
}

// NewKey makes a key whose identity file is in dir.
func NewKey(dir string) (Key, error) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return Key{}, err
	}
	key := Key{Recipient: identity.Recipient().String(), IdentityFile: filepath.Join(dir, "key.txt")}
	return key, os.WriteFile(key.IdentityFile, fmt.Appendf(nil, "# public key: %s\n%s\n", key.Recipient, identity), 0o600)
}
