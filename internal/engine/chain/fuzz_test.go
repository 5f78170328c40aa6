package chain

import (
	"testing"
	"time"
)

func FuzzTime(f *testing.F) {
	for _, text := range []string{"2030-01-02T03:04:05.678+01:00", "-90m", "1h ago", "2030-01-02 03:04:05Z", "-2562047h47m16.854775808s"} {
		f.Add(text)
	}
	now := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		at, err := ParseTime(text, now)
		if err != nil {
			return
		}
		// A zero time stands for the latest point, and one that depends on the present is never after it.
		if later, _ := ParseTime(text, now.Add(time.Hour)); at.IsZero() || !later.Equal(at) && at.After(now) {
			t.Errorf("%q is taken for %s", text, at)
		}
	})
}
