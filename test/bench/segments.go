package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// measureSegments lists and restores a quarter, a half and all of so many segments, each of one revision.
func (b *bench) measureSegments(ctx context.Context, dir string, segments int, table io.Writer) error {
	etcd, err := etcdtest.Start(ctx, filepath.Join(dir, "etcd"), etcdtest.Options{Flags: []string{"--unsafe-no-fsync"}})
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	defer etcd.Stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	local, restored := filepath.Join(dir, "repository"), filepath.Join(dir, "restored")
	recorder, err := b.recordLocally(ctx, etcd, local)
	if err != nil {
		return err
	}
	values, written := b.workload(), 0
	repository, env := b.store.cli("segments")
	for _, count := range []int{segments / 4, segments / 2, segments} {
		for ; written < count; written++ {
			if err := errors.Join(values.put(ctx, etcd, written), recorder.CatchUp(ctx), recorder.Flush(ctx, false)); err != nil {
				return err
			}
		}
		list := &contender{job: "list", name: "holdfast list", run: func(ctx context.Context) (usage, error) {
			_, peak, err := watchMemory(command.Holdfast(ctx, env, "list", "--from", repository))
			return usage{peakMemory: peak}, err
		}}
		restore := &contender{job: "restore", name: "holdfast restore", run: b.restoreFrom("segments", restored)}
		err := b.moveToStore(ctx, local, "segments")
		for range min(b.runs, 3) {
			err = errors.Join(err, os.RemoveAll(restored), race(ctx, list, restore))
		}
		if err != nil {
			return err
		}
		report(table, fmt.Sprint(count, " segments"), []*contender{list, restore})
	}
	want, err := etcd.Dump(ctx, 0)
	return errors.Join(err, holds(ctx, dir, restored, want))
}

// recordLocally lets the caller cut each segment, so that a day of them does not take a day.
func (b *bench) recordLocally(ctx context.Context, etcd *etcdtest.Cluster, dir string) (*record.Recorder, error) {
	lock, err := crypt.NewLock([]string{b.key.Recipient})
	if err != nil {
		return nil, err
	}
	access, repo := member.Config{Endpoints: etcd.Endpoints(), TLS: etcd.TLS}, catalog.Repository{Store: dirstore.New(dir)}
	recorder := record.New("bench", func(context.Context) (member.Config, error) { return access, nil }, record.Settings{Repository: repo, Codec: codec.Zstd, Lock: lock, Interval: time.Hour})
	go recorder.Run(ctx)
	_, err = backup.Run(ctx, backup.Request{Etcd: access, Repository: repo, Codec: codec.Zstd, Lock: lock, Cluster: "bench", Timeline: recorder.Witness(ctx)})
	return recorder, err
}

func (b *bench) moveToStore(ctx context.Context, dir, prefix string) error {
	uploads, ctx := errgroup.WithContext(ctx)
	uploads.SetLimit(8)
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			uploads.Go(func() error {
				file, err := os.Open(filepath.Join(dir, name))
				if err != nil {
					return err
				}
				return errors.Join(b.store.upload(ctx, file, prefix+"/"+name), file.Close(), os.Remove(file.Name()))
			})
		}
		return err
	})
	return errors.Join(err, uploads.Wait())
}
