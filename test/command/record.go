package command

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/test/process"
)

// Recorder is a "holdfast record" in the background.
type Recorder struct {
	*process.Process
	Cmd *exec.Cmd
}

// Record returns once the recorder has said what is awaited. Its log is a new file in dir.
func Record(ctx context.Context, env []string, dir, awaited string, args ...string) (r Recorder, err error) {
	r.Cmd = Holdfast(ctx, env, append([]string{"record"}, args...)...)
	if r.Process, err = process.Start(r.Cmd, filepath.Join(dir, "record-"+rand.Text()[:8]+".log")); err != nil {
		return r, err
	}
	return r, r.Await(ctx, func(context.Context) error {
		if !strings.Contains(r.Log(), awaited) {
			return errors.New("it has not said " + awaited)
		}
		return nil
	})
}

// Finish stops the recorder, and fails unless it has stored everything.
func (r Recorder) Finish() error {
	if r.Stop(time.Minute); !r.Cmd.ProcessState.Success() {
		return fmt.Errorf("holdfast record: %s: %s", r.Cmd.ProcessState, r.Log())
	}
	return nil
}
