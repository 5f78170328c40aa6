// Package job is "holdfast job", which a control-plane-operator runs in its Jobs.
package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/engine/fold"
	"github.com/hcp-holdfast/holdfast/internal/stage"
	"github.com/hcp-holdfast/holdfast/internal/status"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

// NewCommand returns the command. It takes its store and keys from the task alone, never from the SDKs' chains.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "job TASK_FILE OUTCOME_FILE", Hidden: true, Args: cobra.ExactArgs(2)}
	inScratch := cli.AddScratchFlag(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var outcome task.Outcome
		failure := inScratch(func(dir string) (err error) {
			outcome, err = run(cmd.Context(), args[0], dir)
			return err
		})
		if failure != nil {
			outcome = task.Outcome{Error: status.EventNote(failure.Error()), Damaged: errors.Is(failure, catalog.ErrDamaged)}
		}
		text, err := json.Marshal(outcome)
		return errors.Join(failure, err, os.WriteFile(args[1], text, 0o600))
	}
	return cmd
}

func run(ctx context.Context, path, scratch string) (outcome task.Outcome, _ error) {
	var t task.Task
	text, err := os.ReadFile(path)
	if err = cmp.Or(err, json.Unmarshal(text, &t)); err != nil {
		return outcome, err
	}
	to, err := t.Open(cloudauth.Pod{TokenDir: cloudtoken.Dir, Client: &http.Client{Timeout: time.Minute}})
	if err != nil {
		return outcome, err
	}
	if t.Kind == task.Stage {
		outcome.Revision, err = stage.Run(ctx, t, to)
	} else {
		outcome.Drill, err = drillOrFold(ctx, t, to, scratch)
	}
	return outcome, err
}

func drillOrFold(ctx context.Context, t task.Task, to destination.Destination, scratch string) (report drill.Report, _ error) {
	c, err := chain.Choose(ctx, to.Repository, to.Keys, chain.Target{Cluster: t.Cluster, Timeline: t.Timeline, Backup: t.Backup})
	if err != nil {
		return report, err
	}
	if t.Kind == task.Drill {
		// An old hash says nothing of what has been stored since.
		if report, err = drill.Run(ctx, c, to.Keys, scratch); report.Result == drill.Verified && !t.Attested {
			report.Result = drill.Restored
		}
		report.Obstacle = status.EventNote(report.Obstacle)
		return report, err
	}
	compression, err := destination.Codec(t.Compression)
	if err == nil {
		_, err = fold.Run(ctx, fold.Request{Chain: c, Keys: to.Keys, Codec: compression, Lock: to.Lock, Scratch: scratch})
	}
	return report, err
}
