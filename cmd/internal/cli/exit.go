// Package cli holds what the verbs of the holdfast command share: flags, reports and exit codes.
package cli

import (
	"errors"
	"fmt"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Exit codes. Scripts rely on them, so they never change meaning.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitUnavailable = 3
	ExitDamaged     = 4
	ExitNoKey       = 5
	ExitNoBackup    = 6
	ExitOccupied    = 7
	ExitUnreadable  = 8
	ExitAttention   = 9
	ExitInterrupted = 130
)

// ErrIncomplete marks a recorder that was stopped in the usual way, by a signal, and could not finish.
var ErrIncomplete = errors.New("the change log may be incomplete")

// ErrUnreadable marks a verb that has done its work but for some objects.
var ErrUnreadable = errors.New("some objects could not be read whole")

// ErrAttention marks a report on clusters of which some are not protected, or not healthy.
var ErrAttention = errors.New("need attention")

// ErrCarriageReturn follows the name of a flag or a variable.
var ErrCarriageReturn = errors.New("ends in a carriage return: the script or file that sets it has Windows line ends")

// UsageError is a command line that cannot work as written.
type UsageError struct {
	Err error
}

func (e UsageError) Error() string { return e.Err.Error() }
func (e UsageError) Unwrap() error { return e.Err }

// Usagef formats a UsageError.
func Usagef(format string, args ...any) error {
	return UsageError{fmt.Errorf(format, args...)}
}

// ExitCode classifies a command's error.
func ExitCode(err error) int {
	_, usage := errors.AsType[UsageError](err)
	switch {
	case usage, errors.Is(err, catalog.ErrReadOnly):
		return ExitUsage
	case errors.Is(err, catalog.ErrDamaged):
		return ExitDamaged
	case errors.Is(err, crypt.ErrNoKey):
		return ExitNoKey
	case errors.Is(err, catalog.ErrNoBackup), errors.Is(err, chain.ErrUnreachable):
		return ExitNoBackup
	case errors.Is(err, datadir.ErrOccupied):
		return ExitOccupied
	case errors.Is(err, member.ErrUnhealthy), errors.Is(err, store.ErrUnavailable):
		return ExitUnavailable
	case errors.Is(err, ErrUnreadable):
		return ExitUnreadable
	case errors.Is(err, ErrAttention):
		return ExitAttention
	}
	return ExitFailure
}
