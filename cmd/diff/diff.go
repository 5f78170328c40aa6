// Package diff is "holdfast diff".
package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/browse"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

type change string

const (
	added   change = "added"
	changed change = "changed"
	removed change = "removed"
)

type row struct {
	Change change `json:"change"`
	browse.Subject
	Patch string `json:"patch,omitempty"`
}

type options struct {
	at, against browse.Point
	patch       *browse.PatchFlags
	output      *cli.Format
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff --from REPO|FILE --at POINT [--against POINT] [-n NAMESPACE] [RESOURCE[/NAME]]...",
		Short: "Show the objects that were added, changed and removed between two points",
		Long: `Diff leads from --at to --against. That is the newest point unless it is given, so the list is what a restore to --at
would undo.
` + browse.Help,
		Example: `  holdfast diff --from s3://backups/etcd --identity key.txt --at 90m
  holdfast diff --from s3://backups/etcd --identity key.txt --at 4210 --against 4211 -n shop --patch`,
	}
	shared, o := browse.AddFlags(cmd), options{patch: browse.AddPatchFlags(cmd.Flags()), output: cli.AddOutputFlag(cmd)}
	cmd.Flags().Var(&o.at, "at", "the point to start from")
	cmd.Flags().Var(&o.against, "against", "the point to compare it with (default: the newest)")
	cobra.CheckErr(cmd.MarkFlagRequired("at"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return shared.Run(cmd, args, o.run) }
	return cmd
}

const columns = "%-7s  %s\n"

func (r row) String() string { return fmt.Sprintf(columns, r.Change, r.Subject) + r.Patch }

func (o *options) run(s *browse.Session) error {
	states, err := s.States(o.at, o.against)
	if err != nil {
		return err
	}
	from, to := states[0], states[1]
	changes, counts := compare(s, from, to), map[change]int{}
	table := browse.NewTable[row](s.Out, *o.output, fmt.Sprintf(columns, "CHANGE", s.Heading()),
		fmt.Sprintf(`{"atRevision": %d, "againstRevision": %d, "changes": `, from.Revision, to.Revision))
	for _, key := range s.Sorted(maps.Keys(changes), func(kubestore.Ref) int { return 0 }) {
		r := row{Change: changes[key], Subject: s.Subject(key), Patch: s.Patch(o.patch, key, from.Value(key), to.Value(key))}
		counts[r.Change]++
		if err := cmp.Or(table.Add(r), s.Interrupted()); err != nil {
			return err
		}
	}
	if table.Close(); *o.output == cli.JSON {
		return nil
	}
	fmt.Fprintf(s.Out, "From revision %d to %d: %d added, %d changed, %d removed.\n", from.Revision, to.Revision, counts[added], counts[changed], counts[removed])
	if o.against.String() == "" && len(changes) > 0 {
		fmt.Fprintf(s.Out, "A restore to revision %d would lose what was added and changed, and bring back what was removed.\n", from.Revision)
	}
	return nil
}

func compare(s *browse.Session, from, to keyspace.State) map[string]change {
	changes := map[string]change{}
	for key := range to.Values {
		if from.Value(key) == nil {
			changes[key] = added
		}
	}
	for key, kv := range from.Values {
		if later := to.Value(key); later == nil {
			changes[key] = removed
		} else if !bytes.Equal(kv.Value, later) && !onlyEncryptedAnew(s, key, kv.Value, later) {
			changes[key] = changed
		}
	}
	return changes
}

func onlyEncryptedAnew(s *browse.Session, key string, before, after []byte) bool {
	before, beforeErr := s.Open(key, before)
	after, err := s.Open(key, after)
	if err := cmp.Or(beforeErr, err); err != nil {
		s.Unreadable(key, err)
		return false
	}
	return bytes.Equal(before, after)
}
