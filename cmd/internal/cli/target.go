package cli

import (
	"context"
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

// AddTargetFlags registers those that choose a cluster and a point in its history.
func AddTargetFlags(flags *pflag.FlagSet, target *chain.Target) {
	AddHistoryFlags(flags, target)
	flags.StringVar(&target.Backup, "backup", "", "`ID` of a snapshot, to use that alone (default: the newest point)")
	flags.Func("to-revision", "the state at revision `N`", func(text string) (err error) {
		if target.Revision, err = strconv.ParseInt(text, 10, 64); err != nil || target.Revision < 1 {
			return errors.New("a revision is a number from 1 up")
		}
		return nil
	})
	flags.Func("to-time", "the state at `TIME`: RFC 3339, or a span before now such as 90m", func(text string) (err error) {
		target.Time, err = chain.ParseTime(text, time.Now())
		return err
	})
}

// AddHistoryFlags registers --cluster and --timeline.
func AddHistoryFlags(flags *pflag.FlagSet, target *chain.Target) {
	flags.StringVar(&target.Cluster, "cluster", "", "`NAME` of the cluster, where the repository holds several")
	flags.StringVar(&target.Timeline, "timeline", "", "`ID` of the timeline, where a point is on several")
}

// AddFromFlag registers the required --from of a verb that takes only a repository.
func AddFromFlag(cmd *cobra.Command, from *string) {
	cmd.Flags().StringVar(from, "from", "", "`REPO`: "+RepositoryHelp)
	cobra.CheckErr(cmd.MarkFlagRequired("from"))
}

// Choose opens a repository, and finds the chain to the target.
func Choose(ctx context.Context, location string, keys crypt.Keyring, target chain.Target) (chain.Chain, error) {
	if target.Backup != "" && target.Revision != 0 || !target.Time.IsZero() && (target.Backup != "" || target.Revision != 0) {
		return chain.Chain{}, Usagef("give only one of --backup, --to-revision and --to-time")
	}
	repo, err := OpenRepository(ctx, location, "")
	if err != nil {
		return chain.Chain{}, err
	}
	return chain.Choose(ctx, repo, keys, target)
}

// AddScratchFlag registers --scratch-dir. The result runs work in a private directory there, and then removes it.
func AddScratchFlag(flags *pflag.FlagSet) func(work func(dir string) error) error {
	parent := flags.String("scratch-dir", "", "`DIR` with room for twice the database and the unpacked log, which are there unencrypted meanwhile (default: $TMPDIR)")
	return func(work func(string) error) error {
		dir, err := os.MkdirTemp(*parent, "holdfast-")
		if err != nil {
			return err
		}
		return errors.Join(work(dir), os.RemoveAll(dir))
	}
}
