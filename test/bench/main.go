// Command bench times Holdfast's backup and restore beside etcdctl and etcdutl, on loopback, in one run.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

type options struct {
	sizes                                     []int
	slowLink                                  bool
	store, data                               string
	runs, revisions, segments, extract, fleet int
}

var generators = map[string]etcdtest.Generator{"kubernetes": etcdtest.KubernetesLike, fragmented: etcdtest.KubernetesLike, byAPIServer: etcdtest.KubernetesLike, "random": etcdtest.Incompressible}

func main() {
	var o options
	pflag.IntSliceVar(&o.sizes, "sizes", []int{6, 60, 600}, "database sizes, in MB; 0 leaves them out")
	pflag.StringVar(&o.store, "store", "gofakes3", "gofakes3 (in memory), or seaweedfs or azurite (they need micromamba)")
	pflag.StringVar(&o.data, "data", "kubernetes", "kubernetes (synthetic objects), fragmented (those, half deleted), apiserver (written by a real one), or random (incompressible)")
	pflag.BoolVar(&o.slowLink, "slow-link", false, "reach an S3 store over 1 Gbit/s, with a round trip of 20 ms")
	pflag.IntVar(&o.runs, "runs", 5, "rounds; each figure is their median")
	pflag.IntVar(&o.revisions, "revisions", 100000, "how many to record and replay; 0 leaves that out")
	pflag.IntVar(&o.segments, "segments", 17280, "how many to list and restore from; 0 leaves that out")
	pflag.IntVar(&o.extract, "extract", 600, "size in MB of the database to extract from, with 100,000 revisions; 0 leaves that out")
	pflag.IntVar(&o.fleet, "fleet", 1000, "how many HostedClusters to create; 0 leaves that out")
	pflag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{runs: max(o.runs, 1), data: o.data, generator: generators[o.data]}
	if b.generator == nil {
		return fmt.Errorf("unknown --data %q", o.data)
	}
	dir, err := os.MkdirTemp("", "holdfast-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if b.key, err = command.NewKey(dir); err != nil {
		return err
	}
	if b.store, err = startStore(ctx, o.store, dir); err != nil {
		return err
	}
	defer b.store.stop()
	if o.slowLink {
		if b.store, err = behindSlowLink(ctx, b.store); err != nil {
			return err
		}
	}
	if b.cp, err = controlplane.Start(ctx, filepath.Join(dir, "management")); err != nil {
		return err
	}
	defer b.cp.Stop()
	if err := b.cp.Install(ctx, "--feature-set=TechPreviewNoUpgrade"); err != nil {
		return err
	}

	fmt.Printf("%s, %s data, TLS to etcd, %d cores, median of %d\n", o.store, o.data, runtime.NumCPU(), b.runs)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, size := range slices.DeleteFunc(o.sizes, func(size int) bool { return size == 0 }) {
		if err := errors.Join(b.measure(ctx, filepath.Join(dir, fmt.Sprint(size)), size, table), table.Flush()); err != nil {
			return err
		}
	}
	if o.revisions > 0 {
		if err := errors.Join(b.measureLog(ctx, filepath.Join(dir, "log"), o.revisions, table), table.Flush()); err != nil {
			return err
		}
	}
	if o.extract > 0 {
		if err := errors.Join(b.measureExtract(ctx, filepath.Join(dir, "extract"), o.extract, 100000, table), table.Flush()); err != nil {
			return err
		}
	}
	if o.fleet > 0 {
		if err := errors.Join(b.measureIdle(ctx, filepath.Join(dir, "idle"), table), b.measureFleet(ctx, filepath.Join(dir, "fleet"), o.fleet, table), table.Flush()); err != nil {
			return err
		}
	}
	if o.segments > 0 {
		if err := errors.Join(b.measureSegments(ctx, filepath.Join(dir, "segments"), o.segments, table), table.Flush()); err != nil {
			return err
		}
	}
	return nil
}
