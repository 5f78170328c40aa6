package fleet

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

func TestJudge(t *testing.T) {
	now := time.Now()
	stored := v1beta1.EtcdBackupPolicyStatus{Window: v1beta1.RestorableWindow{ToTime: &metav1.Time{Time: now}}}
	overdue, failed := stored, stored
	failed.LastDrill.Result = v1beta1.DrillFailed
	overdue.NextSnapshotTime = &metav1.Time{Time: now.Add(-time.Hour)}
	for name, tc := range map[string]struct {
		// reasons are those of the snapshots, the log and the drill.
		reasons string
		policy  v1beta1.EtcdBackupPolicyStatus
		want    Protection
	}{
		"no policy":                               {"", stored, Unprotected},
		"nothing stored":                          {"AsExpected", v1beta1.EtcdBackupPolicyStatus{}, Unprotected},
		"snapshots alone":                         {"AsExpected", stored, Protected},
		"a log that is behind":                    {"AsExpected " + v1beta1.StaleReason, stored, Stale},
		"snapshots that are behind":               {v1beta1.StaleReason + " AsExpected", stored, Stale},
		"a failed drill":                          {"AsExpected AsExpected " + v1beta1.DrillFailedReason, failed, Unprotected},
		"a failed drill, and then a lost key":     {"AsExpected AsExpected " + v1beta1.PolicyUnusableReason, failed, Unprotected},
		"a failed drill, and then no more drills": {"AsExpected AsExpected", failed, Protected},
		"a good status that nobody updates":       {"AsExpected AsExpected", overdue, Stale},
		"stopped with its log whole":              {v1beta1.StaleReason + " " + v1beta1.ScaledToZeroReason, stored, Protected},
		"stopped with an unusable policy":         {v1beta1.PolicyUnusableReason + " " + v1beta1.ScaledToZeroReason, stored, Stale},
	} {
		var conditions []metav1.Condition
		for i, reason := range strings.Fields(tc.reasons) {
			conditions = append(conditions, metav1.Condition{
				Type: []string{v1beta1.FullSnapshotBackupReady, v1beta1.DeltaSnapshotBackupReady, v1beta1.BackupVerified}[i], Reason: reason, Status: metav1.ConditionFalse,
			})
			if reason == v1beta1.AsExpectedReason {
				conditions[i].Status = metav1.ConditionTrue
			}
		}
		if got, why := Judge(conditions, tc.policy, now); got != tc.want || (why == "") != (got == Protected) {
			t.Errorf("%s: got %s, since %q", name, got, why)
		}
	}
}
