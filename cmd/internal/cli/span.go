package cli

import (
	"errors"
	"regexp"
	"strconv"
	"time"

	"github.com/spf13/pflag"
)

// AddSpanFlag is DurationVar for a flag that may also be given in days.
func AddSpanFlag(flags *pflag.FlagSet, into *time.Duration, name string, value time.Duration, usage string) {
	*into = value
	flags.Var((*span)(into), name, usage)
}

type span time.Duration

var daysPattern = regexp.MustCompile(`^(\d{1,4})d(\d.*)?$`)

func (s *span) String() string { return time.Duration(*s).String() }
func (*span) Type() string     { return "duration" }

func (s *span) Set(text string) error {
	if parts := daysPattern.FindStringSubmatch(text); parts != nil {
		days, _ := strconv.Atoi(parts[1]) // It is a small number.
		text = strconv.Itoa(24*days) + "h" + parts[2]
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("a span has a unit, such as 90m, 24h or 7d")
	}
	*s = span(d)
	return nil
}
