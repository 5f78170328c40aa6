// Package browse holds what history, diff and extract share: where they read, what they choose, and how they show it.
package browse

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

// Help ends each verb's description.
const Help = `
A POINT is a revision, an RFC 3339 time, a span before now such as 90m, a backup's ID, or "latest". Resources are spelled as
for kubectl. Without -n, all namespaces are meant. With --raw, the arguments are prefixes of keys, in any etcd.`

// Flags are those of all three verbs.
type Flags struct {
	source             cli.SourceFlags
	history            chain.Target
	identities         func() (crypt.Keyring, error)
	namespace, scratch string
	configs, prefixes  []string
	raw                bool
}

// AddFlags registers them.
func AddFlags(cmd *cobra.Command) *Flags {
	flags := cmd.Flags()
	f := &Flags{identities: cli.AddIdentityFlag(flags)}
	f.source.Add(cmd)
	cli.AddHistoryFlags(flags, &f.history)
	flags.StringVarP(&f.namespace, "namespace", "n", "", "only this `NAMESPACE`")
	flags.StringArrayVar(&f.configs, "encryption-config", nil, "`FILE` of the API server's EncryptionConfiguration; can be repeated (default: the one in the recovery bundle)")
	flags.StringSliceVar(&f.prefixes, "etcd-prefix", kubestore.DefaultPrefixes, "the API server's `PREFIX`")
	flags.BoolVar(&f.raw, "raw", false, "work on etcd's keys and values, not on Kubernetes objects")
	flags.StringVar(&f.scratch, "scratch-dir", "", "`DIR` with room for the database, which is there in a file without a name (default: $TMPDIR)")
	return f
}

// Point is the value of a flag.
type Point struct {
	text   string
	target chain.Target
}

func (p *Point) String() string { return p.text }

// Time is zero unless the point is one.
func (p *Point) Time() time.Time { return p.target.Time }

// Type implements pflag.Value.
func (*Point) Type() string { return "POINT" }

// Set implements pflag.Value.
func (p *Point) Set(text string) (err error) {
	*p = Point{text: strings.TrimSpace(text)}
	switch revision, notNumber := strconv.ParseInt(p.text, 10, 64); {
	case strings.EqualFold(p.text, "latest") || strings.EqualFold(p.text, "now"):
	case catalog.IsID(p.text):
		p.target.Backup = p.text
	case notNumber == nil && revision > 0:
		p.target.Revision = revision
	default:
		if p.target.Time, err = chain.ParseTime(p.text, time.Now()); err != nil {
			return fmt.Errorf("a point is a revision from 1 up, a backup's ID or a time; %w", err)
		}
	}
	return nil
}

// Run gives work a session, and then says what it has had to pass over.
func (f *Flags) Run(cmd *cobra.Command, args []string, work func(*Session) error) (err error) {
	s := &Session{flags: f, cmd: cmd, Out: bufio.NewWriter(cmd.OutOrStdout()), Raw: f.raw, layout: f.prefixes, unreadable: map[string]bool{}}
	s.reader = keyspace.Reader{Filter: s, Scratch: f.scratch}
	s.reader.Progress, s.erase = cli.Progress("Reading")
	switch {
	case f.raw && (f.namespace != "" || len(f.configs) > 0):
		return cli.Usagef("--raw knows no namespaces, and shows values as they are stored")
	case f.raw:
		s.prefixes = args
	default:
		if s.Selection, err = kubestore.Select(f.namespace, args); err != nil {
			return cli.UsageError{Err: err}
		}
	}
	if s.reader.Keys, err = f.identities(); err != nil {
		return err
	}
	for _, path := range f.configs {
		if err := addConfig(&s.atRest, path); err != nil {
			return cli.UsageError{Err: err}
		}
	}
	s.atRest.More = s.addBundles
	err = work(s)
	s.erase()
	return errors.Join(cmp.Or(err, s.Out.Flush()), s.reader.Close(), s.passedOver())
}

func addConfig(keys *kubestore.Keys, path string) error {
	if strings.Contains(path, "providers") && strings.Contains(path, "secret") {
		return errors.New("--encryption-config takes the name of a file, not its content")
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("--encryption-config: %w", err)
	}
	defer file.Close()
	if err := keys.Add(file); err != nil {
		return fmt.Errorf("the encryption config %s: %w", path, err)
	}
	return nil
}
