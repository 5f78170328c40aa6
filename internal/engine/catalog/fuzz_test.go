package catalog

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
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

// listed is a store in which each directory has one name.
type listed struct {
	store.Store
	name string
}

func (listed) URL(name string) string { return name }

func (l listed) List(_ context.Context, prefix string) ([]store.Entry, error) {
	return []store.Entry{{Name: prefix + l.name}}, nil
}

func FuzzTimelineAndNames(f *testing.F) {
	place := Timeline{Cluster: "c", ID: "20300102T030405Z-0123456789ab"}
	text := []byte(`{"format":1,"id":"` + place.ID + `","revision":1}`)
	f.Add(text, path.Base(place.NewPath(Segment{First: 2, Last: 3, From: time.Unix(1, 0), Until: time.Unix(2, 0), Late: true})))
	f.Add(text, "0000000000000000006.0000000000000000000.1447664916.hash")
	f.Add(text, "Incr-00000002-00000003-1900000000.gz")
	f.Add(text, place.ID+".1900000000.ABCDEFGH.hold")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		repo := Repository{Store: listed{name: name}}
		timeline, _ := repo.parseTimeline(data, place)
		foreign, err1 := repo.gardenerInventory(t.Context(), GardenerCluster)
		holds, err2 := repo.Holds(t.Context(), "c")
		if err := errors.Join(err1, err2, repo.listLog(t.Context(), &timeline)); err != nil || timeline.Dir() != place.Dir() {
			t.Fatalf("got %+v, and %v", timeline, err)
		}
		for _, timeline := range append(foreign.Timelines, timeline) {
			if slices.ContainsFunc(timeline.Segments, func(s Segment) bool { return s.First < 0 || s.Last < s.First-1 }) {
				t.Errorf("%q gives %+v", name, timeline.Segments)
			}
		}
		if len(holds) > 0 && !IsID(holds[0].Snapshot) {
			t.Errorf("%q gives %+v", name, holds)
		}
	})
}
