package catalog_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
)

func TestAnInventoryLeavesBundlesInTheStoreUntilTheyAreWanted(t *testing.T) {
	repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
	m := commit(t, repo, "a", 0, 0, 5)
	m.Cluster, m.Bundle = "b", catalog.Bundle{Fingerprint: "keys", Sealed: []byte("sealed")}
	if err := repo.Commit(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	inv, err := repo.Inventory(t.Context(), "b")
	if err != nil || inv.Snapshots[0].Bundle.Sealed != nil || inv.Snapshots[0].Bundle.Fingerprint != "keys" {
		t.Fatalf("got %+v, %v", inv, err)
	}
	if sealed, err := inv.Snapshots[0].SealedBundle(t.Context()); err != nil || !bytes.Equal(sealed, m.Bundle.Sealed) {
		t.Errorf("got %q, %v", sealed, err)
	}
}

// bloated has clusters that are each within the limit, of manifests that are each as large as one may be.
type bloated struct{ store.Store }

var padding = strings.Repeat("x", 1<<20-1000)

func (bloated) List(_ context.Context, prefix string) (entries []store.Entry, _ error) {
	for i := range 100 {
		if prefix == "" {
			entries = append(entries, store.Entry{Name: fmt.Sprint(i), Dir: true})
		} else if strings.HasSuffix(prefix, "/snapshots/") {
			entries = append(entries, store.Entry{Name: prefix + catalog.NewID(epoch, fmt.Sprint(i)) + ".json"})
		}
	}
	return entries, nil
}

func (bloated) Get(_ context.Context, name string, _, _ int64) (io.ReadCloser, error) {
	id := strings.TrimSuffix(path.Base(name), ".json")
	return io.NopCloser(strings.NewReader(fmt.Sprintf(`{"format":1,"id":%q,"takenAt":"2030-01-02T03:04:05Z","revision":1,"size":1,"source":"%s",`+
		`"object":{"name":"%[1]s.01234567.db","size":1,"compression":"none","sha256":"%064[3]d"}}`, id, padding, 0))), nil
}

func TestAListingStopsAtItsLimitOfManifests(t *testing.T) {
	_, err := catalog.Summarize(t.Context(), catalog.Repository{Store: bloated{dirstore.New(t.TempDir())}}, "", func(inv catalog.Inventory) int { return len(inv.Snapshots) })
	expectError(t, err, "limit of 256 MiB", "--cluster")
}

// troubled has a timeline that is too long to list, and one that goes as it is read.
type troubled struct {
	store.Store
	long, pruned catalog.Timeline
}

func (s troubled) List(ctx context.Context, prefix string) ([]store.Entry, error) {
	if prefix == s.long.Dir() {
		return nil, store.ErrTooMany
	}
	return s.Store.List(ctx, prefix)
}

func (s troubled) Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if name == s.pruned.Path() {
		return nil, store.ErrNotFound
	}
	return s.Store.Get(ctx, name, offset, length)
}

func TestALogThatIsTooLongOrJustPrunedLeavesTheSnapshotsInReach(t *testing.T) {
	timeline := func(name string) catalog.Timeline {
		return catalog.Timeline{Format: catalog.Format, ID: catalog.NewID(epoch, name), Cluster: "a", Revision: 1}
	}
	s := troubled{dirstore.New(t.TempDir()), timeline("long"), timeline("pruned")}
	repo := catalog.Repository{Store: s}
	commit(t, repo, "a", 0, 0, 5)
	if err := errors.Join(repo.Begin(t.Context(), s.long), repo.Begin(t.Context(), s.pruned)); err != nil {
		t.Fatal(err)
	}
	inv, err := repo.Inventory(t.Context(), "a")
	if err != nil || len(inv.Snapshots) != 1 || len(inv.Timelines) != 1 || len(inv.Unreadable) != 1 {
		t.Fatalf("got %+v, %v", inv, err)
	}
	expectError(t, inv.Unlisted(s.long.ID), "limit of 5000000", "oldest segments")
}
