package store_test

import (
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

func TestCleanPrefix(t *testing.T) {
	for prefix, want := range map[string]string{"": "", "/": "", "a": "a/", "/a//b/": "a/b/", "a..b/.c": "a..b/.c/"} {
		if got, err := store.CleanPrefix(prefix); got != want || err != nil {
			t.Errorf("%q became %q, %v; want %q", prefix, got, err, want)
		}
	}
	for prefix, cause := range map[string]string{"../other": `".."`, "a/./b": `"."`, strings.Repeat("a", 768): "at most 767"} {
		if _, err := store.CleanPrefix(prefix); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q gave %v, want an error naming %s", prefix, err, cause)
		}
	}
}
