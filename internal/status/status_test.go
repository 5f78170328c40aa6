package status_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/status"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestPatchWritesOnlyChangesMadeFromACurrentView(t *testing.T) {
	cp := controlplane.New(t)
	// A Service has conditions, and needs no CRD.
	current := &corev1.Service{
		Namespace: "default", Name: "test",
		Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}},
	}
	if err := cp.Client.Create(t.Context(), current); err != nil {
		t.Fatal(err)
	}
	stale, recorder := current.DeepCopy(), events.NewFakeRecorder(10)
	fail := func(obj *corev1.Service, message string) error {
		return status.Reporter{Client: cp.Client, Events: recorder}.Patch(t.Context(), obj, &obj.Status.Conditions, func() {
			status.SetCondition(obj, &obj.Status.Conditions, metav1.Condition{Type: "A", Status: metav1.ConditionFalse, Reason: v1beta1.ReconciliationErrorReason, Message: message})
		})
	}
	if err := fail(current, "100% broken"); err != nil || current.ResourceVersion == stale.ResourceVersion {
		t.Errorf("a change was not written: %v", err)
	}
	if err := fail(stale, "from an old view"); !apierrors.IsConflict(err) {
		t.Errorf("a stale write gave %v, want a conflict", err)
	}
	cp.Stop()
	if err := fail(current, "100% broken"); err != nil {
		t.Errorf("an equal status needed the server: %v", err)
	}
	if n := len(recorder.Events); n != 1 || !strings.Contains(<-recorder.Events, "100% broken") {
		t.Errorf("got %d Events, want one with the message", n)
	}
}

func TestLongMessagesAreCutBetweenCharacters(t *testing.T) {
	long := strings.Repeat("é", 40000)
	var conditions []metav1.Condition
	status.SetCondition(&metav1.ObjectMeta{}, &conditions, metav1.Condition{Type: "A", Message: long})
	for limit, got := range map[int]string{1024: status.EventNote(long), 32768: conditions[0].Message} {
		if len(got) > limit || !utf8.ValidString(got) || !strings.HasSuffix(got, "é...") {
			t.Errorf("got %d bytes ending in %q, with a limit of %d", len(got), got[len(got)-8:], limit)
		}
	}
}

func TestRelayBelievesOnlyThePresentGeneration(t *testing.T) {
	ready := func(generation int64) []metav1.Condition {
		return []metav1.Condition{{Type: "From", Status: metav1.ConditionTrue, ObservedGeneration: generation}}
	}
	for situation, c := range map[string]struct {
		conditions []metav1.Condition
		want       metav1.ConditionStatus
	}{
		"absent":  {nil, metav1.ConditionUnknown},
		"stale":   {ready(1), metav1.ConditionUnknown},
		"current": {ready(2), metav1.ConditionTrue},
	} {
		if got := status.Relay(&metav1.ObjectMeta{Generation: 2}, c.conditions, "From", "To"); got.Status != c.want || got.Type != "To" {
			t.Errorf("%s: got %+v, want To=%s", situation, got, c.want)
		}
	}
}
