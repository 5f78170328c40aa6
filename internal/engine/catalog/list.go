package catalog

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const parallelReads = 16

// refs lists the snapshots of some clusters, ordered by cluster and ID, without reading their manifests.
func (r Repository) refs(ctx context.Context, clusters []string) ([]Ref, error) {
	found, err := each(ctx, clusters, func(ctx context.Context, cluster string) ([]Ref, error) {
		entries, err := r.listSnapshotDir(ctx, cluster)
		if len(entries) > 0 || err != nil {
			return refsAmong(cluster, entries), err
		}
		inv, err := r.gardenerInventory(ctx, cluster)
		refs := make([]Ref, len(inv.Snapshots))
		for i, m := range inv.Snapshots {
			refs[i] = m.Ref()
		}
		return refs, err
	})
	refs := slices.Concat(found...)
	slices.SortFunc(refs, func(a, b Ref) int {
		return cmp.Or(strings.Compare(a.Cluster, b.Cluster), strings.Compare(a.ID, b.ID))
	})
	return refs, err
}

func (r Repository) listSnapshotDir(ctx context.Context, cluster string) ([]store.Entry, error) {
	entries, err := r.Store.List(ctx, snapshotDir(cluster))
	if err != nil {
		return nil, fmt.Errorf("cannot list the backups: %w", err)
	}
	return entries, nil
}

func refsAmong(cluster string, entries []store.Entry) (refs []Ref) {
	for _, e := range entries {
		if id, ok := idOfManifest(path.Base(e.Name)); ok && !e.Dir {
			refs = append(refs, Ref{Cluster: cluster, ID: id})
		}
	}
	return refs
}

func (r Repository) clusters(ctx context.Context, only string) ([]string, error) {
	if only != "" {
		return []string{only}, CheckCluster(only)
	}
	entries, err := r.Store.List(ctx, "")
	var clusters []string
	for _, e := range entries {
		if e.Dir && CheckCluster(e.Name) == nil {
			clusters = append(clusters, e.Name)
		}
	}
	return clusters, err
}

// each maps work over inputs, a few at a time, and stops at the first error.
func each[In, Out any](ctx context.Context, inputs []In, work func(context.Context, In) (Out, error)) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, input := range inputs {
		group.Go(func() (err error) {
			if err = context.Cause(ctx); err == nil {
				outputs[i], err = work(ctx, input)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return outputs, nil
}
