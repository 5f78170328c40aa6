// Package backup takes a snapshot of a live etcd into a repository, as one stream that touches no disk.
package backup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// DefaultTimeout is how long callers let a backup run. While it does, etcd cannot reuse the pages that it frees.
const DefaultTimeout = time.Hour

// GCPercent suits a process that is there to back up. Its heap is a few large buffers, which cost the collector little and
// would otherwise be doubled.
const GCPercent = 40

// Request describes one backup.
type Request struct {
	Etcd       member.Config
	Repository catalog.Repository
	Codec      codec.Codec
	Lock       crypt.Lock

	// Cluster is the identity to store under. The default is etcd's cluster ID.
	Cluster string
	// Source tells a person which cluster that is.
	Source string
	// ID comes from catalog.NewID. The default is a new one.
	ID string
	// Origin is empty for a backup that someone asked for.
	Origin catalog.Origin
	// Timeline, if set, is asked once the snapshot is stored which change log goes on from it.
	Timeline func(context.Context, catalog.Manifest) string
	// Bundle, if set, is stored with the snapshot, but only under a Lock.
	Bundle *bundle.Bundle
	// Resume says that this Cluster and ID may have been tried before, by a process that was killed. If that attempt
	// finished, its backup is the result. What it left unfinished is cleared away.
	Resume bool

	// Progress, if set, is told how much of etcd's snapshot has arrived.
	Progress func(done, total int64)
	// Warn, if set, is told of trouble that does not fail the backup.
	Warn func(error)
}

// Run returns a manifest only once it and its snapshot are in the store. An error is member.ErrUnhealthy or
// store.ErrUnavailable if trying again may help.
func Run(ctx context.Context, req Request) (catalog.Manifest, error) {
	if req.Cluster != "" {
		if err := catalog.CheckCluster(req.Cluster); err != nil {
			return catalog.Manifest{}, err
		}
	}
	if err := req.Repository.CheckWritable(ctx, req.Cluster); err != nil {
		return catalog.Manifest{}, err
	}
	req.ID = cmp.Or(req.ID, catalog.NewID(time.Now(), rand.Text()))
	if !req.Resume {
		return req.take(ctx)
	}

	ref := catalog.Ref{Cluster: req.Cluster, ID: req.ID}
	req.warn(req.Repository.AbortUploads(ctx, ref))
	// If the manifest is there but cannot be read, the store's refusal to replace it still keeps it safe.
	m, err := req.Repository.Read(ctx, ref)
	if err == nil {
		err = req.Repository.CheckObject(ctx, m)
	} else if !errors.Is(err, store.ErrUnavailable) {
		m, err = req.take(ctx)
	}
	if err != nil {
		return catalog.Manifest{}, err
	}
	req.warn(req.Repository.Sweep(ctx, m))
	return m, nil
}

// take tries the healthy members in turn.
func (req Request) take(ctx context.Context) (catalog.Manifest, error) {
	takenAt := time.Now().UTC()
	members, err := req.Etcd.Probe(ctx).Healthy()
	if err != nil {
		return catalog.Manifest{}, cmp.Or(context.Cause(ctx), err)
	}
	var faults error
	for i, source := range members {
		clusterID := fmt.Sprintf("%x", source.ClusterID)
		etcd := catalog.Etcd{Version: source.Version, ClusterID: clusterID, MemberID: fmt.Sprintf("%x", source.ID)}
		m, err := req.Store(ctx, etcd, takenAt, func(ctx context.Context, w io.Writer) (member.Snapshot, error) {
			return req.Etcd.Stream(ctx, source, w, req.Progress)
		})
		if err == nil {
			return m, nil
		}
		if !errors.Is(err, member.ErrUnhealthy) {
			return catalog.Manifest{}, cmp.Or(context.Cause(ctx), err)
		}
		if faults = errors.Join(faults, err); i < len(members)-1 {
			req.warn(fmt.Errorf("trying another member: %w", err))
		}
	}
	return catalog.Manifest{}, faults
}

// Stream writes a snapshot file to w, and returns nil only if that is whole.
type Stream func(ctx context.Context, w io.Writer) (member.Snapshot, error)

// Store makes a backup of a snapshot from anywhere. It needs the request's ID, and not its Etcd.
func (req Request) Store(ctx context.Context, etcd catalog.Etcd, takenAt time.Time, stream Stream) (catalog.Manifest, error) {
	m := catalog.Manifest{
		Format: catalog.Format, ID: req.ID, Cluster: cmp.Or(req.Cluster, etcd.ClusterID), Source: req.Source, Origin: req.Origin, TakenAt: takenAt, Etcd: etcd,
	}
	var err error
	if m.Bundle, err = req.Bundle.Seal(ctx, req.Lock); err != nil {
		return catalog.Manifest{}, err
	}
	if err := req.upload(ctx, stream, &m); err != nil {
		return catalog.Manifest{}, err
	}
	if req.Timeline != nil {
		m.Timeline = req.Timeline(ctx, m)
	}
	return req.commit(ctx, m)
}

// commit writes the manifest. When that fails, the store decides the outcome: the write may have landed with its
// response lost, or another attempt may have finished first. The object is removed only when no manifest can name it.
func (req Request) commit(ctx context.Context, m catalog.Manifest) (catalog.Manifest, error) {
	err := req.Repository.Commit(ctx, m)
	if err == nil {
		return m, nil
	}
	mayYetLand := errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil
	ctx, done := store.CleanupContext(ctx)
	defer done()
	stored, readErr := req.Repository.Read(ctx, m.Ref())
	if readErr == nil {
		req.warn(req.Repository.Sweep(ctx, stored))
		return stored, req.Repository.CheckObject(ctx, stored)
	}
	if errors.Is(readErr, store.ErrNotFound) && !mayYetLand {
		req.warn(req.Repository.Store.Delete(ctx, m.ObjectPath()))
		return catalog.Manifest{}, err
	}
	return catalog.Manifest{}, fmt.Errorf("%w. The snapshot %s is kept, since its manifest may yet arrive", err, req.Repository.URL(m))
}

func (req Request) warn(err error) {
	if err != nil && req.Warn != nil {
		req.Warn(err)
	}
}
