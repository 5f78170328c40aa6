package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

// ErrUnreachable marks a point that the repository cannot restore.
var ErrUnreachable = errors.New("cannot be restored")

// Target is a point to restore. With none of Backup, Revision and Time, it is the newest.
type Target struct {
	// Cluster and Timeline may be empty where only one can be meant.
	Cluster, Timeline string
	Backup            string
	Revision          int64
	Time              time.Time
}

// Chain is a snapshot, and the log that leads from it to a point.
type Chain struct {
	Repository catalog.Repository
	Inventory  catalog.Inventory
	Base       catalog.Manifest
	Log        changelog.Span
	Warnings   []string
	// Exact says that this very revision was asked for, so that a snapshot that turns out to be newer will not do.
	Exact bool
}

// Revision is that of the point.
func (c Chain) Revision() int64 { return max(c.Base.Revision, c.Log.Until) }

// HighestRevision is the highest that the cluster is known to have had.
func (c Chain) HighestRevision() (highest int64) {
	for _, m := range c.Inventory.Snapshots {
		highest = max(highest, m.Revision)
	}
	for _, t := range c.Inventory.Timelines {
		end, _ := t.End()
		highest = max(highest, end)
	}
	return highest
}

// From is the chain to the same point from another of its timeline's snapshots, if the log reaches that far back.
func (c Chain) From(base catalog.Manifest) (Chain, bool) {
	for _, w := range Windows(c.Inventory) {
		if w.Timeline == c.Base.Timeline && w.From.Revision <= base.Revision && base.Revision <= c.Revision() && c.Revision() <= w.To.Revision {
			return c.through(w, base, c.Revision()), true
		}
	}
	return c, false
}

// Choose finds the chain to a target. Only a time needs keys.
func Choose(ctx context.Context, repo catalog.Repository, keys crypt.Keyring, target Target) (Chain, error) {
	c, err := locate(ctx, repo, target)
	if err != nil || target.Backup != "" {
		return c, err
	}
	windows := slices.DeleteFunc(Windows(c.Inventory), func(w Window) bool { return !target.admits(w.Timeline) })
	unreadable := errors.Join(c.Inventory.Unreadable...)
	switch {
	case unreadable != nil && target.Revision == 0 && target.Time.IsZero():
		// Falling back to an older point would lose data without anyone having decided to.
		return Chain{}, fmt.Errorf("cannot tell which point is the newest, so name one with --backup or --to-revision: %w", unreadable)
	case len(windows) == 0:
		return Chain{}, c.noWindow(target)
	case target.Revision != 0:
		c, err = c.atRevision(windows, target.Revision)
	case !target.Time.IsZero():
		c, err = c.atTime(ctx, keys, windows, target.Time)
	default:
		return c.newest(windows)
	}
	if err != nil {
		return Chain{}, errors.Join(err, unreadable)
	}
	c.Exact = true
	return c, nil
}

// locate takes the inventory of the target's cluster, and finds its backup if it names one.
func locate(ctx context.Context, repo catalog.Repository, target Target) (Chain, error) {
	inventory, ref, err := repo.Locate(ctx, catalog.Ref{Cluster: target.Cluster, ID: target.Backup})
	c := Chain{Repository: repo, Inventory: inventory}
	if err != nil || ref.ID == "" {
		return c, err
	}
	if i := slices.IndexFunc(c.Inventory.Snapshots, func(m catalog.Manifest) bool { return m.ID == ref.ID }); i >= 0 {
		c.Base = c.Inventory.Snapshots[i]
	} else {
		c.Base, err = repo.Read(ctx, ref)
	}
	return c, err
}

func (t Target) admits(timeline string) bool {
	return t.Timeline == "" || strings.EqualFold(timeline, t.Timeline)
}

func (c Chain) noWindow(target Target) error {
	return errors.Join(fmt.Errorf("cluster %s has %w on timeline %q", c.Inventory.Cluster, catalog.ErrNoBackup, target.Timeline), errors.Join(c.Inventory.Unreadable...))
}

// within starts from the newest snapshot that is not past the revision, and whose object is not known to be damaged.
func (c Chain) within(w Window, revision int64) Chain {
	var base catalog.Manifest
	for _, m := range w.bases {
		if m.Revision <= revision && (base.ID == "" || !w.mayBePast(m, revision)) && (c.Inventory.Whole(m) || !c.Inventory.Whole(base) || base.ID == "") {
			base = m
		}
	}
	return c.through(w, base, revision)
}

// mayBePast allows for a snapshot of Gardener's that is newer than its name says, by up to the delta after it.
func (w Window) mayBePast(m catalog.Manifest, revision int64) bool {
	next := slices.IndexFunc(w.segments, func(s catalog.Segment) bool { return s.Last > m.Revision })
	return m.Origin == catalog.Gardener && next >= 0 && revision < w.segments[next].Last
}

// through is the chain from a snapshot to a revision.
func (c Chain) through(w Window, base catalog.Manifest, revision int64) Chain {
	c.Base, c.Log = base, changelog.Span{Store: c.Repository.Store, Timeline: w.Timeline, After: base.Revision, Until: revision}
	for _, s := range w.segments {
		if s.Last > base.Revision && s.First <= revision && s.First <= s.Last && revision > base.Revision {
			c.Log.Segments = append(c.Log.Segments, s)
		}
	}
	return c
}

