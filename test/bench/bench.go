package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

type bench struct {
	runs      int
	data      string
	generator etcdtest.Generator
	key       command.Key
	store     objectStore
	cp        *controlplane.ControlPlane
	// members are those of a managed etcd.
	members int
}

// contender is one way to do a job. The first of a job is the peer that the others are compared with.
type contender struct {
	job, name string
	run       func(context.Context) (usage, error)
	// leaves are files that are removed after each run, off the clock.
	leaves []string
	times  []time.Duration
	usage  usage
}

// usage is what a run took besides time. Zero means not measured.
type usage struct {
	peakMemory, peakHeap, stored int64
}

// measure runs every contender in each round, so that a slow spell of the machine falls on them all.
func (b *bench) measure(ctx context.Context, dir string, megabytes int, table io.Writer) error {
	defer os.RemoveAll(dir)
	s, size, stop, err := b.newSubject(ctx, dir, megabytes)
	if err != nil {
		return err
	}
	defer stop()
	withdraw, err := s.register(ctx)
	if err != nil {
		return err
	}
	contenders := append([]*contender{
		{job: "backup", name: "etcdctl snapshot save, upload", run: s.peerBackup, leaves: []string{s.path(savedFile)}},
		{job: "backup", name: "holdfast backup", run: s.cliBackup},
		{job: "backup", name: "HCPEtcdBackup, by the clientset", run: s.resourceBackup},
	}, s.restorers()...)
	for range b.runs {
		if err := s.round(ctx, contenders); err != nil {
			return err
		}
	}
	if err := errors.Join(withdraw(), s.checkRestored(ctx)); err != nil {
		return err
	}
	report(table, fmt.Sprint(size/1e6, " MB"), contenders)
	return s.measureEffects(ctx, size, table)
}

func (s *subject) round(ctx context.Context, contenders []*contender) error {
	if err := errors.Join(s.store.clear(ctx), os.RemoveAll(s.scratch), os.MkdirAll(s.scratch, 0o700)); err != nil {
		return err
	}
	return race(ctx, contenders...)
}

func race(ctx context.Context, contenders ...*contender) error {
	for _, c := range contenders {
		syscall.Sync() // No one pays for the last contender's unwritten pages.
		start := time.Now()
		used, err := c.run(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		c.times = append(c.times, time.Since(start))
		c.usage = usage{peakMemory: max(c.usage.peakMemory, used.peakMemory), peakHeap: max(c.usage.peakHeap, used.peakHeap), stored: used.stored}
		for _, path := range c.leaves {
			if err := os.RemoveAll(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *subject) checkRestored(ctx context.Context) error {
	want, err := s.etcd.Dump(ctx, s.backup.Revision)
	if err != nil {
		return err
	}
	return holds(ctx, s.scratch, s.restoredDir(), want)
}

func report(table io.Writer, title string, contenders []*contender) {
	fmt.Fprintf(table, "\n%s\t\tTIME\tRANGE\tSPEED\tPEAK RSS\tHEAP\tSTORED\n", title)
	peers := map[string]time.Duration{}
	for _, c := range contenders {
		slices.Sort(c.times)
		median := c.times[len(c.times)/2]
		if peers[c.job] == 0 {
			peers[c.job] = median
		}
		fmt.Fprintf(table, "%s\t%s\t%.2f s\t%.2f-%.2f\t%.2fx\t%s\t%s\t%s\n", c.job, c.name,
			median.Seconds(), c.times[0].Seconds(), c.times[len(c.times)-1].Seconds(), float64(peers[c.job])/float64(median),
			inMiB(c.usage.peakMemory), inMiB(c.usage.peakHeap), inMB(c.usage.stored))
	}
}

func inMiB(n int64) string { return quantity("%.0f MiB", float64(n)/(1<<20)) }

func inMB(n int64) string { return quantity("%.1f MB", float64(n)/1e6) }

func quantity(format string, n float64) string {
	if n == 0 {
		return "-"
	}
	return fmt.Sprintf(format, n)
}
