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

// Choice is a snapshot to restore.
type Choice struct {
	Manifest Manifest
	// HighestRevision is the highest revision in any of its cluster's backups.
	HighestRevision int64
}

// Choose finds a snapshot. An empty ID means the newest, and the cluster may be empty where only one can be meant.
func (r Repository) Choose(ctx context.Context, want Ref) (Choice, error) {
	refs, err := r.refs(ctx, want.Cluster)
	if err != nil {
		return Choice{}, err
	}
	matches := slices.DeleteFunc(slices.Clone(refs), func(ref Ref) bool { return want.ID != "" && !strings.EqualFold(ref.ID, want.ID) })
	if len(matches) == 0 {
		return Choice{}, r.missing(ctx, want)
	}
	if matches[0].Cluster != matches[len(matches)-1].Cluster {
		return Choice{}, fmt.Errorf("%s holds several clusters: choose one with --cluster:%s", r.Store.URL(""), r.describe(ctx, matches))
	}
	listing, err := r.read(ctx, slices.DeleteFunc(refs, func(ref Ref) bool { return ref.Cluster != matches[0].Cluster }))
	if err != nil {
		return Choice{}, err
	}

	var choice Choice
	var furthest Manifest
	for _, m := range listing.Manifests {
		if m.Revision >= furthest.Revision {
			furthest = m
		}
		choice = Choice{Manifest: m, HighestRevision: furthest.Revision}
	}
	if want.ID != "" {
		choice.Manifest, err = r.Read(ctx, matches[0])
		return choice, err
	}
	// Falling back to an older backup would lose data without anyone having decided to.
	if err := errors.Join(listing.Unreadable...); err != nil {
		return Choice{}, fmt.Errorf("cannot tell which backup is the newest, so name one with --backup: %w", err)
	}
	if newest := choice.Manifest; newest.Revision < furthest.Revision {
		return Choice{}, fmt.Errorf("the newest backup, %s, is at revision %d, and the earlier %s at %d: etcd lost data or was replaced in between, so name one with --backup",
			newest.ID, newest.Revision, furthest.ID, furthest.Revision)
	}
	return choice, nil
}

func (r Repository) missing(ctx context.Context, want Ref) error {
	what := ErrNoBackup
	if want.ID != "" {
		what = fmt.Errorf("%w %q", what, want.ID)
	}
	if want.Cluster != "" {
		what = fmt.Errorf("%w of cluster %q", what, want.Cluster)
	}
	if all, err := r.refs(ctx, ""); err == nil && len(all) > 0 {
		return fmt.Errorf("%s holds %w. Its clusters are:%s", r.Store.URL(""), what, r.describe(ctx, all))
	}
	if entries, _ := r.Store.List(ctx, snapshots); slices.Contains(entries, store.Entry{Name: snapshots, Dir: true}) {
		return fmt.Errorf("%s holds %w, but looks like one cluster's directory: give its parent, and its name with --cluster", r.Store.URL(""), what)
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
