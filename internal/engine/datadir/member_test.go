package datadir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
)

func TestComplete(t *testing.T) {
	const pair = "a=https://a:2380,b=https://b:2380"
	for want, m := range map[string]datadir.Member{
		"{default [http://localhost:2380] default=http://localhost:2380 1}": {},
		"{a [http://x:1 http://y:1] a=http://x:1,a=http://y:1 1}":           {Name: "a", PeerURLs: []string{"http://y:1", "http://x:1"}},
		"{b [https://b:2380] " + pair + " 2}":                               {Name: "b", InitialCluster: pair},
		`no member named "default"`:                                         {InitialCluster: pair},
		"https://a:2380, not https://b:2380":                                {Name: "a", InitialCluster: pair, PeerURLs: []string{"https://b:2380"}},
		"a peer URL twice":                                                  {Name: "a", InitialCluster: "a=https://a:2380,b=https://a:2380"},
		"the peer URLs":                                                     {PeerURLs: []string{"a:2380"}},
	} {
		if got := fmt.Sprintln(m.Complete()); !strings.Contains(got, want) {
			t.Errorf("%+v gave %s, want %s", m, got, want)
		}
	}
}
