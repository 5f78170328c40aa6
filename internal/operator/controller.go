package operator

import (
	"cmp"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// ControllerOptions retries a failure at least every 30 seconds: its cure, such as the removal of someone else's
// object, may be something that no watch reports.
func ControllerOptions(workers int) controller.Options {
	return controller.Options{
		MaxConcurrentReconciles: workers,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, 30*time.Second),
	}
}

// Raced reports whether err says only that someone else wrote first. That calls for another look, not for a report.
func Raced(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return !Raced(err) })
	}
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err)
}

// Result ends a reconcile. With no error, it runs again after the given time, unless that is zero.
func Result(after time.Duration, err error) (reconcile.Result, error) {
	switch {
	case err == nil:
		return reconcile.Result{RequeueAfter: after}, nil
	case Raced(err):
		return reconcile.Result{RequeueAfter: 200 * time.Millisecond}, nil
	default:
		return reconcile.Result{}, err
	}
}

// Sooner is the earlier of two times to look again, where zero is never.
func Sooner(a, b time.Duration) time.Duration {
	return cmp.Or(min(a, b), max(a, b))
}
