// Package retention decides what a cluster no longer needs in its repository, and deletes that.
package retention

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// DefaultLog is how long the change log is kept by default.
const DefaultLog = 24 * time.Hour

const day, week = 24 * time.Hour, 7 * 24 * time.Hour

// ExponentialSpan is the age of the oldest snapshot that is kept without a Limit.
const ExponentialSpan = 4 * week

// abandonedAfter is far longer than a backup may take.
const abandonedAfter = 24 * time.Hour

// Policy is how much to keep.
type Policy struct {
	// Limit is a number of snapshots. With 0, or with AlsoExponential, one is kept for each hour of a day, day of a week,
	// and week of four.
	Limit           int
	AlsoExponential bool
	// Log is how far back any moment can be restored.
	Log time.Duration
}

// Decision is what becomes of a snapshot, a stretch of log, or some leftovers.
type Decision struct {
	What   string `json:"what"`
	Keep   bool   `json:"keep"`
	Reason string `json:"reason"`
	Bytes  int64  `json:"bytes"`
	// steps are its objects. Those of one step go only when those of the step before are gone.
	steps [][]string
}

// Plan does no I/O. Its decisions are in the order in which they are safe to carry out.
func Plan(inv catalog.Inventory, holds []catalog.Hold, policy Policy, now time.Time) []Decision {
	p := planner{inv: inv, policy: policy, now: now, reasons: map[string][]string{}}
	p.byPolicy()
	var expired []string
	for _, hold := range holds {
		if hold.Until.After(now) {
			p.keep(hold.Snapshot, beingRead)
		} else {
			expired = append(expired, hold.Path)
		}
	}
	var logs []Decision
	for i, t := range inv.Timelines {
		logs = append(logs, p.planLog(t, p.superseded(i))...)
	}
	return slices.Concat(p.snapshots(), logs, p.leftovers(expired))
}

const beingRead = "it is being read"

type planner struct {
	inv    catalog.Inventory
	policy Policy
	now    time.Time
	// reasons has those for keeping a snapshot, by its ID.
	reasons map[string][]string
}

func (p planner) keep(id, reason string) {
	if !slices.Contains(p.reasons[id], reason) {
		p.reasons[id] = append(p.reasons[id], reason)
	}
}

// good lists the snapshots that retention covers and that could be restored, oldest first.
func (p planner) good(match func(catalog.Manifest) bool) []catalog.Manifest {
	return slices.DeleteFunc(p.inv.Managed(), func(m catalog.Manifest) bool { return !match(m) })
}

func (p planner) byPolicy() {
	exponential := p.policy.Limit == 0 || p.policy.AlsoExponential
	tiers := []struct {
		name       string
		slot, span time.Duration
	}{{"hour", time.Hour, day}, {"day", day, week}, {"week", week, ExponentialSpan}}
	good, taken := p.good(func(catalog.Manifest) bool { return true }), map[string]bool{}
	for i, m := range slices.Backward(good) {
		if i == len(good)-1 {
			p.keep(m.ID, "it is the newest")
		}
		if len(good)-i <= p.policy.Limit {
			p.keep(m.ID, fmt.Sprintf("it is among the newest %d", p.policy.Limit))
		}
		for _, tier := range tiers {
			if slot := fmt.Sprint(tier.name, m.TakenAt.Truncate(tier.slot).Unix()); exponential && !taken[slot] && p.now.Sub(m.TakenAt) <= tier.span {
				taken[slot] = true
				p.keep(m.ID, "it is the last of its "+tier.name)
			}
		}
	}
}

// snapshots deletes the manifest first, so that no backup is ever listed without its object.
func (p planner) snapshots() (decisions []Decision) {
	for _, m := range p.inv.Snapshots {
		d := Decision{What: "snapshot " + m.ID, Keep: true, Bytes: m.Object.Size, steps: [][]string{{m.Ref().ManifestPath()}, {m.ObjectPath()}}}
		switch reasons := p.reasons[m.ID]; {
		case !m.Prunable():
			d.Reason = "it was taken on demand"
		case len(reasons) > 0:
			d.Reason = strings.Join(reasons, "; ")
		case !p.inv.Whole(m):
			d.Reason = "its object is missing or damaged, which someone should look at"
		default:
			d.Keep, d.Reason = false, "the policy no longer asks for it"
		}
		decisions = append(decisions, d)
	}
	return decisions
}

func (p planner) leftovers(expiredHolds []string) (decisions []Decision) {
	orphans := maps.Clone(p.inv.Objects)
	for _, m := range p.inv.Snapshots {
		delete(orphans, m.ObjectPath())
	}
	for _, name := range slices.Sorted(maps.Keys(orphans)) {
		if object := orphans[name]; store.Older(object.Modified, p.now.Add(-abandonedAfter)) {
			decisions = append(decisions, Decision{What: "upload " + path.Base(name), Reason: "it has had no manifest for a day", Bytes: object.Size, steps: [][]string{{name}}})
		}
	}
	if len(expiredHolds) > 0 {
		decisions = append(decisions, Decision{What: "expired holds", Reason: "their readers are gone", steps: [][]string{expiredHolds}})
	}
	return decisions
}
