// Package drill proves that a chain restores, by starting an etcd on it and comparing that with the live one.
package drill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

// Depth is how much a drill has shown.
type Depth string

const (
	// DigestsOnly shows that the stored bytes are those that were written. There was no key to look inside them.
	DigestsOnly Depth = "DigestsOnly"
	// Restored shows that an etcd starts on them. There was no hash from the live etcd to compare with.
	Restored Depth = "Restored"
	// Verified shows that this etcd's hash is the one that the live etcd gave.
	Verified Depth = "Verified"
)

// Report is what a drill that passed has found.
type Report struct {
	Result   Depth  `json:"result"`
	Cluster  string `json:"cluster"`
	Backup   string `json:"backup"`
	Segments int    `json:"segments"`
	Revision int64  `json:"revision"`
	// HashRevision is where the live etcd's hash was taken.
	HashRevision int64 `json:"hashRevision,omitempty"`
	// Obstacle is why the vault did not open the backups.
	Obstacle string `json:"obstacle,omitempty"`
	// RestoreMilliseconds is how long it took until etcd was ready.
	RestoreMilliseconds int64 `json:"restoreMilliseconds,omitempty"`
}

// String says what was checked, and what was not.
func (r Report) String() string {
	what := fmt.Sprintf("snapshot %s and %d segments, up to revision %d", r.Backup, r.Segments, r.Revision)
	switch r.Result {
	case DigestsOnly:
		return "Checked only the digests of " + what + ": " + cmp.Or(r.Obstacle, "there is no key to restore them with") + "."
	case Restored:
		return "Restored " + what + ", and started etcd on them. There is no hash from the live etcd to compare with."
	}
	return fmt.Sprintf("Restored %s, and started etcd on them. Its hash at revision %d is the live etcd's.", what, r.HashRevision)
}

func reportOf(c chain.Chain, depth Depth) Report {
	return Report{Result: depth, Cluster: c.Base.Cluster, Backup: c.Base.ID, Segments: len(c.Log.Segments), Revision: c.Revision()}
}

// Run drills with the keys at hand. If there is none that could open the chain, it checks the digests. scratch is a
// private directory with room for the database, which the caller removes.
func Run(ctx context.Context, c chain.Chain, keys crypt.Keyring, scratch string) (Report, error) {
	report, err := restoreAndCompare(ctx, c, keys, scratch)
	if !errors.Is(err, crypt.ErrNoKey) || keys.HasIdentities() {
		return report, err
	}
	if report = reportOf(c, DigestsOnly); c.Base.Encryption.KeyVault.KeyURL != "" {
		report.Obstacle = err.Error() // The right to wrap is often given without the right to unwrap.
	}
	return report, errors.Join(restore.FromChain(c).CheckDigest(ctx), c.Log.Check(ctx))
}

// trial is what one restored etcd gave.
type trial struct {
	took time.Duration
	// matches says that it could be compared with the live hash, and agrees. If not, it is known by its content.
	matches bool
	content uint32
}

func restoreAndCompare(ctx context.Context, c chain.Chain, keys crypt.Keyring, scratch string) (Report, error) {
	report, live := reportOf(c, Restored), liveHash(c)
	first, err := try(ctx, c, keys, scratch, live, false)
	report.RestoreMilliseconds = max(first.took.Milliseconds(), 1)
	if err == nil && !first.matches && live.Revision > 0 {
		first.matches, err = compareThroughEarlier(ctx, c, keys, scratch, live, first.content)
	}
	if first.matches {
		report.Result, report.HashRevision = Verified, live.Revision
	}
	return report, err
}

// compareThroughEarlier serves a snapshot that has less history than the live hash covers, as a fold may. An earlier
// one is compared with the live etcd, and then with it.
func compareThroughEarlier(ctx context.Context, c chain.Chain, keys crypt.Keyring, scratch string, live catalog.Hash, content uint32) (bool, error) {
	for _, m := range slices.Backward(c.Inventory.Snapshots) {
		if m.Timeline != c.Base.Timeline || m.ID == c.Base.ID || m.Revision > live.Revision || m.Origin == catalog.Fold && m.Revision > live.Compacted {
			continue
		}
		earlier, ok := c.From(m)
		if !ok {
			break
		}
		second, err := try(ctx, earlier, keys, scratch, live, true)
		if err == nil && second.content != content {
			err = fmt.Errorf("backup %s is %w: at revision %d, its keys differ from those that backup %s leads to", c.Base.ID, catalog.ErrDamaged, c.Revision(), m.ID)
		}
		return second.matches && err == nil, err
	}
	return false, nil
}

// liveHash is the newest that the chain reaches, or zero.
func liveHash(c chain.Chain) (newest catalog.Hash) {
	for _, t := range c.Inventory.Timelines {
		for _, hash := range t.Hashes {
			if t.ID == c.Base.Timeline && hash.Revision <= c.Revision() {
				newest = hash
			}
		}
	}
	return newest
}

func try(ctx context.Context, c chain.Chain, keys crypt.Keyring, scratch string, live catalog.Hash, wantContent bool) (t trial, err error) {
	dir, start := filepath.Join(scratch, "etcd"), time.Now()
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if _, err := restore.Run(ctx, restore.Request{Source: restore.FromChain(c), Keys: keys, DataDir: dir, Bump: new(int64(0))}); err != nil {
		return t, err
	}
	etcd, err := boot(ctx, dir)
	if err != nil {
		return t, fmt.Errorf("etcd does not start on backup %s: %w", c.Base.ID, err)
	}
	defer etcd.HardStop()
	t.took = time.Since(start)
	if live.Revision > 0 {
		var sum uint32
		if sum, t.matches, err = etcd.hash(live.Revision, live.Compacted); err != nil {
			return t, err
		}
		if t.matches && sum != live.Sum {
			return trial{}, fmt.Errorf("the chain from backup %s is %w: its hash at revision %d is %d, and the live etcd's was %d", c.Base.ID, catalog.ErrDamaged, live.Revision, sum, live.Sum)
		}
	}
	if live.Revision > 0 && (!t.matches || wantContent) {
		t.content, err = etcd.content(ctx, c.Revision())
	}
	return t, err
}
