// Package restore builds an etcd data directory from a stored snapshot, in one pass and without starting etcd.
package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/durable"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// ErrBumpNeeded marks a restore of one of several members with no Bump.
var ErrBumpNeeded = errors.New("every member of a cluster must have its revision raised by the same amount")

// Request describes the restore of one member.
type Request struct {
	Source  Source
	Keys    crypt.Keyring
	DataDir string
	// Member's Token may be empty. The default is the same for members restored alike, and new for each restore.
	Member datadir.Member
	// Bump is added to the revision, and everything before the result is marked compacted, so that clients that
	// watched the old cluster list again. 0 keeps revisions and history. Nil passes every revision ever served.
	Bump *int64
	// Progress, if set, is told how much of the stored object has been read.
	Progress func(done, total int64)
}

// Result is what was restored, or would be.
type Result struct {
	Source string `json:"source"`
	// Manifest is absent for a lone file.
	Manifest *catalog.Manifest `json:"backup,omitempty"`
	DataDir  string            `json:"dataDir"`
	// SnapshotRevision is the revision of the data, and Revision the one at which etcd starts.
	SnapshotRevision int64 `json:"snapshotRevision"`
	Bump             int64 `json:"bumpRevision"`
	Revision         int64 `json:"revision"`

	datadir.Placement
	Warnings []string `json:"warnings,omitempty"`
}

// Run publishes the data directory only after every check has passed. If it fails, the directory is as it was.
func Run(ctx context.Context, req Request) (_ Result, err error) {
	member, err := req.Member.Complete()
	if err != nil {
		return Result{}, err
	}
	if member.Members > 1 && req.Bump == nil {
		return Result{}, ErrBumpNeeded
	}
	stage, err := datadir.Begin(req.DataDir)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, stage.Close()) }()

	checker, err := req.download(ctx, stage.DatabasePath())
	if err != nil {
		return Result{}, err
	}
	db, err := datadir.Inspect(stage.DatabasePath())
	if err != nil {
		return Result{}, req.Source.damaged(fmt.Errorf("its database: %w", err))
	}
	result, err := req.decide(member, db.Revision)
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return Result{}, err
	}
	if db.NoSpace {
		result.Warnings = append(result.Warnings, "the snapshot had a NOSPACE alarm, which was cleared; etcd raises it again if the database is still over its quota")
	}
	if db.Corrupt {
		result.Warnings = append(result.Warnings, "the snapshot has a CORRUPT alarm, so etcd will refuse requests; check the data, then run \"etcdctl alarm disarm\"")
	}
	// Members given different data or bumps get different cluster IDs, and so refuse each other rather than diverge.
	token := cmp.Or(req.Member.Token, fmt.Sprintf("holdfast-%x-%d", checker.Sum(), result.Revision))
	return result, stage.Publish(db, member, token, result.Bump)
}

// Plan reads the whole snapshot, checks its key and checksums, and writes nothing.
func Plan(ctx context.Context, req Request) (Result, error) {
	member, err := req.Member.Complete()
	if err := cmp.Or(err, datadir.CheckVacant(req.DataDir)); err != nil {
		return Result{}, err
	}
	var floor int64
	if m := req.Source.manifest; m != nil {
		floor = m.Revision
	}
	scanner := snapfile.NewScanner(floor)
	if _, err := req.Source.extract(ctx, req.Keys, scanner, req.Progress); err != nil {
		return Result{}, err
	}
	revision, err := scanner.Revision()
	if err != nil {
		return Result{}, req.Source.damaged(err)
	}
	return req.decide(member, revision)
}

func (req Request) download(ctx context.Context, path string) (*snapfile.Checker, error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	w := durable.NewWriter(f)
	checker, err := req.Source.extract(ctx, req.Keys, w, req.Progress)
	if err = cmp.Or(err, w.Close()); err == nil && checker.HasTrailer() {
		err = os.Truncate(path, checker.Size()-snapfile.TrailerSize)
	}
	return checker, err
}

// decide settles the revision for a snapshot that was found to be at the given one.
func (req Request) decide(member datadir.Placement, revision int64) (Result, error) {
	source := req.Source
	if m := source.manifest; m != nil && m.Revision != revision {
		return Result{}, source.damaged(fmt.Errorf("it is at revision %d, and its manifest says %d", revision, m.Revision))
	}
	bump := defaultBump(revision, source.highestRevision, time.Now())
	if req.Bump != nil {
		bump = *req.Bump
	}
	if err := checkBump(revision, bump); err != nil {
		return Result{}, err
	}
	result := Result{
		Source: source.location, Manifest: source.manifest, DataDir: req.DataDir,
		SnapshotRevision: revision, Bump: bump, Revision: revision + bump,
		Placement: member,
	}
	if result.Revision < source.highestRevision {
		result.Warnings = append(result.Warnings, fmt.Sprintf(
			"etcd will start at revision %d, but this cluster has already served %d: restart its clients, or they will miss changes", result.Revision, source.highestRevision))
	}
	return result, nil
}
