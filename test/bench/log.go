package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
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
	_, err := etcd.Client.Put(ctx, fmt.Sprintf("/registry/objects/ns-%d/updated-%d", i%200, i%10000), string(w[i%len(w)]))
	return err
}

var quota = fmt.Sprint("--quota-backend-bytes=", 16<<30)

// recording is an etcd that has been recorded under load, and stopped.
type recording struct {
	values workload
	final  etcdtest.Dump
	// base is the ID of the recorder's snapshot, and summary a sentence on how it kept up.
	base, summary string
}

func (b *bench) record(ctx context.Context, dir, prefix string, megabytes, revisions int) (r recording, _ error) {
	etcd, err := etcdtest.Start(ctx, filepath.Join(dir, "etcd"), etcdtest.Options{Flags: []string{quota, "--unsafe-no-fsync"}})
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(etcd.Members[0].DataDir)
	defer etcd.Stop()
	if _, err := b.synthetic(etcd).grow(ctx, int64(megabytes)*1e6); err != nil {
		return r, err
	}
	r.values = b.workload()
	if r.base, r.summary, err = b.recordUnderLoad(ctx, dir, prefix, etcd, r.values, revisions); err == nil {
		r.final, err = etcd.Dump(ctx, 0)
	}
	return r, err
}

// measureLog records an etcd under load, and restores the result.
func (b *bench) measureLog(ctx context.Context, dir string, revisions int, table io.Writer) error {
	defer os.RemoveAll(dir)
	recorded, err := b.record(ctx, dir, "log", 600, revisions)
	if err != nil {
		return err
	}
	restored := filepath.Join(dir, "restored")
	snapshotOnly := &contender{job: "snapshot", name: "holdfast restore --backup", run: b.restoreFrom("log", restored, "--backup", recorded.base)}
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
			err = recorded.values.put(ctx, target, i)
		}
		return usage{peakMemory: command.PeakMemory(target.Members[0].PID())}, err
	}}
	err = race(ctx, peer)
	for range b.runs {
		err = errors.Join(err, os.RemoveAll(restored), race(ctx, snapshotOnly), os.RemoveAll(restored), race(ctx, whole))
	}
	if err := errors.Join(err, holds(ctx, dir, restored, recorded.final)); err != nil {
		return err
	}
	report(table, fmt.Sprint("600 MB and ", revisions, " revisions"), []*contender{snapshotOnly, peer, whole})
	_, err = fmt.Fprintln(table, recorded.summary)
	return err
}

func (b *bench) restoreFrom(prefix, dir string, args ...string) func(context.Context) (usage, error) {
	return b.readFrom(prefix, append([]string{"restore", "--data-dir", dir}, args...)...)
}

func (b *bench) readFrom(prefix string, args ...string) func(context.Context) (usage, error) {
	return func(ctx context.Context) (usage, error) {
		repository, env := b.store.cli(prefix)
		result := command.Run(command.Holdfast(ctx, env, append(args, "--from", repository, "--identity", b.key.IdentityFile)...))
		return usage{peakMemory: result.PeakMemory, peakHeap: result.PeakHeap}, result.Err()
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

func (b *bench) recordUnderLoad(ctx context.Context, dir, prefix string, etcd *etcdtest.Cluster, values workload, revisions int) (base, summary string, err error) {
	repository, env := b.store.cli(prefix)
	args := append(etcd.ClientFlags(), "--to", repository, "--recipient", b.key.Recipient)
	// The first recorder takes the snapshot, whose memory is that of a backup. The second is measured.
	first, err := command.Record(ctx, env, dir, "Stored snapshot ", args...)
	if err != nil {
		return "", "", err
	}
	_, said, _ := strings.Cut(first.Log(), "Stored snapshot ")
	if base, _, _ = strings.Cut(said, " "); first.Finish() != nil {
		return "", "", errors.New(first.Log())
	}
	recorder, err := command.Record(ctx, env, dir, "Recording cluster ", args...)
	if err != nil {
		return "", "", err
	}
	defer recorder.Kill()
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
	if err := recorder.Finish(); err != nil {
		return "", "", err
	}
	return base, fmt.Sprintf("holdfast record: %.0f writes a second, in %s and %.1f s of CPU; it had stored the last and taken etcd's hash %.2f s after it",
		float64(revisions)/wrote.Seconds(), inMiB(peak), (recorder.Cmd.ProcessState.UserTime() + recorder.Cmd.ProcessState.SystemTime()).Seconds(), (time.Since(start) - wrote).Seconds()), nil
}
