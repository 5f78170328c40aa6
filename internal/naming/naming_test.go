package naming

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
)

func candidates(namespace, name string, uid types.UID) []string {
	return ControlPlaneNamespaces(&metav1.ObjectMeta{Namespace: namespace, Name: name, UID: uid})
}

// Running clusters are found by these names, so a change to them would strand every hashed namespace.
func TestNamesNeverChange(t *testing.T) {
	if got, want := candidates("a", "b-c", "uid"), []string{"a-b-c", "a-b-c-b88f83c8", "a-b-c-17b788a7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryCandidateIsValidAndOnlyThePlainOneIsShared(t *testing.T) {
	for situation, pair := range map[string][2][]string{
		"names that join alike":     {candidates("a-b", "c", "1"), candidates("a", "b-c", "2")},
		"a dot and a hyphen":        {candidates("a", "b.c", "1"), candidates("a", "b-c", "2")},
		"a difference past the cut": {candidates("a", strings.Repeat("x", 252)+"1", "1"), candidates("a", strings.Repeat("x", 252)+"2", "2")},
		"a cut at a hyphen":         {candidates(strings.Repeat("n", 53), strings.Repeat("x", 20), "1"), candidates(strings.Repeat("n", 53), strings.Repeat("y", 20), "2")},
	} {
		t.Run(situation, func(t *testing.T) {
			for _, name := range slices.Concat(pair[0], pair[1]) {
				if problems := validation.IsDNS1123Label(name); len(problems) > 0 {
					t.Errorf("%q: %v", name, problems)
				}
				if name != "a-b-c" && slices.Contains(pair[0], name) && slices.Contains(pair[1], name) {
					t.Errorf("both clusters may get %q", name)
				}
			}
		})
	}
}
