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

	"filippo.io/age"

	"github.com/hcp-holdfast/holdfast/test/tools"
)

// Result is how a run ended.
type Result struct {
	Stdout, Stderr string
	Code           int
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
	if err := cmd.Run(); cmd.ProcessState == nil {
		return Result{Stderr: err.Error(), Code: -1}
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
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
