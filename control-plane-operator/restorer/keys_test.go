package restorer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
)

// failing refuses the reading of some objects.
type failing struct {
	store.Store
	faults map[string]error
}

func (f failing) Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	if err := f.faults[name]; err != nil {
		return nil, err
	}
	return f.Store.Get(ctx, name, offset, length)
}

func TestABundleThatTheStoreWithholdsIsNeverPassedOver(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	identity, err := age.GenerateX25519Identity()
	check(err)
	var keys crypt.Keyring
	lock, err := crypt.NewLock([]string{identity.Recipient().String()})
	check(errors.Join(err, keys.AddIdentities(strings.NewReader(identity.String()))))
	faults := map[string]error{}
	c := chain.Chain{Repository: catalog.Repository{Store: failing{dirstore.New(t.TempDir()), faults}}}
	for i := range 2 {
		at := time.Unix(1e9+int64(i), 0)
		m := catalog.Manifest{Format: catalog.Format, Cluster: "c", ID: catalog.NewID(at, ""), TakenAt: at, Revision: 1, Size: 1}
		m.Object = catalog.Object{Name: m.Ref().NewObjectName(""), Size: 1, SHA256: strings.Repeat("0", 64), Compression: "none"}
		m.Bundle, err = (&bundle.Bundle{Fingerprint: fmt.Sprint(i)}).Seal(t.Context(), lock)
		check(errors.Join(err, c.Repository.Commit(t.Context(), m)))
	}
	c.Inventory, err = c.Repository.Inventory(t.Context(), "c")
	check(err)
	c.Base, c.Log.Segments = c.Inventory.Snapshots[0], make([]catalog.Segment, 1)

	from := source{Repository: c.Repository, Keys: keys}
	chosen := &etcdplan.Restore{Cluster: "c", Bundles: []string{c.Base.ID, c.Inventory.Snapshots[1].ID}}

	denied := errors.New("denied")
	for _, tc := range []struct {
		snapshot int
		fault    error
		bundles  int
	}{{0, nil, 2}, {0, denied, 0}, {0, store.ErrNotFound, 0}, {1, denied, 0}, {1, store.ErrUnavailable, 0}, {1, store.ErrNotFound, 1}} {
		clear(faults)
		faults[c.Inventory.Snapshots[tc.snapshot].Ref().ManifestPath()] = tc.fault
		if ids, err := chooseBundles(t.Context(), c, keys); len(ids) != tc.bundles || (err != nil) != (tc.bundles == 0) {
			t.Errorf("%+v: got %v, and %v", tc, ids, err)
		}
		if bundles, err := openBundles(t.Context(), from, chosen); !errors.Is(err, tc.fault) || (len(bundles) == 2) != (tc.fault == nil) {
			t.Errorf("%+v, once both were chosen: got %d bundles, and %v", tc, len(bundles), err)
		}
	}
}
