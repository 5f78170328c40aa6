package controlplane

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Await polls until check returns nil. After four minutes, or when ctx ends, it returns check's last complaint. An operator
// that is killed within an eviction leaves the disruption budget spent for two.
func Await(ctx context.Context, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Minute)
	defer cancel()
	var complaint error
	for {
		err := check(ctx)
		if err == nil {
			return nil
		}
		if complaint == nil || ctx.Err() == nil {
			complaint = err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting: %w", complaint)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// AwaitObject reads obj again and again until it exists and check, which looks at obj, returns nil.
func (cp *ControlPlane) AwaitObject(ctx context.Context, obj client.Object, check func() error) error {
	key := client.ObjectKeyFromObject(obj)
	return Await(ctx, func(ctx context.Context) error {
		if err := cp.Client.Get(ctx, key, obj); err != nil {
			return err
		}
		if err := check(); err != nil {
			return fmt.Errorf("%T %s: %w", obj, key, err)
		}
		return nil
	})
}

// AwaitCondition reads obj until its condition has that status at obj's present generation, and returns the
// condition. An empty reason matches any.
func (cp *ControlPlane) AwaitCondition(ctx context.Context, obj client.Object, conditionType string, status metav1.ConditionStatus, reason string) (found metav1.Condition, _ error) {
	err := cp.AwaitObject(ctx, obj, func() error {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
		if err != nil {
			return err
		}
		var view struct {
			Status struct {
				Conditions []metav1.Condition `json:"conditions"`
			} `json:"status"`
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &view); err != nil {
			return err
		}
		c := meta.FindStatusCondition(view.Status.Conditions, conditionType)
		if c == nil || c.Status != status || c.ObservedGeneration != obj.GetGeneration() || reason != "" && c.Reason != reason {
			return fmt.Errorf("want %s=%s %s at generation %d, have %+v", conditionType, status, reason, obj.GetGeneration(), view.Status.Conditions)
		}
		found = *c
		return nil
	})
	return found, err
}

// AwaitResource waits until kubectl can use the resource of a new CRD. "kubectl wait" would not do: it fails on a CRD that has
// no conditions yet, and discovery lags behind Established.
func (cp *ControlPlane) AwaitResource(ctx context.Context, resource string) error {
	return Await(ctx, func(ctx context.Context) error {
		if out, err := cp.KubectlCommand(ctx, "get", resource).CombinedOutput(); err != nil {
			return fmt.Errorf("kubectl get %s: %w: %s", resource, err, out)
		}
		return nil
	})
}

// AwaitGone waits until obj does not exist.
func (cp *ControlPlane) AwaitGone(ctx context.Context, obj client.Object) error {
	key := client.ObjectKeyFromObject(obj)
	return Await(ctx, func(ctx context.Context) error {
		err := cp.Client.Get(ctx, key, obj)
		if apierrors.IsNotFound(err) {
			return nil
		}
		return errors.Join(fmt.Errorf("%T %s still exists", obj, key), err)
	})
}
