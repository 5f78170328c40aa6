package migration

import (
	"cmp"
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// handedBack is only ever reported, since there is no record by then.
const handedBack phase = "HandedBack"

// report puts a condition among etcd-druid's own, in their form, and sends an Event when it changes.
func (m *migration) report(ctx context.Context, reason, message string, failure error) error {
	if m.etcd == nil {
		return nil
	}
	state, kind := metav1.ConditionFalse, corev1.EventTypeNormal
	switch {
	case failure != nil:
		kind, message = corev1.EventTypeWarning, strings.TrimSpace(status.Failed("", failure).Message+". "+message)
	case reason == string(migrated):
		state = metav1.ConditionTrue
	case reason == string(handedBack):
		message = "etcd-druid has its etcd back."
	}
	message = status.ConditionMessage(message)
	if m.announced[m.etcd.GetUID()] != reason+message {
		m.announced[m.etcd.GetUID()] = reason + message
		m.events.Eventf(m.etcd, nil, kind, reason, "Migrate", "%s", status.EventNote(message))
	}
	conditions, _, _ := unstructured.NestedSlice(m.etcd.Object, "status", "conditions")
	now := time.Now().UTC().Format(time.RFC3339)
	own := map[string]any{"type": v1beta1.MigratedToHoldfast, "status": string(state), "reason": reason, "message": message, "lastUpdateTime": now, "lastTransitionTime": now}
	var others []any
	for _, condition := range conditions {
		switch old, _ := condition.(map[string]any); {
		case old["type"] != own["type"]:
			others = append(others, condition)
		case old["reason"] == reason && old["message"] == message:
			return nil
		case old["status"] == own["status"]:
			own["lastTransitionTime"] = old["lastTransitionTime"]
		}
	}
	var err error
	return cmp.Or(client.IgnoreNotFound(status.Patch(ctx, m.client, m.etcd, func() {
		err = unstructured.SetNestedSlice(m.etcd.Object, append(others, own), "status", "conditions")
	})), err)
}
