package catalog

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Inventory is all that a repository holds of one cluster. Taking it needs no key.
type Inventory struct {
	Cluster string
	// Snapshots and Timelines are oldest first.
	Snapshots []Manifest
	Timelines []Timeline
	// Objects are the stored snapshots by their names, whether or not a manifest names them.
	Objects map[string]store.Entry
	// Unreadable has an error for each manifest or timeline that is listed but cannot be used.
	Unreadable []error
	// ReadOnly says that it is all Gardener's.
	ReadOnly bool
}

// Whole reports whether a snapshot's object is there, with the length that was written.
func (inv Inventory) Whole(m Manifest) bool {
	return inv.Objects[m.ObjectPath()].Size == m.Object.Size
}

func (inv Inventory) empty() bool {
	return len(inv.Snapshots)+len(inv.Timelines)+len(inv.Unreadable) == 0
}

// Inventories takes that of one cluster, or of all when cluster is empty. Finding nothing is ErrNoBackup.
func (r Repository) Inventories(ctx context.Context, cluster string) ([]Inventory, error) {
	clusters, err := r.clusters(ctx, cluster)
	if err != nil {
		return nil, err
	}
	slices.Sort(clusters)
	all, err := each(ctx, clusters, r.Inventory)
	if all = slices.DeleteFunc(all, Inventory.empty); err == nil && len(all) == 0 {
		return nil, r.missing(ctx, Ref{Cluster: cluster})
	}
	return all, err
}

// Inventory returns all of a cluster's or an error, never a part.
func (r Repository) Inventory(outer context.Context, cluster string) (Inventory, error) {
	inv := Inventory{Cluster: cluster, Objects: map[string]store.Entry{}}
	var timelines []Timeline
	var unreadable []error
	group, ctx := errgroup.WithContext(outer)
	group.Go(func() error { return r.listSnapshots(ctx, &inv) })
	group.Go(func() (err error) {
		timelines, unreadable, err = r.Timelines(ctx, cluster)
		return err
	})
	if err := group.Wait(); err != nil {
		return Inventory{}, err
	}
	inv.Timelines, inv.Unreadable = timelines, append(inv.Unreadable, unreadable...)
	if inv.empty() && len(inv.Objects) == 0 {
		return r.gardenerInventory(outer, cluster)
	}
	return inv, nil
}

func (r Repository) listSnapshots(ctx context.Context, inv *Inventory) error {
	entries, err := r.listSnapshotDir(ctx, inv.Cluster)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if objectPattern.MatchString(path.Base(e.Name)) && !e.Dir {
			inv.Objects[e.Name] = e
		}
	}
	outcomes, err := each(ctx, refsAmong(inv.Cluster, entries), func(ctx context.Context, ref Ref) (outcome[Manifest], error) {
		return attempt(ctx, func() (Manifest, error) { return r.Read(ctx, ref) })
	})
	for _, o := range outcomes {
		if o.err == nil {
			inv.Snapshots = append(inv.Snapshots, o.value)
		} else if !errors.Is(o.err, store.ErrNotFound) { // That one has been pruned since the listing.
			inv.Unreadable = append(inv.Unreadable, o.err)
		}
	}
	slices.SortFunc(inv.Snapshots, func(a, b Manifest) int {
		return cmp.Or(a.TakenAt.Compare(b.TakenAt), cmp.Compare(a.Revision, b.Revision), cmp.Compare(a.ID, b.ID))
	})
	return err
}

// outcome is an object, or why it cannot be used.
type outcome[T any] struct {
	value T
	err   error
}

// attempt fails only if trying again may help.
func attempt[T any](ctx context.Context, read func() (T, error)) (outcome[T], error) {
	value, err := read()
	if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
		return outcome[T]{}, cmp.Or(err, ctx.Err())
	}
	return outcome[T]{value, err}, nil
}
