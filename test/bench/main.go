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
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

type options struct {
	sizes                                           []int
	slowLink                                        bool
	store, data                                     string
	runs, revisions, segments, extract, fleet, pods int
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
	pflag.IntVar(&o.pods, "pods", 0, "time only restores, with an HCPEtcdRestore of so many members among them; needs root, as \"make e2e\" does")
	pflag.Parse()
	exitCode := func(n *node.Node) int {
		if err := run(o, n); err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			return 1
		}
		return 0
	}
	if o.pods > 0 {
		os.Exit(node.Main(fetchTools, exitCode))
	}
	os.Exit(exitCode(nil))
}

func fetchTools(ctx context.Context) error {
	_, err1 := tools.SeaweedFS(ctx)
	_, err2 := tools.Etcdctl(ctx)
	_, err3 := tools.Etcdutl(ctx)
	return errors.Join(err1, err2, err3)
}

// run has a node only for --pods.
func run(o options, n *node.Node) error {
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
		if b.store, err = behindLink(ctx, b.store, "127.0.0.1", slowLink); err != nil {
			return err
		}
	}
	const featureSet = "--feature-set=TechPreviewNoUpgrade"
	measure := b.measure
	if n != nil {
		b.cp, b.members, measure = n.ControlPlane, o.pods, b.measurePods
		o.revisions, o.extract, o.fleet, o.segments = 0, 0, 0, 0
		err = n.InstallImage(ctx, node.Image, featureSet)
	} else if b.cp, err = controlplane.Start(ctx, filepath.Join(dir, "management")); err == nil {
		defer b.cp.Stop()
		err = b.cp.Install(ctx, featureSet)
	}
	if err != nil {
		return err
	}

	fmt.Printf("%s, %s data, TLS to etcd, %d cores, median of %d\n", o.store, o.data, runtime.NumCPU(), b.runs)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, size := range slices.DeleteFunc(o.sizes, func(size int) bool { return size == 0 }) {
		if err := errors.Join(measure(ctx, filepath.Join(dir, fmt.Sprint(size)), size, table), table.Flush()); err != nil {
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
