package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

// SourceFlags name a repository, one backup in it, or a snapshot file.
type SourceFlags struct {
	From          string
	SkipHashCheck bool
}

// Add registers them.
func (s *SourceFlags) Add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.From, "from", "", "`SOURCE`: a repository ("+RepositoryHelp+"), one backup's URL, or a snapshot file")
	cmd.Flags().BoolVar(&s.SkipHashCheck, "skip-hash-check", false, "accept a FILE that has no checksum, such as a copy of member/snap/db")
	cobra.CheckErr(cmd.MarkFlagRequired("from"))
}

// Lone reports whether the source is one snapshot.
func (s SourceFlags) Lone() bool {
	_, _, backup := SplitBackup(s.From)
	return isFile(s.From) || backup && IsURL(s.From)
}

func isFile(location string) bool {
	info, err := os.Stat(location)
	return !IsURL(location) && err == nil && !info.IsDir()
}

// Resolve finds the snapshot and the log that lead to the target.
func (s SourceFlags) Resolve(ctx context.Context, keys crypt.Keyring, want chain.Target) (restore.Source, error) {
	location, file := s.From, isFile(s.From)
	if err := CheckLocation(location); err != nil {
		return restore.Source{}, err
	}
	if _, err := os.Stat(location); err != nil && !IsURL(location) {
		return restore.Source{}, err
	}
	// One backup's address stands for its repository, cluster and ID, unless it is a file that has lost its manifest.
	if repository, ref, ok := SplitBackup(location); ok && (IsURL(location) || file && hasManifest(location, ref)) {
		if cmp.Or(want.Cluster, ref.Cluster) != ref.Cluster || cmp.Or(want.Backup, ref.ID) != ref.ID {
			return restore.Source{}, Usagef("--from names backup %s of cluster %s, and another flag names another", ref.ID, ref.Cluster)
		}
		location, want.Cluster, want.Backup, file = repository, ref.Cluster, ref.ID, false
	}
	switch {
	case file && want != chain.Target{}:
		return restore.Source{}, Usagef("a cluster, a backup and a point in time are chosen within a repository, and %s is a file", location)
	case file:
		return restore.FromFile(location, s.SkipHashCheck), nil
	case s.SkipHashCheck:
		return restore.Source{}, Usagef("--skip-hash-check applies only to a lone file")
	}
	c, err := Choose(ctx, location, keys, want)
	if err != nil {
		return restore.Source{}, err
	}
	return restore.FromChain(c), nil
}

func hasManifest(path string, ref catalog.Ref) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), ref.ManifestName()))
	return err == nil
}
