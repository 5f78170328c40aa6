package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// storedPoint is what some flags of "restore" must give.
type storedPoint struct {
	Flags []string
	Want  etcdtest.Dump
}

// Each directory of testdata/stored has a repository that a version of the format wrote, and its key. None may ever change.
func TestEveryStoredFormatStillRestores(t *testing.T) {
	t.Parallel()
	formats, err := os.ReadDir("testdata/stored")
	if err != nil || len(formats) == 0 {
		t.Fatal(formats, err)
	}
	for _, format := range formats {
		s := &shell{T: t, dir: t.TempDir()}
		s.check(os.CopyFS(s.dir, os.DirFS(filepath.Join("testdata/stored", format.Name()))))
		var points []storedPoint
		text, err := os.ReadFile(filepath.Join(s.dir, "points.json"))
		s.check(errors.Join(err, json.Unmarshal(text, &points)))
		from := []string{"--from=repository", "--identity=key.txt"}
		for _, point := range points {
			dir := filepath.Join(t.TempDir(), "data")
			s.says(0, "Restored", slices.Concat([]string{"restore", "--data-dir", dir}, from, point.Flags)...)
			restored := etcdtest.New(t, etcdtest.From(tools.Etcd37, dir))
			if err := restored.Holds(t.Context(), point.Want); err != nil {
				t.Errorf("%s %q: %v", format.Name(), point.Flags, err)
			}
			restored.Stop()
		}
		s.says(0, "hash", append([]string{"verify", "--cluster=recorded"}, from...)...)
	}
}
