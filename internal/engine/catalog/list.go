package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const parallelReads = 16

// Listing is a set of snapshots.
type Listing struct {
	// Manifests is ordered by cluster, then oldest first.
	Manifests []Manifest
	// Unreadable has an error for each manifest that is listed but cannot be used.
	Unreadable []error
}

// List reads the manifests of one cluster, or of all when cluster is empty. Finding none is ErrNoBackup.
func (r Repository) List(ctx context.Context, cluster string) (Listing, error) {
	refs, err := r.refs(ctx, cluster)
	if err != nil {
		return Listing{}, err
	}
	if len(refs) == 0 {
		return Listing{}, r.missing(ctx, Ref{Cluster: cluster})
	}
	return r.read(ctx, refs)
}

// refs lists the snapshots of one cluster or of all, ordered by cluster and ID, without reading their manifests.
func (r Repository) refs(ctx context.Context, cluster string) ([]Ref, error) {
	clusters, err := r.clusters(ctx, cluster)
	if err != nil {
		return nil, err
	}
	found, err := each(ctx, clusters, func(ctx context.Context, cluster string) (refs []Ref, _ error) {
		entries, err := r.Store.List(ctx, snapshotDir(cluster))
		for _, e := range entries {
			if id, ok := manifestID(cluster, e.Name); ok && !e.Dir {
				refs = append(refs, Ref{Cluster: cluster, ID: id})
			}
		}
		return refs, err
	})
	refs := slices.Concat(found...)
	slices.SortFunc(refs, func(a, b Ref) int {
		return cmp.Or(strings.Compare(a.Cluster, b.Cluster), strings.Compare(a.ID, b.ID))
	})
	return refs, err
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

func (r Repository) read(ctx context.Context, refs []Ref) (Listing, error) {
	type outcome struct {
		manifest Manifest
		err      error
	}
	outcomes, err := each(ctx, refs, func(ctx context.Context, ref Ref) (outcome, error) {
		m, err := r.Read(ctx, ref)
		if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
			return outcome{}, cmp.Or(err, ctx.Err())
		}
		return outcome{m, err}, nil
	})
	if err != nil {
		return Listing{}, err
	}
	var listing Listing
	for _, o := range outcomes {
		if o.err != nil {
			listing.Unreadable = append(listing.Unreadable, o.err)
		} else {
			listing.Manifests = append(listing.Manifests, o.manifest)
		}
	}
	slices.SortStableFunc(listing.Manifests, func(a, b Manifest) int {
		return cmp.Or(strings.Compare(a.Cluster, b.Cluster), a.TakenAt.Compare(b.TakenAt), cmp.Compare(a.Revision, b.Revision))
	})
	return listing, nil
}

// each maps work over inputs, a few at a time, and stops at the first error.
func each[In, Out any](ctx context.Context, inputs []In, work func(context.Context, In) (Out, error)) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, input := range inputs {
		group.Go(func() (err error) {
			outputs[i], err = work(ctx, input)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("cannot list the backups: %w", err)
	}
	return outputs, nil
}
