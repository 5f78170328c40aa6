// Package pause gives pausedUntil its meaning.
package pause

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// Active reports whether changes are held back now. If the pause ends by itself, left is the time until then.
func Active(pausedUntil string) (paused bool, left time.Duration) {
	until, err := time.Parse(time.RFC3339, pausedUntil)
	if err != nil { // The API admits only "true" and "false" besides.
		return pausedUntil == "true", 0
	}
	left = max(time.Until(until), 0)
	return left > 0, left
}

// Etcd is what an etcd's spec may become during a pause: the current one, with the wanted backup encryption. Backups
// go on while paused, and none may be stored less protected than the cluster asks.
func Etcd(current, wanted *v1beta1.EtcdSpec) v1beta1.EtcdSpec {
	held := current.DeepCopy()
	wanted.BackupConfig().DeepCopyInto(held.BackupConfig())
	return *held
}

// Holding is the condition of an object with a change that waits for the pause to end.
func Holding(conditionType, pausedUntil string) metav1.Condition {
	return metav1.Condition{
		Type: conditionType, Status: metav1.ConditionFalse, Reason: v1beta1.ReconciliationPausedReason,
		Message: fmt.Sprintf("A change is held back, since pausedUntil is %q.", pausedUntil),
	}
}
