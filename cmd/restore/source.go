package restore

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
)

type sourceOptions struct {
	from          string
	want          chain.Target
	skipHashCheck bool
}

func (o *sourceOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.from, "from", "", "`SOURCE`: a repository ("+cli.RepositoryHelp+"), one backup's URL, or a snapshot file")
	cli.AddTargetFlags(flags, &o.want)
	flags.BoolVar(&o.skipHashCheck, "skip-hash-check", false, "accept a FILE that has no checksum, such as a copy of member/snap/db")
}

func (o sourceOptions) resolve(ctx context.Context, keys crypt.Keyring) (restore.Source, error) {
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
		if cmp.Or(want.Cluster, ref.Cluster) != ref.Cluster || cmp.Or(want.Backup, ref.ID) != ref.ID {
			return restore.Source{}, cli.Usagef("--from names backup %s of cluster %s, and --backup or --cluster names another", ref.ID, ref.Cluster)
		}
		location, want.Cluster, want.Backup, file = repository, ref.Cluster, ref.ID, false
	}

	switch {
	case file && want != chain.Target{}:
		return restore.Source{}, cli.Usagef("--backup, --cluster and the flags of a point in time choose within a repository, and %s is a file", location)
	case file:
		return restore.FromFile(location, o.skipHashCheck), nil
	case o.skipHashCheck:
		return restore.Source{}, cli.Usagef("--skip-hash-check applies only to a lone file")
	}
	c, err := cli.Choose(ctx, location, keys, want)
	if err != nil {
		return restore.Source{}, err
	}
	return restore.FromChain(c), nil
}

func hasManifest(path string, ref catalog.Ref) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), ref.ManifestName()))
	return err == nil
}
