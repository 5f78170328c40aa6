package catalog

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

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

// Managed lists the snapshots that retention covers and that are whole, oldest first.
func (inv Inventory) Managed() []Manifest {
	return slices.DeleteFunc(slices.Clone(inv.Snapshots), func(m Manifest) bool { return !m.Prunable() || !inv.Whole(m) })
}

// Unlisted is that of one of its timelines.
func (inv Inventory) Unlisted(timeline string) error {
	if i := slices.IndexFunc(inv.Timelines, func(t Timeline) bool { return t.ID == timeline }); i >= 0 {
		return inv.Timelines[i].Unlisted
	}
	return nil
}

func (inv Inventory) empty() bool {
	return len(inv.Snapshots)+len(inv.Timelines)+len(inv.Unreadable) == 0
}

// Summarize takes the inventory of one cluster, or of all when cluster is empty, and keeps only what summarize makes of
// each: together, the segments of a fleet would take gigabytes. Finding nothing is ErrNoBackup.
func Summarize[T any](ctx context.Context, r Repository, cluster string, summarize func(Inventory) T) (summaries []T, _ error) {
	clusters, err := r.clusters(ctx, cluster)
	if err != nil {
		return nil, err
	}
	slices.Sort(clusters)
	var room allowance
	found, err := each(ctx, clusters, func(ctx context.Context, cluster string) ([]T, error) {
		inv, err := r.inventory(ctx, cluster, &room)
		if err != nil || inv.empty() {
			return nil, err
		}
		return []T{summarize(inv)}, nil
	})
	switch summaries = slices.Concat(found...); {
	case errors.Is(err, errTooManyManifests) && len(clusters) > 1:
		return nil, fmt.Errorf("%w: take one cluster at a time, with --cluster", err)
	case err == nil && len(summaries) == 0:
		return nil, r.missing(ctx, Ref{Cluster: cluster})
	}
	return summaries, err
}

// Inventory returns all of a cluster's or an error, never a part.
func (r Repository) Inventory(ctx context.Context, cluster string) (Inventory, error) {
	return r.inventory(ctx, cluster, &allowance{})
}

func (r Repository) inventory(outer context.Context, cluster string, room *allowance) (Inventory, error) {
	inv := Inventory{Cluster: cluster, Objects: map[string]store.Entry{}}
	var timelines []Timeline
	var unreadable []error
	group, ctx := errgroup.WithContext(outer)
	group.Go(func() error { return r.listSnapshots(ctx, &inv, room) })
	group.Go(func() (err error) {
		timelines, unreadable, err = r.timelines(ctx, cluster, room)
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

func (r Repository) listSnapshots(ctx context.Context, inv *Inventory, room *allowance) error {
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
		m, size, err := r.read(ctx, ref)
		if err != nil {
			size = len(err.Error())
		} else if len(m.Bundle.Sealed) > 0 {
			size -= base64.StdEncoding.EncodedLen(len(m.Bundle.Sealed))
			m.Bundle.Sealed, m.Bundle.leftIn = nil, r.Store
		}
		return outcome[Manifest]{m, err}, cmp.Or(passing(ctx, err), room.spend(size))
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

// passing is a read's error only if trying again may help.
func passing(ctx context.Context, err error) error {
	if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	return nil
}

// maxInventory is room for about 300,000 snapshots.
const maxInventory = 256 << 20

var errTooManyManifests = fmt.Errorf("the manifests come to more than the limit of %d MiB for one listing", maxInventory>>20)

// allowance counts the bytes of manifests and timelines that one listing has taken in.
type allowance struct{ spent atomic.Int64 }

func (a *allowance) spend(size int) error {
	if a.spent.Add(int64(size)) > maxInventory {
		return errTooManyManifests
	}
	return nil
}
