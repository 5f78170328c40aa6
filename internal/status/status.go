// Package status is the one place where the operators write an object's status.
package status

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// maxMessage keeps a message readable, and within what an Event's note may hold.
const maxMessage = 1024

// maxConditionMessage leaves room for a condition that lists many failing items.
const maxConditionMessage = 8 * maxMessage

// Patch lets change edit obj's status, and writes the result unless it is the same. The write fails with a conflict
// if obj was stale, so a decision made from an old view never lands.
func Patch(ctx context.Context, c client.Client, obj client.Object, change func()) error {
	before := obj.DeepCopyObject().(client.Object) //nolint:forcetypeassert // A copy has the type of its original.
	change()
	if equality.Semantic.DeepEqual(before, obj) {
		return nil
	}
	if err := c.Status().Patch(ctx, obj, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing the status of %s: %w", client.ObjectKeyFromObject(obj), err)
	}
	return nil
}

// SetCondition records c as observed at obj's present generation.
func SetCondition(obj metav1.Object, conditions *[]metav1.Condition, c metav1.Condition) {
	c.ObservedGeneration = obj.GetGeneration()
	c.Message = ConditionMessage(c.Message)
	meta.SetStatusCondition(conditions, c)
}

// ConditionMessage cuts a message to the length that a condition may have.
func ConditionMessage(message string) string { return cut(message, maxConditionMessage) }

// EventNote cuts a message to the length that the API server accepts in an Event.
func EventNote(message string) string {
	return cut(message, maxMessage)
}

func cut(s string, limit int) string {
	const ellipsis = "..."
	if len(s) > limit {
		s = s[:limit-len(ellipsis)] + ellipsis
	}
	return strings.ToValidUTF8(s, "")
}
