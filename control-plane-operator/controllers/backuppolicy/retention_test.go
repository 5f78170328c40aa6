package backuppolicy

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/retention"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

const day = 24 * time.Hour

var moved = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// twiceDaily has the snapshots of a span around the move.
func twiceDaily(from, to time.Duration) catalog.Inventory {
	inv := catalog.Inventory{Objects: map[string]store.Entry{}}
	for at := from + time.Hour; at < to; at += day / 2 {
		m := catalog.Manifest{ID: at.String(), Origin: catalog.Policy, TakenAt: moved.Add(at), Object: catalog.Object{Name: at.String(), Size: 1}}
		inv.Snapshots, inv.Objects[m.ObjectPath()] = append(inv.Snapshots, m), store.Entry{Size: 1}
	}
	return inv
}

func TestAMoveDeletesNoSnapshotThatEitherRuleWouldKeep(t *testing.T) {
	limits := []int{0, 1, 20, 100}
	for _, former := range limits {
		for _, current := range limits {
			r := retentions{Current: rule{MaxBackups: current}, Former: []formerRule{{rule{MaxBackups: former}, moved}}}
			for age := time.Duration(0); age < 60*day; age += day {
				inv, now := twiceDaily(-60*day, age), moved.Add(age)
				got := retention.Plan(inv, nil, r.policy(inv, now), now)
				old, wanted := retention.Plan(inv, nil, retention.Policy{Limit: former}, now), retention.Plan(inv, nil, retention.Policy{Limit: current}, now)
				for i, m := range inv.Snapshots {
					if !got[i].Keep && (wanted[i].Keep || old[i].Keep && m.TakenAt.Before(moved)) {
						t.Fatalf("%s after a move from %d to %d, %s is deleted", age, former, current, got[i].What)
					}
				}
			}
		}
	}
}

func TestAFormerRuleEndsWithItsBackups(t *testing.T) {
	short := retention.Policy{Limit: 1, Log: time.Hour}
	for name, tc := range map[string]struct {
		former   rule
		from, to time.Duration
		want     retention.Policy
	}{
		"its log is still wanted":        {rule{1, 48}, -day, day, retention.Policy{Limit: 1, Log: 2 * day}},
		"its log has aged":               {rule{1, 48}, -day, 2 * day, short},
		"its limit reaches the move":     {rule{5, 0}, -day, 2 * day, retention.Policy{Limit: 5, Log: time.Hour}},
		"newer snapshots fill its limit": {rule{4, 0}, -day, 2 * day, short},
		"its four weeks are over":        {rule{0, 0}, -day, 29 * day, short},
		"the repository is another":      {rule{0, 48}, 0, day, short},
	} {
		r := retentions{Current: rule{1, 1}, Former: []formerRule{{tc.former, moved}}}
		if got := r.policy(twiceDaily(tc.from, tc.to), moved.Add(tc.to)); got != tc.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tc.want)
		}
	}
}

func TestOnlyAMoveLeavesAFormerRule(t *testing.T) {
	cluster := &v1beta1.HCPEtcdCluster{}
	cluster.Annotations = map[string]string{}
	for _, step := range []struct {
		group  string
		limit  int32
		former []int
	}{{"a", 9, nil}, {"a", 8, nil}, {"b", 2, []int{8}}, {"b", 3, []int{8}}, {"", 8, []int{8, 3}}, {"b", 3, []int{3, 8}}} {
		cluster.Annotations[naming.PolicyGroupAnnotation] = step.group
		cluster.Spec.BackupPolicy = &v1beta1.EtcdBackupPolicy{Retention: v1beta1.EtcdBackupRetention{MaxBackups: step.limit, ChangeLogHours: new(int32(0))}}
		r, err := readRetentions(cluster, moved)
		if err != nil || !slices.EqualFunc(r.Former, step.former, func(f formerRule, limit int) bool { return f.MaxBackups == limit }) {
			t.Fatalf("%+v: got %+v, %v", step, r, err)
		}
		text, err := json.Marshal(r)
		if err != nil {
			t.Fatal(err)
		}
		cluster.Annotations[retentionsAnnotation] = string(text)
	}
	cluster.Annotations[retentionsAnnotation] = "{"
	if r, err := readRetentions(cluster, moved); err == nil {
		t.Errorf("a damaged annotation is read as %+v", r)
	}
}

// Clusters have this text stored, so it must never change.
func TestStoredRetentionsOpenWhole(t *testing.T) {
	cluster := &v1beta1.HCPEtcdCluster{}
	cluster.Spec.BackupPolicy = &v1beta1.EtcdBackupPolicy{Retention: v1beta1.EtcdBackupRetention{ChangeLogHours: new(int32(0))}}
	cluster.Annotations = map[string]string{
		"hypershift.openshift.io/retentions": `{"group":"a","current":{"maxBackups":2,"changeLogHours":3},"former":[{"changeLogHours":48,"until":"2030-01-01T00:00:00Z"}]}`,
	}
	want := []formerRule{{rule{0, 48}, moved}, {rule{2, 3}, moved.Add(day)}}
	if r, err := readRetentions(cluster, moved.Add(day)); err != nil || !slices.Equal(r.Former, want) {
		t.Errorf("got %+v, %v", r, err)
	}
}
