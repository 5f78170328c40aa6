package catalog_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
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

var largest = strings.Repeat("x", 1<<20)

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

func (bloated) Get(context.Context, string, int64, int64) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(largest)), nil
}

func TestAListingStopsAtItsLimitOfManifests(t *testing.T) {
	_, err := catalog.Repository{Store: bloated{dirstore.New(t.TempDir())}}.Inventories(t.Context(), "")
	expectError(t, err, "limit of 256 MiB", "--cluster")
}