func (c Chain) newest(windows []Window) (Chain, error) {
	last := windows[len(windows)-1]
	furthest := slices.MaxFunc(windows, func(a, b Window) int { return cmp.Compare(a.To.Revision, b.To.Revision) })
	switch {
	case furthest.To.Revision == last.To.Revision:
	case last.overtakenBy(furthest):
		last = furthest
	default:
		return Chain{}, fmt.Errorf("the newest point, %s, is behind the earlier %s: etcd lost data or was replaced in between, so name one with --backup, --timeline or --to-revision",
			last.describe(last.To), furthest.describe(furthest.To))
	}
	for _, t := range c.Inventory.Timelines {
		gap, ok := cutOff(t, Windows(c.Inventory))
		switch {
		case !ok || t.ID != last.Timeline && !gap.Before.Time.After(last.To.Time):
		case slices.ContainsFunc(windows, func(w Window) bool { return w.Timeline == t.ID }):
			return Chain{}, fmt.Errorf("the newest point, %s, %w, since %s. The nearest that can is %s: choose it with --to-revision", gap.Before, ErrUnreachable, gap.Cause, last.describe(last.To))
		default:
			c.Warnings = append(c.Warnings, fmt.Sprintf("the cluster went on to %s, but %s", gap.Before, gap.Cause))
		}
	}
	return c.within(last, last.To.Revision), nil
}

// overtakenBy reports whether the window only seems the newer: its recorder was still catching up when the other, a
// snapshot of the same etcd, was taken.
func (w Window) overtakenBy(other Window) bool {
	if !w.Logged() || w.bases[0].Etcd.ClusterID != other.bases[0].Etcd.ClusterID {
		return false
	}
	last := w.segments[len(w.segments)-1]
	return w.Timeline == other.Timeline || last.Late && last.From.Before(other.To.Time) || w.To.Time.Sub(other.To.Time) < changelog.Precision && !other.Logged()
}

func (w Window) describe(p Point) string {
	if !w.Logged() {
		return fmt.Sprintf("%s in backup %s", p, w.bases[0].ID)
	}
	return fmt.Sprintf("%s on timeline %s", p, w.Timeline)
}

func (c Chain) atRevision(windows []Window, revision int64) (Chain, error) {
	holding := slices.DeleteFunc(slices.Clone(windows), func(w Window) bool { return revision < w.From.Revision || revision > w.To.Revision })
	if len(holding) == 0 {
		return Chain{}, c.refuse(fmt.Sprint("revision ", revision), windows, func(p Point) int64 { return p.Revision - revision })
	}
	w, err := only(holding, fmt.Sprint("revision ", revision))
	return c.within(w, revision), err
}

// only chooses among windows that hold a point, unless they may be of different histories.
func only(holding []Window, what string) (Window, error) {
	var timelines, etcds []string
	chosen := holding[len(holding)-1]
	for _, w := range holding {
		if etcds = append(etcds, w.bases[0].Etcd.ClusterID); w.Timeline != "" {
			timelines, chosen = append(timelines, w.Timeline), w
		}
	}
	slices.Sort(timelines)
	if timelines = slices.Compact(timelines); len(timelines) > 1 {
		return chosen, fmt.Errorf("%s is on the timelines %s: choose one with --timeline", what, strings.Join(timelines, ", "))
	}
	if len(slices.Compact(etcds)) > 1 {
		return chosen, fmt.Errorf("%s is in the backups of more than one etcd: choose with --timeline or --backup", what)
	}
	return chosen, nil
}

// refuse names the nearest points on both sides, and the gap if the target is in one. offset is how far a point is past it.
func (c Chain) refuse(what string, windows []Window, offset func(Point) int64) error {
	var before, after string
	var behind, ahead int64
	for _, w := range windows {
		if d := offset(w.To); d <= 0 && (before == "" || d >= behind) {
			before, behind = w.describe(w.To), d
		} else if d := offset(w.From); d > 0 && (after == "" || d < ahead) {
			after, ahead = w.describe(w.From), d
		}
	}
	why := "it is outside every window"
	for _, gap := range Gaps(c.Inventory, Windows(c.Inventory)) {
		if offset(gap.After) < 0 && offset(gap.Before) >= 0 {
			why = "it is in a gap: " + gap.Cause
		}
	}
	return unreachable(what, why, before, after)
}

func unreachable(what, why string, nearest ...string) error {
	nearest = slices.DeleteFunc(nearest, func(point string) bool { return point == "" })
	return fmt.Errorf("%s %w, since %s. The nearest that can:\n  %s", what, ErrUnreachable, why, strings.Join(nearest, "\n  "))
}

// Pinned finds again a chain that was chosen before, by its snapshot and its revision.
func Pinned(ctx context.Context, repo catalog.Repository, cluster, backup string, revision int64) (Chain, error) {
	c, err := Choose(ctx, repo, crypt.Keyring{}, Target{Cluster: cluster, Backup: backup})
	if err != nil || revision <= c.Base.Revision {
		return c, err
	}
	c.Log.Until, c.Exact = revision, true
	if onward, ok := c.From(c.Base); ok {
		return onward, nil
	}
	return Chain{}, fmt.Errorf("revision %d %w from backup %s any more", revision, ErrUnreachable, backup)
}
