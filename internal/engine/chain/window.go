// Package chain works out what a repository can restore, and from which snapshot and segments.
package chain

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// Point is a state of the cluster.
type Point struct {
	Revision int64     `json:"revision"`
	Time     time.Time `json:"time"`
}

func (p Point) String() string {
	return fmt.Sprintf("revision %d (%s)", p.Revision, p.Time.UTC().Format(time.RFC3339Nano))
}

// Window is a stretch in which every revision can be restored. A snapshot with no log after it is one of no length.
type Window struct {
	// Timeline is empty for a snapshot that has none.
	Timeline string `json:"timeline,omitempty"`
	From     Point  `json:"from"`
	To       Point  `json:"to"`

	// bases are its snapshots, and segments those of its log, by revision.
	bases    []catalog.Manifest
	segments []catalog.Segment
}

// Logged reports whether the window is more than a snapshot.
func (w Window) Logged() bool { return len(w.segments) > 0 }

// Gap is a stretch between two points in which nothing can be restored or, for an outage, only by revision.
type Gap struct {
	After  Point  `json:"after"`
	Before Point  `json:"before"`
	Cause  string `json:"cause"`
}

// run is segments that leave no revision out.
type run struct {
	segments []catalog.Segment
	last     int64
}

func runsOf(segments []catalog.Segment) (runs []run) {
	for _, s := range segments {
		if len(runs) == 0 || s.First > runs[len(runs)-1].last+1 {
			runs = append(runs, run{})
		}
		r := &runs[len(runs)-1]
		r.segments, r.last = append(r.segments, s), max(r.last, s.Last)
	}
	return runs
}

// Windows lists a cluster's by the time of their ends.
func Windows(inv catalog.Inventory) (windows []Window) {
	runs, opened := map[string][]run{}, map[*run]int{}
	for _, t := range inv.Timelines {
		runs[t.ID] = runsOf(t.Segments)
	}
	for _, m := range slices.SortedStableFunc(slices.Values(inv.Snapshots), func(a, b catalog.Manifest) int { return cmp.Compare(a.Revision, b.Revision) }) {
		at, own := Point{m.Revision, m.TakenAt}, runs[m.Timeline]
		i := sort.Search(len(own), func(i int) bool { return own[i].last >= m.Revision })
		if i == len(own) || own[i].segments[0].First > m.Revision+1 {
			windows = append(windows, Window{Timeline: m.Timeline, From: at, To: at, bases: []catalog.Manifest{m}})
			continue
		}
		r := &own[i]
		if _, ok := opened[r]; !ok {
			// The snapshot may hold writes from just after it began, which are sure to have been made by the end of their segment.
			if j := slices.IndexFunc(r.segments, func(s catalog.Segment) bool { return s.Last >= m.Revision }); r.segments[j].First <= m.Revision && r.segments[j].Until.After(at.Time) {
				at.Time = r.segments[j].Until
			}
			opened[r] = len(windows)
			windows = append(windows, Window{Timeline: m.Timeline, From: at, To: Point{r.last, endOf(r.segments)}, segments: r.segments})
		}
		w := &windows[opened[r]]
		if w.bases = append(w.bases, m); m.Revision == w.To.Revision && m.TakenAt.After(w.To.Time) {
			w.To.Time = m.TakenAt
		}
	}
	slices.SortStableFunc(windows, func(a, b Window) int {
		return cmp.Or(a.To.Time.Compare(b.To.Time), cmp.Compare(a.To.Revision, b.To.Revision))
	})
	return windows
}

// endOf is the last moment of which the segments tell.
func endOf(segments []catalog.Segment) (end time.Time) {
	for _, s := range segments {
		if s.Until.After(end) {
			end = s.Until
		}
	}
	return end
}

// Gaps lists what lies between the windows of a cluster's timelines, and the log that follows the last and cannot be
// reached.
func Gaps(inv catalog.Inventory, windows []Window) (gaps []Gap) {
	var last *Window
	for _, t := range inv.Timelines {
		own := slices.DeleteFunc(slices.Clone(windows), func(w Window) bool { return w.Timeline != t.ID })
		for i, w := range own {
			// A snapshot whose log has been pruned is no loss.
			if !w.Logged() && i < len(own)-1 {
				continue
			}
			switch {
			case last == nil:
			case last.Timeline != t.ID:
				gaps = append(gaps, Gap{last.To, w.From, cmp.Or(t.Cause, "another timeline began")})
			case last.To.Revision < w.From.Revision-1:
				gaps = append(gaps, Gap{last.To, w.From, "the log lacks these revisions"})
			}
			last = &own[i]
		}
		if gap, ok := cutOff(t, own); ok {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// cutOff finds log that lies beyond all of a timeline's windows.
func cutOff(t catalog.Timeline, windows []Window) (Gap, bool) {
	revision, until := t.End()
	reach := Point{t.Revision, t.StartedAt}
	var based bool
	for _, w := range windows {
		if w.Timeline == t.ID && (!based || w.To.Revision > reach.Revision) {
			reach, based = w.To, true
		}
	}
	if !based {
		return Gap{reach, Point{revision, until}, "timeline " + t.ID + " has no snapshot"}, true
	}
	missing := revision
	if i := slices.IndexFunc(t.Segments, func(s catalog.Segment) bool { return s.Last > reach.Revision }); i >= 0 {
		missing = t.Segments[i].First - 1
	}
	return Gap{reach, Point{revision, until}, fmt.Sprintf("the log lacks revisions %d to %d", reach.Revision+1, missing)}, revision > reach.Revision
}

// Outages lists where the window's revisions have no true times.
func (w Window) Outages() (outages []Gap) {
	for _, s := range w.segments {
		if n := len(outages) - 1; s.Late && n >= 0 && s.First <= outages[n].Before.Revision+1 {
			outages[n].Before = Point{max(s.Last, outages[n].Before.Revision), s.Until}
		} else if s.Late && s.Last > w.From.Revision {
			outages = append(outages, Gap{Point{s.First - 1, s.From}, Point{s.Last, s.Until}, "the recorder was away: restore by revision"})
		}
	}
	return outages
}

// Tail is the log after the window's newest snapshot, which is what a restore of its end has to read.
func (w Window) Tail() (base catalog.Manifest, segments int, bytes int64) {
	base = w.bases[len(w.bases)-1]
	for _, s := range w.segments {
		if s.Last > base.Revision {
			segments, bytes = segments+1, bytes+s.Size
		}
	}
	return base, segments, bytes
}

// Reaching returns the window that holds the end of a timeline. Without one, the timeline needs a snapshot.
func Reaching(inv catalog.Inventory, timeline string) (found Window, ok bool) {
	var end int64
	for _, t := range inv.Timelines {
		if t.ID == timeline {
			end, _ = t.End()
		}
	}
	for _, w := range Windows(inv) {
		if w.Timeline == timeline && w.To.Revision >= end && slices.ContainsFunc(w.bases, inv.Whole) {
			found, ok = w, true
		}
	}
	return found, ok
}
