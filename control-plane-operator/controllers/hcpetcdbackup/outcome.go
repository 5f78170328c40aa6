package hcpetcdbackup

import (
	"errors"
	"fmt"
	"time"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const (
	// retryWindow is how long a fault that may pass is retried.
	retryWindow = 10 * time.Minute
	// absenceWindow is how long a missing object is waited for. It may be further down the same "kubectl apply".
	absenceWindow = 3 * time.Second
)

// These mark the errors that the engine's own do not classify.
type (
	rejectedError struct{ error }
	waitingError  struct{ error }
	absentError   struct{ error }
)

func rejected(err error) error { return rejectedError{err} }
func waiting(err error) error  { return waitingError{err} }
func absent(err error) error   { return absentError{err} }

func (e absentError) Unwrap() error { return e.error }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// outcome is what an attempt means for its request.
type outcome struct {
	reason, message string
	final           bool
}

// classify is the one place that decides whether a request has ended, and how.
func classify(err error, failingFor time.Duration) outcome {
	retry := func(reason string) outcome {
		if failingFor >= retryWindow {
			return outcome{hyperv1.BackupFailedReason, fmt.Sprintf("Gave up after %s: %v", retryWindow, err), true}
		}
		return outcome{reason, fmt.Sprintf("Trying again: %v", err), false}
	}
	switch {
	case err == nil:
		return outcome{reason: hyperv1.BackupSucceededReason, final: true}
	case errors.Is(err, member.ErrUnhealthy):
		return retry(hyperv1.EtcdUnhealthyReason)
	case errors.Is(err, store.ErrUnavailable), is[waitingError](err), is[absentError](err) && failingFor < absenceWindow:
		return retry(hyperv1.BackupInProgressReason)
	case is[rejectedError](err):
		return outcome{hyperv1.BackupRejectedReason, err.Error(), true}
	}
	return outcome{hyperv1.BackupFailedReason, err.Error(), true}
}
