package dirstore_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		return dirstore.New(filepath.Join(t.TempDir(), "new", "repo"))
	})
}

func TestListingAMissingRepositoryFails(t *testing.T) {
	if _, err := dirstore.New(filepath.Join(t.TempDir(), "typo")).List(t.Context(), ""); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestObjectsArePrivate(t *testing.T) {
	s := dirstore.New(t.TempDir())
	storetest.Put(t, s, "dir/object", []byte("secret"))
	for _, name := range []string{"dir", "dir/object"} {
		if info, err := os.Stat(s.URL(name)); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestAKilledWritersFileIsHiddenAndThenAborted(t *testing.T) {
	s := dirstore.New(t.TempDir())
	for _, name := range []string{"mine.1.partial", "theirs.1.partial"} {
		if err := os.WriteFile(s.URL(name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if entries, err := s.List(t.Context(), ""); len(entries) != 0 || err != nil {
		t.Errorf("listed %v, %v", entries, err)
	}
	if err := s.AbortUploads(t.Context(), "mine", time.Time{}); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(s.URL("")); len(left) != 1 || left[0].Name() != "theirs.1.partial" {
		t.Errorf("left %v", left)
	}
}
