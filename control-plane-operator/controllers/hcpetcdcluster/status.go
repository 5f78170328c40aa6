package hcpetcdcluster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

func (r *reconciler) report(ctx context.Context, cluster *v1beta1.HCPEtcdCluster, found findings) error {
	ready := metav1.Condition{Type: v1beta1.Ready, Status: metav1.ConditionFalse, Reason: found.reason, Message: found.message}
	kind := corev1.EventTypeWarning
	switch found.reason {
	case v1beta1.QuorumAvailableReason:
		ready.Status, kind = metav1.ConditionTrue, corev1.EventTypeNormal
	case v1beta1.StatusUnknownReason:
		ready.Status = metav1.ConditionUnknown
	}
	allReady := verdict(v1beta1.AllMembersReady, found.whole && ready.Status == metav1.ConditionTrue, v1beta1.NotReadyReason, cmp.Or(found.unready(), found.message))

	before := meta.FindStatusCondition(cluster.Status.Conditions, v1beta1.Ready)
	changed := before == nil || before.Reason != ready.Reason
	err := r.reporter.Patch(ctx, cluster, &cluster.Status.Conditions, func() {
		cluster.Status = merge(cluster.Status, found)
		for _, c := range append([]metav1.Condition{ready, allReady}, found.conditions...) {
			status.SetCondition(cluster, &cluster.Status.Conditions, c)
		}
	})
	if err == nil && changed {
		r.reporter.Events.Eventf(cluster, nil, kind, ready.Reason, "Probe", "%s", status.EventNote(ready.Message))
	}
	return err
}

// merge keeps what is history, and what has not changed enough to be worth a write.
func merge(old v1beta1.HCPEtcdClusterStatus, found findings) v1beta1.HCPEtcdClusterStatus {
	s := found.status
	s.Conditions, s.EtcdBackupRecord = old.Conditions, old.EtcdBackupRecord
	s.Replicas, s.ReadyReplicas = int32(len(s.Members)), found.ready()
	s.ClusterID, s.Version = cmp.Or(s.ClusterID, old.ClusterID), cmp.Or(s.Version, old.Version)
	size, last := s.DatabaseSizeBytes, old.DatabaseSizeBytes
	if size == 0 || last != 0 && max(size-last, last-size) < max(4<<20, last/20) {
		s.DatabaseSizeBytes = last
	}
	for i := range s.LastErrors {
		fault := &s.LastErrors[i]
		fault.ObservedAt = new(metav1.Now())
		if j := slices.IndexFunc(old.LastErrors, func(known v1beta1.EtcdError) bool { return known.Code == fault.Code }); j >= 0 {
			fault.ObservedAt = old.LastErrors[j].ObservedAt
		}
	}
	return s
}

func verdict(conditionType string, good bool, reason, message string) metav1.Condition {
	if good {
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason}
	}
	return metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: reason, Message: message}
}

func message(text string) v1beta1.Message {
	return v1beta1.Message(status.EventNote(strings.ReplaceAll(text, "\n", "; ")))
}

// word bounds what a server has said.
func word(text string) v1beta1.Word {
	return v1beta1.Word(strings.ToValidUTF8(text[:min(len(text), 64)], ""))
}

func older(a, b v1beta1.Word) bool {
	x, errX := version.ParseGeneric(string(a))
	y, errY := version.ParseGeneric(string(b))
	return errX == nil && errY == nil && x.LessThan(y)
}
