package schedule

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestSchedulesComeInTheirZone(t *testing.T) {
	from := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for expression, want := range map[string]string{
		"0 */6 * * *": "2030-01-01T04:00:00Z", " @Daily\n": "2030-01-01T22:00:00Z", "30  3 * * SUN": "2030-01-06T01:30:00Z", "0 12 29 2 *": "2032-02-29T10:00:00Z",
	} {
		if s, err := Parse(expression, time.FixedZone("", 2*3600)); err != nil || s.Next(from).Format(time.RFC3339) != want {
			t.Errorf("%q: error %v, or its next time is not %s", expression, err, want)
		}
	}
}

func TestBadSchedulesAreRefusedWithTheReason(t *testing.T) {
	for expression, want := range map[string]string{
		"0 /6 * * *": "failed to parse", "0 0 31 2 *": "no day", "* * * *": "5 fields", "@every 1s": "no fixed times", "TZ=UTC": "time zone", "tz=UTC": "5 fields", "": "empty",
	} {
		if _, err := Parse(expression, time.UTC); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", expression, err, want)
		}
	}
}

func TestAFleetStartsEvenlyAndEachClusterAlwaysAlike(t *testing.T) {
	hourly, _ := Parse("0 * * * *", time.UTC)
	slot := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	var tenths [10]int
	for i := range 1000 {
		s := Spread{Schedule: hourly, Window: 2 * time.Hour, Seed: strconv.Itoa(i)}
		start := s.Start(slot)
		tenths[start.Sub(slot)/(3*time.Minute)]++
		if !s.Latest(start).Equal(slot) || !s.Latest(start.Add(-time.Second)).Equal(slot.Add(-time.Hour)) || !s.Upcoming(slot.Add(-99*time.Hour), start).Equal(start.Add(time.Hour)) {
			t.Fatalf("cluster %d starts at %s, which its slots do not agree with", i, start)
		}
	}
	if slices.Min(tenths[:]) < 70 || slices.Max(tenths[:]) > 130 {
		t.Errorf("the tenths of half the period get %v", tenths)
	}
}

func TestZonesAreKnownByName(t *testing.T) {
	if zone, err := Zone("Europe/Oslo"); err != nil || zone.String() != "Europe/Oslo" {
		t.Errorf("got %v, %v", zone, err)
	}
	for _, name := range []string{"Mars/Olympus", "Local", "../etc/passwd"} {
		if _, err := Zone(name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
