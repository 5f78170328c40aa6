package launcher

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/volume"
)

// Launcher is one member's.
type Launcher struct {
	Name, DataDir string
	// Generation is the restore that the volume is to be at, if there has been one.
	Generation volume.Generation
	// Command is etcd's, without the flags of a first start.
	Command []string
	// Address is where it waits, with TLS from these files. Any client of the CA may give it an order.
	Address, CA, Cert, Key string
	// Patience is how long it waits after etcd has exited with its data in place. That is the operator's chance to
	// tell a member that was removed from its cluster to join again.
	Patience time.Duration
}

// Run returns nil once ctx has ended and etcd has stopped. An error leaves the restart, and its back-off, to the kubelet.
func (l Launcher) Run(ctx context.Context) error {
	if err := volume.Dir(l.DataDir).Enter(l.Generation); err != nil || len(l.Command) == 0 {
		return err
	}
	var exit error
	for ctx.Err() == nil {
		empty, err := volume.Dir(l.DataDir).Empty()
		if err != nil {
			return err
		}
		// With this, an etcd whose data vanishes just as it starts fails, rather than found a cluster.
		flags := []string{"--initial-cluster-state=existing"}
		if empty || exit != nil {
			order, err := l.await(ctx, Report{Name: l.Name, Empty: empty})
			if errors.Is(err, context.Canceled) {
				return nil
			} else if errors.Is(err, context.DeadlineExceeded) {
				return exit
			} else if err != nil {
				return err
			}
			if flags, err = l.prepare(order); err != nil {
				return err
			}
		}
		exit = l.runEtcd(ctx, flags)
	}
	return nil
}

// prepare clears the way for a first start, and returns its flags.
func (l Launcher) prepare(order Order) ([]string, error) {
	slog.Info("Starting as a new member", "initialCluster", order.InitialCluster)
	if err := volume.Dir(l.DataDir).SetAside(); err != nil {
		return nil, err
	}
	if order.Token != "" {
		return []string{"--initial-cluster=" + order.InitialCluster, "--initial-cluster-state=new", "--initial-cluster-token=" + order.Token}, nil
	}
	return []string{"--initial-cluster=" + order.InitialCluster, "--initial-cluster-state=existing"}, nil
}

// runEtcd always returns an error, since etcd exits with 0 when it is removed from its cluster.
func (l Launcher) runEtcd(ctx context.Context, flags []string) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	go l.sweep(running)
	cmd := exec.CommandContext(ctx, l.Command[0], slices.Concat(l.Command[1:], flags)...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("running etcd: %w", err)
	}
	return errors.New("etcd has exited")
}

// sweep begins only once etcd has lasted a while: until then, what was set aside may be the only data there is.
func (l Launcher) sweep(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-time.After(10 * time.Minute):
			if err := volume.Dir(l.DataDir).Sweep(now); err != nil {
				slog.Error("Removing the data that was set aside", "error", err)
			}
		}
	}
}
