package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// ErrNoBackup marks a repository that does not hold what was asked for.
var ErrNoBackup = errors.New("no backup")

// Locate completes a reference, and takes the inventory of its cluster. Its ID may stay empty, and its cluster may be
// empty where only one can be meant.
func (r Repository) Locate(ctx context.Context, want Ref) (Inventory, Ref, error) {
	clusters, err := r.clusters(ctx, want.Cluster)
	if err != nil {
		return Inventory{}, Ref{}, err
	}
	// The usual case is settled by the inventory alone, which spares a round trip.
	if len(clusters) == 1 {
		inv, err := r.Inventory(ctx, clusters[0])
		if i := slices.IndexFunc(inv.Snapshots, func(m Manifest) bool { return strings.EqualFold(m.ID, want.ID) }); i >= 0 {
			return inv, inv.Snapshots[i].Ref(), nil
		} else if err != nil || want.ID == "" && len(inv.Snapshots) > 0 {
			return inv, Ref{Cluster: inv.Cluster}, err
		}
	}
	ref, err := r.search(ctx, clusters, want)
	if err != nil {
		return Inventory{}, Ref{}, err
	}
	inv, err := r.Inventory(ctx, ref.Cluster)
	return inv, ref, err
}

// search reads no manifest, and so also finds a backup whose manifest is damaged.
func (r Repository) search(ctx context.Context, clusters []string, want Ref) (Ref, error) {
	refs, err := r.refs(ctx, clusters)
	if err != nil {
		return Ref{}, err
	}
	refs = slices.DeleteFunc(refs, func(ref Ref) bool { return want.ID != "" && !strings.EqualFold(ref.ID, want.ID) })
	switch {
	case len(refs) == 0:
		return Ref{}, r.missing(ctx, want)
	case refs[0].Cluster != refs[len(refs)-1].Cluster:
		return Ref{}, fmt.Errorf("%s holds several clusters: choose one with --cluster:%s", r.Store.URL(""), r.describe(ctx, refs))
	case want.ID == "":
		return Ref{Cluster: refs[0].Cluster}, nil
	}
	return refs[0], nil
}

func (r Repository) missing(ctx context.Context, want Ref) error {
	what := ErrNoBackup
	if want.ID != "" {
		what = fmt.Errorf("%w %q", what, want.ID)
	}
	if want.Cluster != "" {
		what = fmt.Errorf("%w of cluster %q", what, want.Cluster)
	}
	clusters, _ := r.clusters(ctx, "")
	if all, err := r.refs(ctx, clusters); err == nil && len(all) > 0 {
		return fmt.Errorf("%s holds %w. Its clusters are:%s", r.Store.URL(""), what, r.describe(ctx, all))
	}
	if entries, _ := r.Store.List(ctx, snapshots); slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Name == snapshots && e.Dir }) {
		return fmt.Errorf("%s holds %w, but looks like one cluster's directory: give its parent, and its name with --cluster", r.Store.URL(""), what)
	}
	if entries, _ := r.Store.List(ctx, "Full-"); len(entries) > 0 {
		return fmt.Errorf("%s holds %w, but looks like the directory %s of etcd-backup-restore: give its parent", r.Store.URL(""), what, GardenerCluster)
	}
	return fmt.Errorf("%s holds %w", r.Store.URL(""), what)
}

// describe gives a line for each cluster in refs, with what its last manifest says of it.
func (r Repository) describe(ctx context.Context, refs []Ref) string {
	var last []Ref
	for i, ref := range refs {
		if i == len(refs)-1 || refs[i+1].Cluster != ref.Cluster {
			last = append(last, ref)
		}
	}
	lines, _ := each(ctx, last, func(ctx context.Context, ref Ref) (string, error) {
		line := "\n  " + ref.Cluster
		if m, err := r.Read(ctx, ref); err == nil {
			line += fmt.Sprintf("  %q, backed up %s", m.Source, m.TakenAt.Format(time.RFC3339))
		}
		return line, nil
	})
	return strings.Join(lines, "")
}
