package catalog

import (
	"path"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

func FuzzManifest(f *testing.F) {
	ref := Ref{Cluster: "c", ID: "20300102T030405Z-0123456789ab"}
	for _, name := range []string{ref.NewObjectName(".zst"), ref.ID + ".01234567.db/../../../x"} {
		f.Add([]byte(`{"format":1,"id":"` + ref.ID + `","takenAt":"2030-01-02T03:04:05Z","revision":1,"size":1,"object":{"name":"` + name +
			`","size":1,"compression":"zstd","sha256":"` + strings.Repeat("0", 64) + `"}}`))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parseManifest(data, ref)
		if err == nil && (path.Dir(m.ObjectPath()) != "c/snapshots" || m.Ref() != ref || m.Size > snapfile.MaxSize || strings.Contains(m.Timeline, "/")) {
			t.Errorf("%+v is accepted", m)
		}
	})
}
