package chain

import (
	"testing"
	"time"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)
	for text, back := range map[string]time.Duration{
		"2030-01-02T11:00:00Z": time.Hour, " 2030-01-02t12:00:00+01:00\r\n": time.Hour, "2030-01-02 11:59:59.5Z": time.Second / 2,
		"90m": 90 * time.Minute, "-1h30m": 90 * time.Minute, "now-10s": 10 * time.Second, "1D12H ago": 36 * time.Hour, "2d": 48 * time.Hour,
	} {
		if got, err := ParseTime(text, now); err != nil || !got.Equal(now.Add(-back)) {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "now", "90", "+1h", "2030-01-02", "2030-01-02T11:00:00", "0001-01-01T00:00:00Z", "1..2h", "yesterday"} {
		if got, err := ParseTime(text, now); err == nil {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
