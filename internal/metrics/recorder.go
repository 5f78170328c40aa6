package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/internal/engine/record"
)

var recorderGauges = []gauge[record.State]{
	{"holdfast_recorder_stored_revision", "Last revision in the store.", func(s record.State) (float64, bool) { return float64(s.Stored), s.Stored > 0 }},
	{"holdfast_recorder_stored_bytes_total", "Bytes of change log stored since the recorder started.", func(s record.State) (float64, bool) { return float64(s.Bytes), true }},
	{"holdfast_recorder_complete_timestamp_seconds", "Moment up to which every write is stored.", func(s record.State) (float64, bool) { return timestamp(&metav1.Time{Time: s.Complete}) }},
	{"holdfast_recorder_timeline_start_timestamp_seconds", "When its timeline began. It changes at a gap or a restore.", func(s record.State) (float64, bool) {
		return timestamp(&metav1.Time{Time: s.Timeline.StartedAt})
	}},
	{"holdfast_recorder_failing", "Whether it is trying etcd or the store again.", func(s record.State) (float64, bool) { return flag(s.EtcdErr != nil || s.StoreErr != nil), true }},
}

type recorderCollector struct {
	collector[record.State]
	recordings func() []record.State
}

// Recorders reports on those that run in this process.
func Recorders(recordings func() []record.State) prometheus.Collector {
	return recorderCollector{newCollector(recorderGauges, []string{"repository_cluster"}), recordings}
}

func (c recorderCollector) Collect(to chan<- prometheus.Metric) {
	for _, r := range c.recordings() {
		c.send(to, r, r.Cluster)
	}
}
