package chain

import (
	"context"
	"slices"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// Past reports whether a point is later than the target, whose Backup is not looked at. Every point is past none.
func (t Target) Past(p Point) bool {
	return p.Revision > t.Revision && (t.Time.IsZero() || !p.Time.Before(t.Time))
}

// History is all that a repository can tell of a cluster.
type History struct {
	// Chains lead through one window each, oldest first.
	Chains []Chain
	// Since is the target, with a backup replaced by its revision.
	Since Target
	// Unreadable is that of the inventory, and Lost is log that no snapshot leads to.
	Unreadable []error
	Lost       []Gap
}

// ReadHistory starts at the last snapshot that is not past the target, or else at the first.
func ReadHistory(ctx context.Context, repo catalog.Repository, since Target) (h History, err error) {
	c, err := locate(ctx, repo, since)
	if err != nil {
		return h, err
	}
	h.Since, h.Unreadable = since, c.Inventory.Unreadable
	if since.Backup != "" {
		h.Since.Revision = c.Base.Revision
	}
	windows := slices.DeleteFunc(Windows(c.Inventory), func(w Window) bool { return !since.admits(w.Timeline) })
	if len(windows) == 0 {
		return h, c.noWindow(since)
	}
	slices.SortStableFunc(windows, func(a, b Window) int { return a.bases[0].TakenAt.Compare(b.bases[0].TakenAt) })
	for _, w := range windows {
		if !w.Logged() && slices.ContainsFunc(windows, w.inside) {
			continue
		}
		var base catalog.Manifest
		for _, m := range w.bases {
			if base.ID == "" || c.Inventory.Whole(m) && (!c.Inventory.Whole(base) || !h.Since.Past(Point{m.Revision, m.TakenAt})) {
				base = m
			}
		}
		if !h.Since.Past(Point{base.Revision, base.TakenAt}) {
			h.Chains = nil
		}
		h.Chains = append(h.Chains, c.through(w, base, w.To.Revision))
	}
	for _, t := range c.Inventory.Timelines {
		if gap, ok := cutOff(t, windows); ok && since.admits(t.ID) && gap.Before.Revision > gap.After.Revision {
			h.Lost = append(h.Lost, gap)
		}
	}
	return h, nil
}

// inside reports whether a lone snapshot tells nothing that the other window's log does not.
func (w Window) inside(other Window) bool {
	return other.Logged() && w.bases[0].Etcd.ClusterID == other.bases[0].Etcd.ClusterID && other.From.Revision <= w.From.Revision && w.To.Revision <= other.To.Revision
}

// Following is the snapshot alone that comes soonest after a revision. etcd's own history in it may reach back that far.
func Following(ctx context.Context, repo catalog.Repository, target Target) (Chain, bool) {
	c, err := locate(ctx, repo, target)
	for _, m := range c.Inventory.Snapshots {
		if target.admits(m.Timeline) && m.Origin != catalog.Fold && m.Revision > target.Revision && (c.Base.ID == "" || m.Revision < c.Base.Revision) {
			c.Base = m
		}
	}
	return c, err == nil && c.Base.ID != ""
}
