// Package record is "holdfast record".
package record

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
)

type options struct {
	to, cluster, metrics                  string
	writer                                cli.WriterFlags
	interval, snapshotEvery, flushTimeout time.Duration
	memoryLimit                           int
	etcd                                  func() (member.Config, error)
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "record --endpoints URLS --to REPO",
		Short: "Keep a change log of an etcd, so that any revision or moment can be restored",
		Long: `Record takes a snapshot if one is needed, and then stores every change until it is stopped. It outlasts failures of
etcd and of the store, but at its start it exits if a certificate or credential is refused. On SIGTERM or SIGINT it
stores what remains, and exits with 0 if it could.`,
		Example: `  holdfast record --endpoints https://etcd-0:2379 --cacert ca.crt --cert client.crt --key client.key \
    --to s3://backups/etcd --cluster prod --recipient "$(age-keygen -y key.txt)"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.to, "to", "", "`REPO`: "+cli.RepositoryHelp)
	flags.StringVar(&o.cluster, "cluster", "", "`NAME` to record under, which no other etcd may use (default: etcd's cluster ID)")
	flags.DurationVar(&o.interval, "interval", record.DefaultInterval, "how often changes are stored, from 1s")
	flags.IntVar(&o.memoryLimit, "memory-limit-mib", record.DefaultMemoryLimit>>20, "store changes early once they take this many MiB, from 1 to 256")
	cli.AddSpanFlag(flags, &o.snapshotEvery, "snapshot-every", 24*time.Hour, "take a new snapshot when changes follow one this old; 0 never does")
	flags.DurationVar(&o.flushTimeout, "flush-timeout", 25*time.Second, "how long stopping may take")
	flags.StringVar(&o.metrics, "metrics-address", "", "serve Prometheus metrics at this `HOST:PORT`, to anyone who reaches it")
	o.writer.Add(flags)
	o.etcd = cli.AddEtcdFlags(flags)
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	return cmd
}

func (o options) run(cmd *cobra.Command) error {
	if o.interval < time.Second || o.memoryLimit < 1 || o.memoryLimit > 256 || o.snapshotEvery < 0 || o.flushTimeout <= 0 {
		return cli.Usagef("--interval must be 1s or more, --memory-limit-mib from 1 to 256, --snapshot-every not negative, and --flush-timeout more than zero")
	}
	req, err := o.writer.Open(cmd.Context(), o.to, o.cluster)
	if err != nil {
		return err
	}
	if req.Etcd, err = o.etcd(); err != nil {
		return err
	}
	// The recorder would only try again.
	if err := req.Repository.CheckWritable(cmd.Context(), o.cluster); err != nil {
		return err
	}
	debug.SetGCPercent(backup.GCPercent)
	req.Source, req.Origin = req.Etcd.Endpoints[0], catalog.Policy
	recorder := record.New(o.cluster, func(context.Context) (member.Config, error) { return o.etcd() }, record.Settings{
		Repository: req.Repository, Codec: req.Codec, Lock: req.Lock, Interval: o.interval, MemoryLimit: o.memoryLimit << 20,
	})
	if o.metrics != "" {
		stop, err := serveMetrics(cmd.Context(), o.metrics, recorder)
		if err != nil {
			return err
		}
		defer stop() //nolint:errcheck // The process is ending.
	}
	return o.supervise(cmd, recorder, req)
}

// supervise lets the work outlive the signal by the flush timeout.
func (o options) supervise(cmd *cobra.Command, recorder *record.Recorder, req backup.Request) error {
	work, cancel := context.WithCancelCause(context.WithoutCancel(cmd.Context()))
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel(nil)
	context.AfterFunc(cmd.Context(), func() {
		time.AfterFunc(o.flushTimeout, func() { cancel(fmt.Errorf("--flush-timeout of %s has passed", o.flushTimeout)) })
	})
	running.Go(func() { recorder.Run(work) })
	running.Go(func() { narrate(work, cmd, recorder) })

	// The flush does not wait for a snapshot. If etcd is away, half the time is left to store what has been taken from it.
	flushed := make(chan error, 1)
	context.AfterFunc(cmd.Context(), func() {
		catching, stop := context.WithTimeout(work, o.flushTimeout/2)
		defer stop()
		flushed <- errors.Join(recorder.CatchUp(catching), recorder.Flush(work, true))
	})
	k := &keeper{recorder: recorder, snapshots: req, snapshotEvery: o.snapshotEvery, connect: o.etcd, cmd: cmd}
	if err := k.keep(cmd.Context(), work); err != nil {
		return err
	}
	if err := <-flushed; err != nil {
		return fmt.Errorf("%w: it ends at revision %d: %w", cli.ErrIncomplete, recorder.State().Stored, err)
	}
	if err := k.tend(work, true); err != nil && !k.based {
		return fmt.Errorf("%w: it has no snapshot to start from: %w", cli.ErrIncomplete, err)
	}
	say(cmd, "Stopped at revision %d", recorder.State().Stored)
	return nil
}

func say(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), time.Now().UTC().Format(time.RFC3339), fmt.Sprintf(format, args...))
}

// narrate says when the timeline changes, and when a failure begins, changes or ends.
func narrate(ctx context.Context, cmd *cobra.Command, recorder *record.Recorder) {
	trouble := func(s record.State) string { return fmt.Sprint(errors.Join(s.EtcdErr, s.StoreErr)) }
	for last := (record.State{}); ; {
		state, err := recorder.Await(ctx, func(s record.State) bool { return s.Timeline.ID != last.Timeline.ID || trouble(s) != trouble(last) })
		switch t := state.Timeline; {
		case err != nil || ctx.Err() != nil:
			return
		case t.ID != last.Timeline.ID && t.Cause != "" && state.Stored == t.Revision:
			say(cmd, "Recording cluster %s on the new timeline %s from revision %d, since %s", t.Cluster, t.ID, t.Revision, t.Cause)
		case t.ID != last.Timeline.ID:
			say(cmd, "Recording cluster %s on timeline %s from revision %d", t.Cluster, t.ID, state.Stored)
		case state.EtcdErr != nil || state.StoreErr != nil:
			say(cmd, "warning: trying again: %s", trouble(state))
		default:
			say(cmd, "Recording again")
		}
		last = state
	}
}
