package cli

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
)

// AddSpanFlag is DurationVar for a flag that may also be given in days.
func AddSpanFlag(flags *pflag.FlagSet, into *time.Duration, name string, value time.Duration, usage string) {
	*into = value
	flags.Var((*span)(into), name, usage)
}

type span time.Duration

func (s *span) String() string { return time.Duration(*s).String() }
func (*span) Type() string     { return "duration" }

func (s *span) Set(text string) error {
	d, err := chain.ParseSpan(text)
	if err != nil {
		return errors.New("a span has a unit, such as 90m, 24h or 7d")
	}
	*s = span(d)
	return nil
}
