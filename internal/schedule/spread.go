package schedule

import (
	"crypto/sha256"
	"encoding/binary"
	"time"
)

// Spread is a Schedule whose starts come late by a share of Window that follows from Seed.
type Spread struct {
	Schedule
	Window time.Duration
	Seed   string
}

// Start is when the work of a slot begins, which is at most halfway to the next.
func (s Spread) Start(slot time.Time) time.Time {
	sum := sha256.Sum256([]byte(s.Seed))
	share := float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
	return slot.Add(time.Duration(share * float64(min(s.Window, s.Next(slot).Sub(slot)/2))).Truncate(time.Second))
}

// Latest is the last slot that has started, however many before it were missed.
func (s Spread) Latest(now time.Time) (slot time.Time) {
	for back := time.Minute; slot.IsZero() && back < 16*366*24*time.Hour; back *= 2 {
		for next := s.Next(now.Add(-back)); !next.IsZero() && !s.Start(next).After(now); next = s.Next(next) {
			slot = next
		}
	}
	return slot
}

// Upcoming is the next start, given that work done at last serves every slot before it.
func (s Spread) Upcoming(last, now time.Time) time.Time {
	if latest := s.Latest(now); latest.After(last) {
		last = latest
	}
	return s.Start(s.Next(last))
}
