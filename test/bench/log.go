package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const writesPerSecond = 5000

// workload is updates of 10,000 keys. Its values are made ahead, so that making them costs the writer nothing.
type workload [][]byte

func (b *bench) workload() (values workload) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		values = append(values, b.generator(random))
	}
	return values
}

func (w workload) put(ctx context.Context, etcd *etcdtest.Cluster, i int) error {
	_, err := etcd.Client.Put(ctx, fmt.Sprint("/registry/objects/", i%10000), string(w[i%len(w)]))
	return err
}

// measureLog records an etcd under load, and restores the result.
func (b *bench) measureLog(ctx context.Context, dir string, revisions int, table io.Writer) error {
	quota := fmt.Sprint("--quota-backend-bytes=", 16<<30)
	etcd, err := etcdtest.Start(ctx, filepath.Join(dir, "etcd"), etcdtest.Options{Flags: []string{quota, "--unsafe-no-fsync"}})
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	defer etcd.Stop()
	if _, err := b.fill(ctx, etcd, 60e6); err != nil {
		return err
	}
	values := b.workload()
	base, recorded, err := b.recordUnderLoad(ctx, dir, etcd, values, revisions)
	if err != nil {
		return err
	}
	want, err := etcd.Dump(ctx, 0)
	if etcd.Stop(); err != nil {
		return err
	}

	restored := filepath.Join(dir, "restored")
	snapshotOnly := &contender{job: "snapshot", name: "holdfast restore --backup", run: b.restoreFrom("log", restored, "--backup", base)}
	whole := &contender{job: "with the log", name: "holdfast restore", run: b.restoreFrom("log", restored)}
	peer := &contender{job: "with the log", name: "the snapshot, then a transaction a revision", run: func(ctx context.Context) (usage, error) {
		if _, err := snapshotOnly.run(ctx); err != nil {
			return usage{}, err
		}
		options := etcdtest.From(tools.Etcd37, restored)
		options.Flags = []string{quota}
		target, err := etcdtest.Start(ctx, filepath.Join(dir, "peer"), options)
		if err != nil {
			return usage{}, err
		}
		defer target.Stop()
		for i := 0; i < revisions && err == nil; i++ {
			err = values.put(ctx, target, i)
		}
		return usage{peakMemory: command.PeakMemory(target.Members[0].PID())}, err
	}}
	err = race(ctx, peer)
	for range b.runs {
		err = errors.Join(err, os.RemoveAll(restored), race(ctx, snapshotOnly), os.RemoveAll(restored), race(ctx, whole))
	}
	if err := errors.Join(err, holds(ctx, dir, restored, want)); err != nil {
		return err
	}
	report(table, fmt.Sprint("60 MB and ", revisions, " revisions"), []*contender{snapshotOnly, peer, whole})
	_, err = fmt.Fprintln(table, recorded)
	return err
}

func (b *bench) restoreFrom(prefix, dir string, args ...string) func(context.Context) (usage, error) {
	return func(ctx context.Context) (usage, error) {
		repository, env := b.store.cli(prefix)
		_, peak, err := watchMemory(command.Holdfast(ctx, env, append([]string{"restore", "--from", repository, "--identity", b.key.IdentityFile, "--data-dir", dir}, args...)...))
		return usage{peakMemory: peak}, err
	}
}

func holds(ctx context.Context, scratch, dataDir string, want etcdtest.Dump) error {
	restored, err := etcdtest.Start(ctx, filepath.Join(scratch, "check"), etcdtest.From(tools.Etcd37, dataDir))
	if err != nil {
		return err
	}
	defer restored.Stop()
	return restored.Holds(ctx, want)
}

// recordUnderLoad returns the ID of the recorder's snapshot, and a sentence on how it kept up.
func (b *bench) recordUnderLoad(ctx context.Context, dir string, etcd *etcdtest.Cluster, values workload, revisions int) (base, summary string, err error) {
	repository, env := b.store.cli("log")
	// The first recorder takes the snapshot, whose memory is that of a backup. The second is measured.
	var cmd *exec.Cmd
	var recorder *process.Process
	for _, awaited := range []string{"Stored snapshot ", "Recording cluster "} {
		if recorder != nil {
			recorder.Stop(time.Minute)
		}
		cmd = command.Holdfast(ctx, env, append(etcd.ClientFlags(), "record", "--to", repository, "--recipient", b.key.Recipient)...)
		if recorder, err = process.Start(cmd, filepath.Join(dir, awaited+".log")); err != nil {
			return "", "", err
		}
		defer recorder.Kill()
		if err := recorder.Await(ctx, func(context.Context) error {
			_, rest, _ := strings.Cut(recorder.Log(), awaited)
			var word string
			_, err := fmt.Sscan(rest, &word)
			base = cmp.Or(base, word)
			return err
		}); err != nil {
			return "", "", err
		}
	}

	var next atomic.Int64
	start := time.Now()
	writers, writing := errgroup.WithContext(ctx)
	for range 64 {
		writers.Go(func() (err error) {
			for i := int(next.Add(1)) - 1; i < revisions && err == nil; i = int(next.Add(1)) - 1 {
				time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / writesPerSecond)))
				err = values.put(writing, etcd, i)
			}
			return err
		})
	}
	if err := writers.Wait(); err != nil {
		return "", "", err
	}
	wrote, peak := time.Since(start), command.PeakMemory(recorder.PID())
	if recorder.Stop(time.Minute); !cmd.ProcessState.Success() {
		return "", "", errors.New(recorder.Log())
	}
	return base, fmt.Sprintf("holdfast record: %.0f writes a second, in %s and %.1f s of CPU; it had stored the last and taken etcd's hash %.2f s after it",
		float64(revisions)/wrote.Seconds(), quantity(peak, 1<<20, "MiB"), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), (time.Since(start) - wrote).Seconds()), nil
}
