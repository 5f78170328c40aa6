package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// Health is that of a cluster's etcd.
type Health string

// The states.
const (
	Down     Health = "Down"
	Unknown  Health = "Unknown"
	Degraded Health = "Degraded"
	Stopped  Health = "Stopped"
	Healthy  Health = "Healthy"
)

var healths = []Health{Down, Unknown, Degraded, Stopped, Healthy}

// Cluster is a HostedCluster, or an HCPEtcdCluster that has none.
type Cluster struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Group     string `json:"group,omitempty"`

	Protection Protection `json:"protection"`
	Health     Health     `json:"health"`
	// Problem is the worst that is wrong.
	Problem string `json:"problem,omitempty"`
	// LogCurrent is absent without a change log. While it is true, the window really reaches the last write.
	LogCurrent   *bool                    `json:"logCurrent,omitempty"`
	Window       v1beta1.RestorableWindow `json:"window,omitzero"`
	LastSnapshot *metav1.Time             `json:"lastSnapshotTime,omitempty"`
	LastDrill    v1beta1.EtcdDrill        `json:"lastDrill,omitzero"`
	DrillFailed  bool                     `json:"-"`

	// These are zero where they are not known. An external etcd does not tell its quota.
	Members      int32 `json:"members,omitempty"`
	ReadyMembers int32 `json:"readyMembers,omitempty"`
	SizeBytes    int64 `json:"databaseSizeBytes,omitempty"`
	QuotaBytes   int64 `json:"quotaBytes,omitempty"`

	// Etcd is nil if it does not exist, or may not be read.
	Etcd *v1beta1.HCPEtcdCluster `json:"-"`
}

// Join pairs each HostedCluster with its etcd, worst first. Another etcd is a cluster of its own if standsAlone says so.
func Join(hosted []v1beta1.HostedCluster, etcds []v1beta1.HCPEtcdCluster, standsAlone func(*v1beta1.HCPEtcdCluster) bool, now time.Time) []Cluster {
	byKey := make(map[types.NamespacedName]*v1beta1.HCPEtcdCluster, len(etcds))
	for i, etcd := range etcds {
		byKey[types.NamespacedName{Namespace: etcd.Namespace, Name: etcd.Name}] = &etcds[i]
	}
	clusters := make([]Cluster, 0, len(hosted))
	for _, hc := range hosted {
		key := types.NamespacedName{Namespace: hc.Status.ControlPlaneNamespace, Name: naming.EtcdCluster}
		c := Cluster{Kind: "HostedCluster", Namespace: hc.Namespace, Name: hc.Name, Group: hc.Status.BackupPolicyGroup, Etcd: byKey[key]}
		delete(byKey, key)
		c.judge(hc.Status.Conditions, v1beta1.EtcdAvailable, hc.Status.EtcdBackupRecord, now)
		clusters = append(clusters, c)
	}
	for _, etcd := range byKey {
		if c := (Cluster{Kind: "HCPEtcdCluster", Namespace: etcd.Namespace, Name: etcd.Name, Etcd: etcd}); standsAlone(etcd) {
			c.judge(nil, "", v1beta1.EtcdBackupRecord{}, now)
			clusters = append(clusters, c)
		}
	}
	slices.SortFunc(clusters, func(a, b Cluster) int {
		return cmp.Or(slices.Index(Protections, a.Protection)-slices.Index(Protections, b.Protection), slices.Index(healths, a.Health)-slices.Index(healths, b.Health),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	return clusters
}

// judge prefers the etcd's own status to the copy that it is given, which is as fresh as the hypershift-operator.
func (c *Cluster) judge(conditions []metav1.Condition, readyType string, record v1beta1.EtcdBackupRecord, now time.Time) {
	if c.Etcd != nil {
		observed := c.Etcd.Status
		conditions, readyType, record = observed.Conditions, v1beta1.Ready, observed.EtcdBackupRecord
		c.Members, c.ReadyMembers, c.SizeBytes = observed.Replicas, observed.ReadyReplicas, observed.DatabaseSizeBytes
		if managed := c.Etcd.Spec.Managed; managed != nil && managed.Quota != nil {
			c.QuotaBytes = managed.Quota.Value()
		}
	}
	policy := record.BackupPolicy
	c.Window, c.LastDrill, c.LastSnapshot = policy.Window, policy.LastDrill, cmp.Or(record.LastSuccessfulEtcdBackupTime, policy.LastSnapshotTime)
	c.DrillFailed = drillFailed(conditions, policy)
	c.Protection, c.Problem = Judge(conditions, policy, now)
	if log := meta.FindStatusCondition(conditions, v1beta1.DeltaSnapshotBackupReady); log != nil {
		c.LogCurrent = new(c.Protection == Protected || log.Status == metav1.ConditionTrue && (policy.NextSnapshotTime == nil || now.Sub(policy.NextSnapshotTime.Time) <= unattended))
	}
	var trouble string
	c.Health, trouble = c.health(conditions, readyType)
	if c.Health == Down || c.Problem == "" {
		c.Problem = trouble
	}
}

// nearlyFull is the share of its quota from which a database needs looking at.
const nearlyFull = 0.8

func (c *Cluster) health(conditions []metav1.Condition, readyType string) (Health, string) {
	ready, whole := meta.FindStatusCondition(conditions, readyType), meta.FindStatusCondition(conditions, v1beta1.AllMembersReady)
	switch {
	case ready == nil:
		return Unknown, "no operator has looked at it"
	case ready.Reason == v1beta1.ScaledToZeroReason:
		return Stopped, ""
	case ready.Status == metav1.ConditionUnknown:
		return Unknown, ready.Message
	case ready.Status == metav1.ConditionFalse:
		return Down, ready.Reason + ": " + ready.Message
	case c.Etcd != nil && len(c.Etcd.Status.Alarms) > 0:
		return Degraded, fmt.Sprint("etcd has the alarms ", c.Etcd.Status.Alarms)
	case whole != nil && whole.Status != metav1.ConditionTrue:
		return Degraded, whole.Message
	case c.QuotaBytes > 0 && float64(c.SizeBytes) > nearlyFull*float64(c.QuotaBytes):
		return Degraded, "its database is nearly full"
	}
	return Healthy, ""
}

// Fine reports whether nobody has to look at the cluster.
func (c Cluster) Fine() bool {
	return c.Protection == Protected && (c.Health == Healthy || c.Health == Stopped)
}

// NewestPoint is the last moment that its policy could restore, or zero.
func (c Cluster) NewestPoint(now time.Time) time.Time {
	if c.LogCurrent != nil && *c.LogCurrent {
		return now
	}
	return cmp.Or(c.Window.ToTime, &metav1.Time{}).Time
}
