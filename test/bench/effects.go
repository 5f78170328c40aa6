package main

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// measureEffects reports what gzip would store, and what a backup does to the writes of a client.
func (s *subject) measureEffects(ctx context.Context, size int64, table io.Writer) error {
	if size > 1e9 {
		return nil // gzip alone would take minutes.
	}
	fmt.Fprint(table, "A write's median and 99th percentile:")
	idle := func(context.Context) (usage, error) { time.Sleep(2 * time.Second); return usage{}, nil }
	for _, c := range []contender{{name: "at rest", run: idle}, {name: "under etcdctl", run: s.peerBackup}, {name: "under holdfast", run: s.cliBackup}} {
		times, err := s.writeDuring(ctx, c)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, " %s %.1f and %.1f ms;", c.name, times[len(times)/2].Seconds()*1000, times[len(times)*99/100].Seconds()*1000)
	}
	stored, err := gzipSize(s.path(savedFile))
	fmt.Fprintf(table, " gzip would store %s\n", inMB(int64(stored)))
	return err
}

func gzipSize(path string) (counter, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var stored counter
	zipped := gzip.NewWriter(&stored)
	_, err = io.Copy(zipped, file)
	err = cmp.Or(err, zipped.Close())
	return stored, err
}

type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// writeDuring returns the times of one client's writes, 2 ms apart, shortest first.
func (s *subject) writeDuring(ctx context.Context, c contender) (times []time.Duration, _ error) {
	group, running := errgroup.WithContext(ctx)
	running, done := context.WithCancel(running)
	group.Go(func() error {
		defer done()
		_, err := c.run(ctx)
		return err
	})
	group.Go(func() (err error) {
		for ; err == nil && (running.Err() == nil || len(times) == 0); time.Sleep(2 * time.Millisecond) {
			start := time.Now()
			_, err = s.etcd.Client.Put(ctx, "/latency", "")
			times = append(times, time.Since(start))
		}
		return err
	})
	err := group.Wait()
	slices.Sort(times)
	return times, err
}
