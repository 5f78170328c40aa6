package pause

import (
	"testing"
	"time"
)

func TestActive(t *testing.T) {
	for value, want := range map[string]struct{ paused, ends bool }{
		"":                          {},
		"false":                     {},
		"true":                      {paused: true},
		"2001-01-01T00:00:00+02:00": {},
		"9999-01-01T00:00:00.5Z":    {paused: true, ends: true},
		time.Now().Add(time.Hour).Format(time.RFC3339): {paused: true, ends: true},
	} {
		if paused, left := Active(value); paused != want.paused || (left > 0) != want.ends || left < 0 {
			t.Errorf("Active(%q) = %t, %s; want %+v", value, paused, left, want)
		}
	}
}
