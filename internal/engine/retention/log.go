package retention

import (
	"fmt"
	"math"
	"slices"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// superseded reports whether the same cluster is known to have gone on, and can be restored, on a later timeline or without one.
func (p planner) superseded(i int) bool {
	revision, end := p.inv.Timelines[i].End()
	unlogged := p.good(func(m catalog.Manifest) bool { return m.Timeline == "" && m.Revision > revision })
	return p.inv.Timelines[i].Exclusive && len(unlogged) > 0 && unlogged[len(unlogged)-1].TakenAt.Sub(end) > abandonedAfter || slices.ContainsFunc(p.inv.Timelines[i+1:], func(next catalog.Timeline) bool {
		return next.Exclusive && !end.After(next.StartedAt) && len(p.good(func(m catalog.Manifest) bool { return m.Timeline == next.ID })) > 0
	})
}

// logStart keeps the snapshot that the oldest wanted moment is restored from, and returns the first revision of the log
// that is needed, with the reason.
func (p planner) logStart(t catalog.Timeline, superseded bool) (from int64, reason string) {
	cutoff := p.now.Add(-p.policy.Log)
	own := p.good(func(m catalog.Manifest) bool { return m.Timeline == t.ID })
	switch _, end := t.End(); {
	case superseded && !end.After(cutoff):
		from = math.MaxInt64
	case len(own) == 0:
		reason = "its timeline may yet get a snapshot"
	default:
		first := own[0]
		for _, m := range own {
			if !m.TakenAt.After(cutoff) {
				first = m
			}
		}
		p.keep(first.ID, "the change log starts from it")
		p.keep(own[len(own)-1].ID, "it is the newest of its timeline")
		from, reason = first.Revision, "it follows snapshot "+first.ID
	}
	for _, m := range own {
		if m.Revision < from && slices.Contains(p.reasons[m.ID], beingRead) {
			from, reason = m.Revision, beingRead
		}
	}
	return from, reason
}

func (p planner) planLog(t catalog.Timeline, superseded bool) []Decision {
	from, reason := p.logStart(t, superseded)
	var kept, dropped []catalog.Segment
	for _, s := range t.Segments {
		if s.Last >= from {
			kept = append(kept, s)
		} else {
			dropped = append(dropped, s)
		}
	}
	decisions := append(
		describeLog(Decision{Reason: fmt.Sprintf("no moment of the last %s needs it", p.policy.Log)}, t, dropped),
		describeLog(Decision{Keep: true, Reason: reason}, t, kept)...)

	over := from == math.MaxInt64 && !slices.ContainsFunc(p.inv.Snapshots, func(m catalog.Manifest) bool { return m.Timeline == t.ID && p.reasons[m.ID] != nil })
	var hashes []string
	for i, hash := range t.Hashes {
		if over || i < len(t.Hashes)-2 {
			hashes = append(hashes, hash.Path)
		}
	}
	if len(hashes) > 0 {
		decisions = append(decisions, Decision{What: "old hashes of timeline " + t.ID, Reason: "a drill uses the newest", steps: [][]string{hashes}})
	}
	if over {
		decisions = append(decisions, Decision{What: "timeline " + t.ID, Reason: "nothing of it is left", steps: [][]string{{t.Path()}}})
	}
	return decisions
}

func describeLog(d Decision, t catalog.Timeline, segments []catalog.Segment) []Decision {
	if len(segments) == 0 {
		return nil
	}
	d.What = fmt.Sprintf("%d segments of timeline %s, revisions %d to %d", len(segments), t.ID, segments[0].First, segments[len(segments)-1].Last)
	for batch := range slices.Chunk(segments, 1000) {
		var paths []string
		for _, s := range batch {
			paths, d.Bytes = append(paths, s.Path), d.Bytes+s.Size
		}
		d.steps = append(d.steps, paths)
	}
	return []Decision{d}
}
