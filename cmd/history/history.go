// Package history is "holdfast history".
package history

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/browse"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

// deleting is the change at which an object's deletion was asked for. A namespace is emptied after that, and is
// itself deleted last.
const deleting keyspace.Kind = "deleting"

type row struct {
	Revision      int64         `json:"revision"`
	RevisionExact bool          `json:"revisionExact"`
	Time          time.Time     `json:"time,omitzero"`
	TimeExact     bool          `json:"timeExact"`
	Timeline      string        `json:"timeline,omitempty"`
	Change        keyspace.Kind `json:"change"`
	browse.Subject
	Patch string `json:"patch,omitempty"`
}

type options struct {
	since     browse.Point
	deletions bool
	patch     *browse.PatchFlags
	output    *cli.Format
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history --from REPO|FILE [-n NAMESPACE] [RESOURCE[/NAME]]...",
		Short: "Show when objects were created, changed and deleted",
		Long: `History lists changes, oldest first. To get back what was there before one, give extract its revision less one. For a
namespace, take the row that says "deleting": by "deleted" it has been emptied. "<=" marks a revision or a time that is
only known not to be later.
` + browse.Help,
		Example: `  holdfast history --from s3://backups/etcd --identity key.txt --since 2h --deletions
  holdfast history --from s3://backups/etcd --identity key.txt -n shop deploy/web --patch`,
	}
	shared, o := browse.AddFlags(cmd), options{patch: browse.AddPatchFlags(cmd.Flags()), output: cli.AddOutputFlag(cmd)}
	cmd.Flags().Var(&o.since, "since", "only changes after this point, which spares reading older snapshots")
	cmd.Flags().BoolVar(&o.deletions, "deletions", false, "only deletions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return shared.Run(cmd, args, o.run) }
	return cmd
}

const columns = "%-18s  %-26s  %-8s  %s\n"

func (o *options) run(s *browse.Session) error {
	table := browse.NewTable[row](s.Out, *o.output, fmt.Sprintf(columns, "REVISION", "TIME", "CHANGE", s.Heading()), `{"changes": `)
	terminating := map[string]bool{}
	err := s.Changes(o.since, o.patch.Wanted, func(change keyspace.Change, wanted bool) error {
		// A value that does not open still has its row, since that needs only the key.
		plain, _ := s.Open(change.Key, change.After)
		if s.Raw || change.Superseded || !kubestore.Terminating(plain) {
			delete(terminating, change.Key)
		} else if !terminating[change.Key] && change.Kind == keyspace.Changed {
			change.Kind, terminating[change.Key] = deleting, true
		}
		if !wanted || o.deletions && change.Kind != deleting && change.Kind != keyspace.Deleted {
			return nil
		}
		r := rowOf(s, change, plain)
		if r.TimeExact && r.Time.Before(o.since.Time().Truncate(time.Second)) {
			return nil
		}
		if !change.Superseded {
			r.Patch = s.Patch(o.patch, change.Key, change.Before, change.After)
		}
		return table.Add(r)
	})
	if err == nil {
		err = s.Understood()
	}
	if err == nil || !table.Empty() {
		table.Close()
	}
	if err == nil && table.Empty() && *o.output == cli.Text {
		s.Warn("no change matches")
	}
	return err
}

func rowOf(s *browse.Session, change keyspace.Change, plain []byte) row {
	r := row{
		Revision: change.Revision, RevisionExact: change.RevisionExact, Time: change.Time, TimeExact: change.TimeExact,
		Timeline: change.Timeline, Change: change.Kind, Subject: s.Subject(change.Key),
	}
	// Where the log has no time, the object may have one, to the second.
	if !s.Raw && !r.TimeExact && r.RevisionExact && r.Change == keyspace.Created {
		if metadata, _ := kubestore.Metadata(plain); !metadata.CreationTimestamp.IsZero() {
			r.Time, r.TimeExact = metadata.CreationTimestamp.UTC(), true
		}
	}
	return r
}

func (r row) String() string {
	bound := map[bool]string{false: "<="}
	when := "-"
	if !r.Time.IsZero() {
		when = bound[r.TimeExact] + r.Time.UTC().Format(cli.Milliseconds)
	}
	return fmt.Sprintf(columns, fmt.Sprint(bound[r.RevisionExact], r.Revision), when, r.Change, r.Subject) + r.Patch
}
