// Package job is "holdfast job", which a control-plane-operator runs in its Jobs.
package job

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/engine/fold"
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
			outcome.Drill, err = run(cmd.Context(), args[0], dir)
			return err
		})
		if failure != nil {
			outcome = task.Outcome{Error: status.EventNote(failure.Error())}
		}
		text, err := json.Marshal(outcome)
		return errors.Join(failure, err, os.WriteFile(args[1], text, 0o600))
	}
	return cmd
}

func run(ctx context.Context, path, scratch string) (report drill.Report, _ error) {
	var t task.Task
	text, err := os.ReadFile(path)
	if err = cmp.Or(err, json.Unmarshal(text, &t)); err != nil {
		return report, err
	}
	to, err := open(t)
	if err != nil {
		return report, err
	}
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
	compression, err := codec.Named(cmp.Or(string(t.Compression), codec.Zstd.Name))
	if err == nil {
		_, err = fold.Run(ctx, fold.Request{Chain: c, Keys: to.Keys, Codec: compression, Lock: to.Lock, Scratch: scratch})
	}
	return report, err
}

func open(t task.Task) (to destination.Destination, _ error) {
	binding, err := destination.Bind(t.Storage, t.Encryption)
	if err != nil {
		return to, err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: binding.SecretName()}, Data: t.Credentials}
	if to, err = binding.Open(secret, cloudauth.Pod{TokenDir: cloudtoken.Dir, Client: &http.Client{Timeout: time.Minute}}); err != nil {
		return to, err
	}
	for name, file := range t.Identities {
		if err := to.Keys.AddIdentities(bytes.NewReader(file)); err != nil {
			return to, fmt.Errorf("the identity %s: %w", name, err)
		}
	}
	return to, nil
}
