package chain

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

var (
	daysPattern     = regexp.MustCompile(`^(\d{1,4})d(\d.*)?$`)
	relativePattern = regexp.MustCompile(`^(?:now *- *|-)?([0-9.][0-9.dhms]*[dhms])(?: +ago)?$`)
)

// ParseSpan is time.ParseDuration for a span that may start with days.
func ParseSpan(text string) (time.Duration, error) {
	if parts := daysPattern.FindStringSubmatch(text); parts != nil {
		days, _ := strconv.Atoi(parts[1]) // It is a small number.
		text = strconv.Itoa(24*days) + "h" + parts[2]
	}
	return time.ParseDuration(text)
}

// ParseTime reads an RFC 3339 time, or a time before now such as -90m, 2h30m, "1d ago" or now-10s.
func ParseTime(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if t, err := time.Parse(time.RFC3339Nano, strings.Replace(strings.ToUpper(text), " ", "T", 1)); err == nil && !t.IsZero() {
		return t, nil
	}
	if parts := relativePattern.FindStringSubmatch(strings.ToLower(text)); parts != nil {
		if span, err := ParseSpan(parts[1]); err == nil {
			return now.Add(-span), nil
		}
	}
	return time.Time{}, errors.New("a time is RFC 3339 with its zone, such as 2030-01-02T15:04:05Z, or a span before now, such as 90m or 1d12h")
}

func (c Chain) atTime(ctx context.Context, keys crypt.Keyring, windows []Window, t time.Time) (Chain, error) {
	what := "the time " + t.UTC().Format(time.RFC3339Nano)
	holding := slices.DeleteFunc(slices.Clone(windows), func(w Window) bool { return t.Before(w.bases[0].TakenAt) || t.After(w.To.Time) })
	if len(holding) == 0 {
		return Chain{}, c.refuse(what, windows, func(p Point) int64 { return int64(p.Time.Sub(t)) })
	}
	w, err := only(holding, what)
	if err != nil {
		return Chain{}, err
	}
	seen, err := c.around(ctx, keys, w, t)
	switch {
	case err != nil:
		return Chain{}, err
	case seen.before < w.From.Revision || !w.Logged():
		return Chain{}, unreachable(what, "the snapshot that began by then may hold later writes. It can be restored by its revision", w.describe(w.From))
	case seen.before < w.To.Revision && t.Sub(seen.nextAfter) > changelog.Precision:
		return Chain{}, unreachable(what, "the recorder was away then, and the writes that it caught up have no true times. Each of them can be restored by its revision",
			w.describe(Point{seen.before, seen.nextAfter}), w.describe(seen.resumed))
	}
	return c.within(w, seen.before), nil
}

// surroundings is what the log says of a moment.
type surroundings struct {
	// before is the last revision that is known to have been made by then. The next was made after nextAfter.
	before    int64
	nextAfter time.Time
	// resumed is the first point after the moment whose time is known.
	resumed Point
}

// around opens only the segments whose times enclose t. Where two recorders saw a revision, the closer account counts.
func (c Chain) around(ctx context.Context, keys crypt.Keyring, w Window, t time.Time) (s surroundings, _ error) {
	s.before, s.resumed = w.From.Revision, w.To
	if w.Logged() {
		s.before = w.segments[0].First - 1
	}
	after := map[int64]time.Time{}
	note := func(revision int64, at time.Time) {
		if at.After(after[revision]) {
			after[revision] = at
		}
	}
	for _, name := range w.segments {
		switch note(name.First, name.From); {
		case !name.Until.After(t):
			s.before = max(s.before, name.Last)
		case !name.From.After(t):
			stored, err := changelog.Fetch(ctx, c.Repository.Store, w.Timeline, name)
			if err != nil {
				return s, err
			}
			revisions, err := stored.Open(ctx, keys)
			if err != nil {
				return s, fmt.Errorf("finding the revision of a time: %w", err)
			}
			for _, r := range revisions {
				if !r.By.After(t) {
					s.before = max(s.before, r.Number)
				} else if r.After.After(t) {
					note(r.Number, r.After)
					break
				} else if note(r.Number, r.After); r.Late() {
					s.resumed = Point{r.Number, r.By}
				}
			}
		}
	}
	s.nextAfter = after[s.before+1]
	return s, nil
}
