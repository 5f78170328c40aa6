package restore

import (
	"fmt"
	"math"
	"time"
)

// maxRevision leaves a restored etcd half of all revisions to use.
const maxRevision = math.MaxInt64 / 2

// defaultBump is how far to raise a snapshot's revision so that it passes every one that was ever served. No etcd
// makes a million revisions a second, so the time in microseconds stays ahead of any cluster that started from it,
// and of one that started from 1. A cluster known to be ahead of the clock is passed by the same growing amount.
func defaultBump(revision, highestKnown int64, now time.Time) int64 {
	target := max(now.UnixMicro(), 1)
	if known := max(revision, highestKnown); known >= target {
		target += min(known, maxRevision)
	}
	return target - revision
}

// Beyond is a revision that passes every one that a cluster has served, of which highestKnown is one.
func Beyond(highestKnown int64, now time.Time) int64 { return defaultBump(0, highestKnown, now) }

func checkBump(revision, bump int64) error {
	if bump < 0 || revision > maxRevision || bump > maxRevision-revision {
		return fmt.Errorf("cannot raise revision %d by %d: the result must lie between it and %d", revision, bump, int64(maxRevision))
	}
	return nil
}
