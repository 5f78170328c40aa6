package catalog

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// holdLife is how long the hold of a reader that was killed stays in force.
const holdLife = 24 * time.Hour

var holdPattern = regexp.MustCompile(`^(` + idExpr + `)\.(\d{1,12})\.[A-Z2-7]{8}\.hold$`)

// Hold asks retention to spare a snapshot and the log after it, since they are being read. Its name is all of it.
type Hold struct {
	Snapshot string
	Until    time.Time
	Path     string
}

func holdDir(cluster string) string { return cluster + "/holds/" }

// Hold holds a snapshot until release is called. A reader who may not write goes without.
func (r Repository) Hold(ctx context.Context, m Manifest) (release func()) {
	name := fmt.Sprintf("%s%s.%d.%s.hold", holdDir(m.Cluster), m.ID, time.Now().Add(holdLife).Unix(), rand.Text()[:8])
	attempt, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if !m.Prunable() || r.putName(attempt, name) != nil {
		return func() {}
	}
	return func() {
		ctx, done := store.CleanupContext(ctx)
		defer done()
		_ = r.Store.Delete(ctx, name) // It expires.
	}
}

// Holds lists a cluster's, those that have expired too.
func (r Repository) Holds(ctx context.Context, cluster string) (holds []Hold, _ error) {
	entries, err := r.Store.List(ctx, holdDir(cluster))
	for _, e := range entries {
		if parts := holdPattern.FindStringSubmatch(path.Base(e.Name)); parts != nil {
			until, _ := strconv.ParseInt(parts[2], 10, 64) // The pattern admits only numbers that fit.
			holds = append(holds, Hold{Snapshot: parts[1], Until: time.Unix(until, 0), Path: e.Name})
		}
	}
	return holds, err
}

// putName stores an object whose name says it all.
func (r Repository) putName(ctx context.Context, name string) error {
	if _, err := r.Store.Put(ctx, name, strings.NewReader("\n")); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

// AbortStaleUploads discards the unfinished uploads of a cluster that are older than a time.
func (r Repository) AbortStaleUploads(ctx context.Context, inv Inventory, before time.Time) error {
	err := r.Store.AbortUploads(ctx, snapshotDir(inv.Cluster), before)
	for _, t := range inv.Timelines {
		err = errors.Join(err, r.Store.AbortUploads(ctx, t.Dir(), before))
	}
	return err
}
