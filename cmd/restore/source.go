package restore

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

type sourceOptions struct {
	from          string
	want          catalog.Ref
	skipHashCheck bool
}

func (o *sourceOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.from, "from", "", "`SOURCE`: a repository ("+cli.RepositoryHelp+"), one backup's URL, or a snapshot file")
	flags.StringVar(&o.want.Cluster, "cluster", "", "`NAME` of the cluster, where the repository holds several")
	flags.StringVar(&o.want.ID, "backup", "", "`ID` of the backup (default: the newest)")
	flags.BoolVar(&o.skipHashCheck, "skip-hash-check", false, "accept a FILE that has no checksum, such as a copy of member/snap/db")
}

func (o sourceOptions) resolve(ctx context.Context) (restore.Source, error) {
	location, want := o.from, o.want
	if err := cli.CheckLocation(location); err != nil {
		return restore.Source{}, err
	}
	var file bool
	if !cli.IsURL(location) {
		info, err := os.Stat(location)
		if err != nil {
			return restore.Source{}, err
		}
		file = !info.IsDir()
	}
	// One backup's address stands for its repository, cluster and ID, unless it is a file that has lost its manifest.
	if repository, ref, ok := cli.SplitBackup(location); ok && (cli.IsURL(location) || file && hasManifest(location, ref)) {
		if cmp.Or(want.Cluster, ref.Cluster) != ref.Cluster || cmp.Or(want.ID, ref.ID) != ref.ID {
			return restore.Source{}, cli.Usagef("--from names backup %s of cluster %s, and --backup or --cluster names another", ref.ID, ref.Cluster)
		}
		location, want, file = repository, ref, false
	}

	switch {
	case file && want != catalog.Ref{}:
		return restore.Source{}, cli.Usagef("--backup and --cluster choose within a repository, and %s is a file", location)
	case file:
		return restore.FromFile(location, o.skipHashCheck), nil
	case o.skipHashCheck:
		return restore.Source{}, cli.Usagef("--skip-hash-check applies only to a lone file")
	}
	repo, err := cli.OpenRepository(ctx, location, "")
	if err != nil {
		return restore.Source{}, err
	}
	choice, err := repo.Choose(ctx, want)
	return restore.FromRepository(repo, choice), err
}

func hasManifest(path string, ref catalog.Ref) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), ref.ManifestName()))
	return err == nil
}
