package cli

import (
	"testing"
	"time"
)

func TestSpansTakeDays(t *testing.T) {
	for text, want := range map[string]time.Duration{"0": 0, "90m": 90 * time.Minute, "7d": 168 * time.Hour, "1d12h": 36 * time.Hour} {
		var got span
		if err := got.Set(text); err != nil || time.Duration(got) != want {
			t.Errorf("%q is %s, %v", text, &got, err)
		}
	}
	for _, text := range []string{"", "7", "d", "1d2", "1.5d", "-1d", "1w"} {
		if new(span).Set(text) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
