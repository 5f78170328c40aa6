package bundle

import (
	"errors"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

func TestASpecKeepsFieldsThatAreNotKnown(t *testing.T) {
	got, err := specYAML([]byte(`{"etcd":{"future":["[",1]}}`))
	if want := "etcd:\n  future:\n  - '['\n  - 1\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAShapeThatNoSpecHasIsRefused(t *testing.T) {
	for name, spec := range map[string]string{
		"deep objects": strings.Repeat(`{"a":`, 9000) + "0" + strings.Repeat("}", 9000),
		"deep lists":   strings.Repeat("[", 9000) + strings.Repeat("]", 9000),
		"wide":         `{"tolerations":[` + strings.Repeat("{},", 1<<20) + "{}]}",
	} {
		if _, err := specYAML([]byte(spec)); !errors.Is(err, catalog.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
