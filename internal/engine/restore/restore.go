// Package restore builds an etcd data directory from a stored snapshot and its change log, without starting etcd.
package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

const defaultQuota = 2 << 30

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
	// RaiseTo, which comes from Beyond, takes the place of Bump where the data's revision is not known in advance.
	RaiseTo int64
	// Accept, if set, sees the database before it is published, and may refuse it.
	Accept func(*datadir.Database) error
	// Quota is that of the etcd that will run on the directory. The default is etcd's own.
	Quota int64
	// Progress, if set, is told how much of the stored object has been read.
	Progress func(done, total int64)
}

// Result is what was restored, or would be.
type Result struct {
	Source string `json:"source"`
	// Manifest is absent for a lone file.
	Manifest *catalog.Manifest `json:"backup,omitempty"`
	DataDir  string            `json:"dataDir"`
	// Segments of the change log lead from SnapshotRevision to DataRevision. Revision is the one at which etcd starts.
	SnapshotRevision int64 `json:"snapshotRevision"`
	Segments         int   `json:"segments"`
	DataRevision     int64 `json:"dataRevision"`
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
	if member.Members > 1 && req.Bump == nil && req.RaiseTo == 0 {
		return Result{}, ErrBumpNeeded
	}
	stage, err := datadir.Begin(req.DataDir)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, stage.Close()) }()

	db, err := req.Source.Materialize(ctx, req.Keys, stage.DatabasePath(), req.Progress)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	result, err := req.decide(member, db.SnapshotRevision)
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return Result{}, err
	}
	if err := req.fitQuota(ctx, db, &result); err != nil {
		return Result{}, err
	}
	if req.Accept != nil {
		if err := req.Accept(db.Database); err != nil {
			return Result{}, err
		}
	}
	if db.NoSpace {
		result.Warnings = append(result.Warnings, "the snapshot had a NOSPACE alarm, which was cleared; etcd raises it again if the database is still over its quota")
	}
	if db.Corrupt {
		result.Warnings = append(result.Warnings, "the snapshot has a CORRUPT alarm, so etcd will refuse requests; check the data, then run \"etcdctl alarm disarm\"")
	}
	// Members given different data or bumps get different cluster IDs, and so refuse each other rather than diverge.
	token := cmp.Or(req.Member.Token, fmt.Sprintf("holdfast-%x-%d-%d", db.sum, result.DataRevision, result.Revision))
	return result, stage.Publish(db.Database, member, token, result.Bump)
}

// fitQuota drops the history that the log has added, if etcd would drop it too but only after it had raised NOSPACE.
func (req Request) fitQuota(ctx context.Context, db Database, result *Result) error {
	size, err := db.Size()
	if err != nil || result.Segments == 0 || size < cmp.Or(req.Quota, defaultQuota)/10*8 || size < result.Manifest.Size/20*21 {
		return err
	}
	if result.Bump == 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("with its history the database has %d bytes: give etcd a quota above that", size))
		return nil
	}
	return db.Compact(ctx)
}

// Plan reads the whole snapshot and log, checks their keys and checksums, and writes nothing.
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
	if err := req.Source.checkRevision(revision); err != nil {
		return Result{}, err
	}
	if err := req.Source.Log(revision).Read(ctx, req.Keys, 0, func(changelog.Revision) error { return nil }); err != nil {
		return Result{}, err
	}
	return req.decide(member, revision)
}

// decide settles the revision for a snapshot that was found to be at the given one.
func (req Request) decide(member datadir.Placement, snapshotRevision int64) (Result, error) {
	source := req.Source
	revision, highest := max(snapshotRevision, source.chain.Revision()), source.chain.HighestRevision()
	bump := defaultBump(revision, highest, time.Now())
	switch {
	case req.Bump != nil:
		bump = *req.Bump
	case req.RaiseTo > revision:
		bump = req.RaiseTo - revision
	case req.RaiseTo > 0:
		bump = req.RaiseTo
	}
	if err := checkBump(revision, bump); err != nil {
		return Result{}, err
	}
	result := Result{
		Source: source.location, Manifest: source.manifest, DataDir: req.DataDir,
		SnapshotRevision: snapshotRevision, Segments: len(source.chain.Log.Segments), DataRevision: revision, Bump: bump, Revision: revision + bump,
		Placement: member, Warnings: slices.Clone(source.chain.Warnings),
	}
	if result.Revision < highest {
		result.Warnings = append(result.Warnings, fmt.Sprintf(
			"etcd will start at revision %d, but this cluster has already served %d: restart its clients, or they will miss changes", result.Revision, highest))
	}
	return result, nil
}
