package etcdplan

import (
	"time"

	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/internal/volume"
)

const recordKey = "state.yaml"

// Record is what cannot be observed while etcd is down, or must outlast the operator. It is stored before it is acted on.
type Record struct {
	// ClusterID is set once the cluster has had quorum. From then on it never starts empty.
	ClusterID string `json:"clusterID,omitempty"`
	// Seeded is set once a restore was to give the cluster its first data. Then it never starts empty either.
	Seeded bool `json:"seeded,omitempty"`
	// Pods is how many pods it takes to include every seat, and any that the next step may add.
	Pods int `json:"pods,omitempty"`
	// Voters are the ordinals of the members that vote.
	Voters []int `json:"voters,omitempty"`

	Release Release `json:"release,omitzero"`
	Upgrade Upgrade `json:"upgrade,omitzero"`

	// Generation is the restore that the volumes are to be at, and Attempted has the fingerprints of past requests.
	Restore    Restore           `json:"restore,omitzero"`
	Generation volume.Generation `json:"generation,omitempty"`
	Attempted  []string          `json:"attempted,omitempty"`

	// Schedule is the defragmentation schedule, which has been in force since ScheduleSince.
	Schedule      string    `json:"schedule,omitempty"`
	ScheduleSince time.Time `json:"scheduleSince,omitzero"`
	// Defragmented has each member's last attempt, by name.
	Defragmented map[string]Attempt `json:"defragmented,omitempty"`
}

// ReadRecord reads one from the data of its ConfigMap.
func ReadRecord(data map[string]string) (r Record, _ error) {
	err := yaml.Unmarshal([]byte(data[recordKey]), &r)
	return r, err
}

// Data is that of its ConfigMap.
func (r Record) Data() (map[string]string, error) {
	text, err := yaml.Marshal(r)
	return map[string]string{recordKey: string(text)}, err
}

// Attempt is a defragmentation that has ended.
type Attempt struct {
	At    time.Time `json:"at"`
	Error string    `json:"error,omitempty"`
}

// Learn puts the membership into the record, if there is quorum to tell of it.
func (v *View) Learn() {
	healthy := v.Where(Member.Healthy)
	if len(healthy) == 0 {
		return
	}
	seated := v.Where(Member.Seated)
	v.Record.ClusterID = Hex(healthy[0].Probe.ClusterID)
	v.Record.Pods, v.Record.Voters = max(seated[len(seated)-1].Ordinal+1, v.Want), nil
	for _, m := range v.Where(Member.Votes) {
		v.Record.Voters = append(v.Record.Voters, m.Ordinal)
	}
	for _, m := range v.Where(func(m Member) bool { return !m.Seated() }) {
		delete(v.Record.Defragmented, m.Name)
	}
}
