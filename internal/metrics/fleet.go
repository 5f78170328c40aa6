// Package metrics is what Holdfast tells Prometheus.
package metrics

import (
	"cmp"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
)

// gauge is a figure of a T, which some have none of.
type gauge[T any] struct {
	name, help string
	value      func(T) (value float64, known bool)
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func timestamp(t *metav1.Time) (float64, bool) {
	if t.IsZero() {
		return 0, false
	}
	return float64(t.Unix()), true
}

var clusterLabels = []string{"cluster_namespace", "cluster_name", "cluster_kind"}

var clusterGauges = []gauge[fleet.Cluster]{
	{"holdfast_etcd_has_quorum", "Whether etcd serves. Absent while it is stopped or nothing watches it.", func(c fleet.Cluster) (float64, bool) {
		return flag(c.Health != fleet.Down), c.Health != fleet.Stopped && c.Health != fleet.Unknown
	}},
	{"holdfast_etcd_members", "Members that etcd has.", func(c fleet.Cluster) (float64, bool) { return float64(c.Members), c.Etcd != nil }},
	{"holdfast_etcd_ready_members", "Members that are healthy.", func(c fleet.Cluster) (float64, bool) { return float64(c.ReadyMembers), c.Etcd != nil }},
	{"holdfast_etcd_database_size_bytes", "Size of the largest member's database.", func(c fleet.Cluster) (float64, bool) { return float64(c.SizeBytes), c.SizeBytes > 0 }},
	{"holdfast_etcd_quota_bytes", "Size at which a managed etcd refuses writes.", func(c fleet.Cluster) (float64, bool) { return float64(c.QuotaBytes), c.QuotaBytes > 0 }},
	{"holdfast_etcd_certificate_expiry_timestamp_seconds", "When the first of etcd's certificates expires.", func(c fleet.Cluster) (float64, bool) {
		return timestamp(cmp.Or(c.Etcd, &v1beta1.HCPEtcdCluster{}).Status.CertificatesExpiryTime)
	}},
	{"holdfast_backup_last_snapshot_timestamp_seconds", "When the last snapshot was taken.", func(c fleet.Cluster) (float64, bool) { return timestamp(c.LastSnapshot) }},
	{"holdfast_backup_oldest_point_timestamp_seconds", "Start of the restorable window.", func(c fleet.Cluster) (float64, bool) { return timestamp(c.Window.FromTime) }},
	{"holdfast_backup_newest_point_timestamp_seconds", "End of the restorable window, which is now while the log is current.", func(c fleet.Cluster) (float64, bool) {
		return timestamp(&metav1.Time{Time: c.NewestPoint(time.Now())})
	}},
	{"holdfast_backup_log_current", "Whether the change log is up to date. Absent without one.", func(c fleet.Cluster) (float64, bool) {
		return flag(ptr.Deref(c.LogCurrent, false)), c.LogCurrent != nil
	}},
	{"holdfast_backup_timeline_start_timestamp_seconds", "When the log's timeline began. It changes at a gap or a restore.", func(c fleet.Cluster) (float64, bool) {
		return timestamp(&metav1.Time{Time: catalog.TimeOfID(string(c.Window.Timeline))})
	}},
	{"holdfast_drill_last_timestamp_seconds", "When the last drill ended.", func(c fleet.Cluster) (float64, bool) { return timestamp(c.LastDrill.Time) }},
	{"holdfast_drill_failed", "Whether the last drill failed.", func(c fleet.Cluster) (float64, bool) {
		return flag(c.DrillFailed), c.LastDrill.Time != nil
	}},
	{"holdfast_drill_restore_seconds", "How long the last drill's restore took.", func(c fleet.Cluster) (float64, bool) {
		return float64(c.LastDrill.RestoreMilliseconds) / 1000, c.LastDrill.RestoreMilliseconds > 0
	}},
}

var protection = prometheus.NewDesc("holdfast_cluster_protection", "1 for the state that a cluster is in: Protected, Stale or Unprotected.", append(clusterLabels, "state"), nil)

// collector sends gauges of whatever subjects there are at each scrape, so one that has gone leaves no series behind.
type collector[T any] struct {
	gauges []gauge[T]
	descs  []*prometheus.Desc
}

func newCollector[T any](gauges []gauge[T], labels []string) collector[T] {
	c := collector[T]{gauges: gauges}
	for _, g := range gauges {
		c.descs = append(c.descs, prometheus.NewDesc(g.name, g.help, labels, nil))
	}
	return c
}

func (c collector[T]) Describe(to chan<- *prometheus.Desc) {
	for _, desc := range c.descs {
		to <- desc
	}
}

func (c collector[T]) send(to chan<- prometheus.Metric, subject T, labels ...string) {
	for i, g := range c.gauges {
		kind := prometheus.GaugeValue
		if strings.HasSuffix(g.name, "_total") {
			kind = prometheus.CounterValue
		}
		if value, known := g.value(subject); known {
			to <- prometheus.MustNewConstMetric(c.descs[i], kind, value, labels...)
		}
	}
}

type fleetCollector struct {
	collector[fleet.Cluster]
	clusters func() ([]fleet.Cluster, error)
}

// Fleet fails the scrape if the clusters cannot be listed, since silence would clear every alert.
func Fleet(clusters func() ([]fleet.Cluster, error)) prometheus.Collector {
	c := fleetCollector{newCollector(clusterGauges, clusterLabels), clusters}
	c.descs = append(c.descs, protection)
	return c
}

func (f fleetCollector) Collect(to chan<- prometheus.Metric) {
	clusters, err := f.clusters()
	if err != nil {
		to <- prometheus.NewInvalidMetric(protection, err)
	}
	for _, c := range clusters {
		f.send(to, c, c.Namespace, c.Name, c.Kind)
		for _, state := range fleet.Protections {
			to <- prometheus.MustNewConstMetric(protection, prometheus.GaugeValue, flag(c.Protection == state), c.Namespace, c.Name, c.Kind, string(state))
		}
	}
}
