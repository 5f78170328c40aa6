package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// measureExtract reads parts of a large recorded etcd, beside a restore of the same point.
func (b *bench) measureExtract(ctx context.Context, dir string, megabytes, revisions int, table io.Writer) error {
	if _, err := b.record(ctx, dir, "extract", megabytes, revisions); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	read := func(name string, args ...string) *contender {
		return &contender{job: "read", name: name, run: b.readFrom("extract", append(args, "--scratch-dir", dir)...)}
	}
	restored := filepath.Join(dir, "restored")
	contenders := []*contender{
		{job: "read", name: "holdfast restore", run: b.restoreFrom("extract", restored)},
		read("holdfast extract, one object", "extract", "-n", "ns-7", "objects/updated-7"),
		read("holdfast extract, one namespace of 200", "extract", "-n", "ns-7"),
		read("holdfast history, one namespace", "history", "-n", "ns-7"),
	}
	for range b.runs {
		if err := errors.Join(os.RemoveAll(restored), race(ctx, contenders...)); err != nil {
			return err
		}
	}
	report(table, fmt.Sprint(megabytes, " MB and ", revisions, " revisions"), contenders)
	return nil
}
