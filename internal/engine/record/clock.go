package record

import "time"

// maxReadings is a day's. While the store is away for longer than that, revisions lose their times.
const maxReadings = 24 * 3600

// reading is an answer to "what is the revision?". Everything up to it was made by end, and everything later after start.
type reading struct {
	revision   int64
	start, end time.Time
}

// clock dates revisions, which etcd does not. The arrival of a change says only that it was made by then, which may
// be long after. So the revision is also read every second, and each is dated between two moments.
type clock struct {
	// quiet is the last moment at which there was nothing after the last revision that was dated, and by that one's date.
	quiet, by time.Time
	// ahead are the readings of revisions that have yet to arrive, and last the newest of all.
	ahead []reading
	last  reading
}

// read takes a reading, given the last revision that has arrived.
func (c *clock) read(r reading, arrived int64) {
	c.last = r
	if n := len(c.ahead); n > 0 && c.ahead[n-1].revision == r.revision {
		c.ahead[n-1].start = r.start
	} else if n < maxReadings {
		c.ahead = append(c.ahead, r)
	}
	c.pass(arrived)
}

func (c *clock) pass(arrived int64) {
	for ; len(c.ahead) > 0 && c.ahead[0].revision <= arrived; c.ahead = c.ahead[1:] {
		c.quiet = later(c.quiet, c.ahead[0].start)
	}
}

// date returns the moments between which the next revision was made. They never go back, even if the time of day does.
func (c *clock) date(revision int64, arrival time.Time) (after, by time.Time) {
	if by = arrival; len(c.ahead) > 0 && c.ahead[0].end.Before(arrival) {
		by = c.ahead[0].end
	}
	after, c.by = c.quiet, later(later(by, c.by), c.quiet)
	c.pass(revision)
	return after, c.by
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// now has no monotonic reading, since it is compared with stored times.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
