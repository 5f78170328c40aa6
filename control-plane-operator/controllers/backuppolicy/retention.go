package backuppolicy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/retention"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

const (
	// retentionsAnnotation holds a cluster's retentions. It outlasts the policy, as the backups do.
	retentionsAnnotation = "hypershift.openshift.io/retentions"
	// pruneTimeout leaves the rest of a large job to the next survey.
	pruneTimeout = 2 * time.Minute
)

var errAfterFailedDrill = errors.New("nothing is pruned until a drill has passed again")

// rule is a retention. With no MaxBackups it is Exponential.
type rule struct {
	MaxBackups     int `json:"maxBackups,omitempty"`
	ChangeLogHours int `json:"changeLogHours"`
}

func (r rule) log() time.Duration { return time.Duration(r.ChangeLogHours) * time.Hour }

// formerRule is one that a cluster had until its policy came from elsewhere.
type formerRule struct {
	rule
	Until time.Time `json:"until"`
}

// retentions are the rules under which a cluster's backups were made. An edit of a retention is meant for the backups that
// exist. A move between groups, or between one and a policy of the cluster's own, is not, so it leaves a former rule.
type retentions struct {
	// Group is where Current is from, or empty for the cluster's own.
	Group   string       `json:"group,omitempty"`
	Current rule         `json:"current"`
	Former  []formerRule `json:"former,omitempty"`
}

// readRetentions brings what the annotation has up to date with the spec.
func readRetentions(cluster *v1beta1.HCPEtcdCluster, now time.Time) (r retentions, _ error) {
	group, wanted := cluster.Annotations[naming.PolicyGroupAnnotation], cluster.Spec.BackupPolicy.Retention
	if text := cluster.Annotations[retentionsAnnotation]; text != "" {
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			return r, fmt.Errorf("nothing is pruned until the HCPEtcdCluster's annotation %s is mended or removed: %w", retentionsAnnotation, err)
		}
		if r.Group != group {
			r.Former = append(slices.DeleteFunc(r.Former, func(f formerRule) bool { return f.rule == r.Current }), formerRule{r.Current, now.UTC()})
		}
	}
	r.Group, r.Current = group, rule{MaxBackups: int(wanted.MaxBackups), ChangeLogHours: int(*wanted.ChangeLogHours)}
	return r, nil
}

// policy keeps what the current rule does, and what each former one would of the backups from its time.
func (r retentions) policy(inv catalog.Inventory, now time.Time) retention.Policy {
	snapshots := inv.Managed()
	policy, exponential := retention.Policy{Limit: r.Current.MaxBackups, Log: r.Current.log()}, r.Current.MaxBackups == 0
	for _, f := range r.Former {
		older, _ := slices.BinarySearchFunc(snapshots, f.Until, func(m catalog.Manifest, t time.Time) int { return m.TakenAt.Compare(t) })
		if older == 0 {
			continue
		}
		age, newer := now.Sub(f.Until), len(snapshots)-older
		if age < f.log() {
			policy.Log = max(policy.Log, f.log())
		}
		if newer < f.MaxBackups {
			policy.Limit = max(policy.Limit, f.MaxBackups)
		}
		exponential = exponential || f.MaxBackups == 0 && age <= retention.ExponentialSpan
	}
	policy.AlsoExponential = exponential && policy.Limit > 0
	return policy
}

func (p *pass) recordRetentions(ctx context.Context) error {
	r, err := readRetentions(p.cluster, p.now)
	if err != nil {
		return nil //nolint:nilerr // BackupsPruned reports it, and backups go on.
	}
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return p.client.EditMeta(ctx, p.cluster, func() { metav1.SetMetaDataAnnotation(&p.cluster.ObjectMeta, retentionsAnnotation, string(text)) })
}

// prune keeps everything after a drill has failed, since an older chain may then be the only good one.
func (p *pass) prune(ctx context.Context, inv catalog.Inventory) (deleted bool, _ error) {
	if p.status.LastDrill.Result == v1beta1.DrillFailed && p.policy.Verification.Mode == v1beta1.Enabled {
		return false, errAfterFailedDrill
	}
	rules, err := readRetentions(p.cluster, p.now)
	if err != nil || p.record.Restore.Active() {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, pruneTimeout)
	defer cancel()
	plan, err := retention.Prune(ctx, p.to.Repository, inv, rules.policy(inv, p.now), p.now, false)
	for _, d := range plan {
		if !d.Keep {
			deleted = true
			ctrl.LoggerFrom(ctx).Info("Pruning", "what", d.What, "reason", d.Reason)
		}
	}
	return deleted, err
}
