package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// GardenerCluster is the directory in which Gardener's etcd-backup-restore keeps its objects, and so the name of the
// cluster in a repository that it has written.
const GardenerCluster = "v2"

// Gardener is the origin of that program's snapshots. They have no manifest, so their Size, digest and etcd are not
// known, and their Revision is only the least that they can be at.
const Gardener Origin = "gardener"

// ErrReadOnly marks a change to such a repository.
var ErrReadOnly = errors.New("it holds the backups of Gardener's etcd-backup-restore, which Holdfast only reads")

var gardenerPattern = regexp.MustCompile(`^(Full|Incr)-(\d{1,18})-(\d{1,18})-(\d{1,11})(\.gz|\.zlib|\.Z)?(?:\.final)?$`)

// gardenerObject is what its name says. The time is in whole seconds.
type gardenerObject struct {
	store.Entry
	full        bool
	from, to    int64
	at          time.Time
	compression string
}

// IsGardeners reports whether etcd-backup-restore has written to the repository's own prefix.
func (r Repository) IsGardeners(ctx context.Context) bool {
	objects, _ := r.listGardeners(ctx, GardenerCluster)
	return len(objects) > 0
}

// CheckWritable fails with ErrReadOnly if what is stored for a cluster would land in such a repository. It needs no right to list.
func (r Repository) CheckWritable(ctx context.Context, cluster string) error {
	_, err := each(ctx, slices.Compact([]string{GardenerCluster, cmp.Or(cluster, GardenerCluster)}), func(ctx context.Context, cluster string) (objects []gardenerObject, _ error) {
		if objects, _ = r.listGardeners(ctx, cluster); len(objects) > 0 {
			return nil, fmt.Errorf("nothing is stored in %s: %w", r.Store.URL(path.Dir(objects[0].Name)), ErrReadOnly)
		}
		return nil, nil
	})
	return err
}

// listGardeners is oldest first. A cluster of another name is a prefix with such a repository under it.
func (r Repository) listGardeners(ctx context.Context, cluster string) (objects []gardenerObject, _ error) {
	dir := cluster + "/"
	if cluster != GardenerCluster {
		dir += GardenerCluster + "/"
	}
	entries, err := r.Store.List(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the backups: %w", err)
	}
	for _, e := range entries {
		if parts := gardenerPattern.FindStringSubmatch(path.Base(e.Name)); parts != nil && !e.Dir {
			number := func(i int) int64 { n, _ := strconv.ParseInt(parts[i], 10, 64); return n } // The pattern admits only those that fit.
			objects = append(objects, gardenerObject{
				Entry: e, full: parts[1] == "Full", from: number(2), to: max(number(3), 1), at: time.Unix(number(4), 0).UTC(),
				compression: map[string]string{"": "none", ".gz": "gzip", ".zlib": "zlib", ".Z": "lzw"}[parts[5]],
			})
		}
	}
	slices.SortFunc(objects, func(a, b gardenerObject) int {
		return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.to, b.to), strings.Compare(b.Name, a.Name))
	})
	return objects, nil
}

// gardenerInventory is empty if the cluster has no such objects.
func (r Repository) gardenerInventory(ctx context.Context, cluster string) (Inventory, error) {
	objects, err := r.listGardeners(ctx, cluster)
	inv := Inventory{Cluster: cluster, Objects: map[string]store.Entry{}, ReadOnly: len(objects) > 0}
	var highest int64
	var previous time.Time
	for i, o := range objects {
		if i == 0 || o.full && o.to < highest && !goesOn(objects[i+1:], o, highest) {
			t := Timeline{ID: NewID(o.at, "after "+path.Base(o.Name)), Cluster: cluster, StartedAt: o.at, Revision: o.to}
			if i > 0 {
				t.Cause = "etcd was restored or replaced"
			}
			inv.Timelines, highest, previous = append(inv.Timelines, t), 0, o.at
		}
		t := &inv.Timelines[len(inv.Timelines)-1]
		if o.full {
			inv.Objects[o.Name] = o.Entry
			inv.Snapshots = append(inv.Snapshots, Manifest{
				ID: NewID(o.at, path.Base(o.Name)), Cluster: cluster, Source: path.Base(o.Name), Origin: Gardener, Timeline: t.ID, TakenAt: o.at, Revision: o.to,
				Object: Object{Name: path.Base(o.Name), Size: o.Size, Compression: o.compression}, foreignPath: o.Name,
			})
		} else if o.from <= o.to {
			t.Segments = append(t.Segments, Segment{First: o.from, Last: o.to, From: previous, Until: o.at.Add(time.Second), Path: o.Name, Size: o.Size, Gardener: true})
		}
		if o.to > highest {
			highest, previous = o.to, o.at
		}
	}
	for _, t := range inv.Timelines {
		sortSegments(t.Segments)
	}
	return inv, err
}

// goesOn tells a snapshot that a compaction Job has made from older deltas, while newer ones were being written, from one
// of an etcd that has gone back. After the first, the next delta continues the old ones. In doubt, two histories are kept apart.
func goesOn(later []gardenerObject, snapshot gardenerObject, highest int64) bool {
	next := slices.IndexFunc(later, func(o gardenerObject) bool { return !o.full })
	return next >= 0 && later[next].to > highest && later[next].from > snapshot.to+1 && later[next].from <= highest+1
}
