// Command etcd-launcher runs etcd in a managed member's pod. An init container copies it into the stock image, which has
// no shell.
package main

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/launcher"
)

func main() {
	var l launcher.Launcher
	install := flag.String("install", "", "only copy this program to that path")
	flag.StringVar(&l.Name, "name", "", "the member's name")
	flag.StringVar(&l.DataDir, "data-dir", "", "etcd's data directory")
	flag.StringVar((*string)(&l.Generation), "generation", "", "first change over to the data of this restore; with no command line, do only that")
	flag.StringVar(&l.Address, "listen", "", "where to wait for the operator")
	flag.StringVar(&l.CA, "ca", "", "file of the CAs of those who may give orders")
	flag.StringVar(&l.Cert, "cert", "", "file of the serving certificate")
	flag.StringVar(&l.Key, "key", "", "file of its key")
	flag.DurationVar(&l.Patience, "patience", 10*time.Second, "how long to wait for the operator after etcd has exited")
	flag.Parse()
	l.Command = flag.Args()
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	if err := run(l, *install); err != nil {
		slog.Error("Exiting", "error", err)
		os.Exit(1)
	}
}

func run(l launcher.Launcher, install string) error {
	if install != "" {
		self, err := os.ReadFile("/proc/self/exe")
		if err != nil {
			return err
		}
		return os.WriteFile(install, self, 0o755)
	}
	if len(l.Command) == 0 && l.Generation == "" {
		return errors.New("give etcd's command line after --")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	return l.Run(ctx)
}
