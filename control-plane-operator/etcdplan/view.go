// Package etcdplan decides what to do next to a managed etcd. It does no I/O, and each decision follows from a fresh
// View alone, so an operator that is killed at any point carries on where it stopped.
package etcdplan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

// MaxMembers is the most that a spec can ask for.
const MaxMembers = 5

// Pod is what Kubernetes says of a member's pod.
type Pod struct {
	Exists, Terminating bool
	// Placed says that it is on a node and has an address. Serving is the verdict of its readiness probe.
	Placed, Serving bool
	// Obstacle says why its container is not running. Unpulled says that it never has, for want of its image, and
	// Crashing that it has been restarted again and again.
	Obstacle           string
	Unpulled, Crashing bool
	// Outdated says that a new pod would differ.
	Outdated bool
	// Generation is the restore that it was started for.
	Generation volume.Generation
}

// Member is one ordinal of the StatefulSet, whether or not it has a pod or a seat.
type Member struct {
	Name    string
	Ordinal int
	Pod     Pod
	// Probe has an error unless etcd in that pod has quorum.
	Probe member.Member
	// Distrusts says that etcd and the operator refuse each other's certificates.
	Distrusts bool
	// Waiting says that etcd is not running, and the launcher would take an order. Empty says that it has no data.
	Waiting, Empty bool
	// Seat is its place in etcd's membership. It is zero if it has none, or if there is no quorum to ask.
	Seat member.Seat
}

// Seated reports whether etcd counts it as a member, with or without a vote.
func (m Member) Seated() bool { return m.Seat.ID != 0 }

// Votes reports whether it counts towards quorum.
func (m Member) Votes() bool { return m.Seated() && !m.Seat.Learner }

// Healthy reports whether it is a voter that has answered a linearizable read, and is not being stopped.
func (m Member) Healthy() bool {
	return m.Votes() && m.Probe.Err == nil && m.Probe.ID == m.Seat.ID && !m.Pod.Terminating
}

// View is an etcd as one pass found it, and what is wanted of it.
type View struct {
	Now time.Time
	// Want is the number of members that the spec asks for.
	Want int
	// Members has MaxMembers entries, by ordinal.
	Members []Member
	// Strangers are the peer URLs of seats that belong to none of the pods.
	Strangers []string
	Record    Record
	// Seeded says that the cluster is to start from a backup, and never empty.
	Seeded bool

	// SnapshotFirst has an upgrade wait for LastSnapshot to follow its request.
	SnapshotFirst bool
	LastSnapshot  time.Time

	// Threshold and Schedule say when to defragment. Either may be zero.
	Threshold int64
	Schedule  schedule.Schedule
	// RepairTried says that a repair of NOSPACE has failed, and nothing has changed that could help the next.
	RepairTried bool
}

// Where lists the members that match, by ordinal.
func (v View) Where(match func(Member) bool) []Member {
	return slices.DeleteFunc(slices.Clone(v.Members), func(m Member) bool { return !match(m) })
}

func (v View) some(match func(Member) bool) bool { return slices.ContainsFunc(v.Members, match) }

func (v View) wanted(m Member) bool { return m.Ordinal < v.Want }

// Replicas is the number of pods to run. No pod goes while it has a seat, and after a stop all that have one come back.
func (v View) Replicas() int {
	if v.Record.Restore.Holds() {
		return v.Record.Pods
	} else if v.Want == 0 {
		return 0
	}
	return max(v.Want, v.Record.Pods)
}

// Quorum reports whether the cluster can serve.
func (v View) Quorum() bool { return v.some(Member.Healthy) }

// Whole reports whether the wanted members, and no others, are seated and healthy.
func (v View) Whole() bool {
	return v.Want > 0 && len(v.Strangers) == 0 && !v.some(func(m Member) bool { return v.wanted(m) && !m.Healthy() || !v.wanted(m) && m.Seated() })
}

// Alarms lists those that any member knows of.
func (v View) Alarms() []string {
	var alarms []string
	for _, m := range v.Members {
		alarms = append(alarms, m.Probe.Alarms...)
	}
	slices.Sort(alarms)
	return slices.Compact(alarms)
}

// Mismatch says which member is in which cluster, or is empty if they may all be taken for this one. Another cluster
// than the recorded one is accepted, as after a restore by hand, only once no pod can be holding the old one.
func (v View) Mismatch() string {
	var ids, found []string
	for _, m := range v.Where(func(m Member) bool { return m.Probe.ClusterID != 0 }) {
		id := Hex(m.Probe.ClusterID)
		ids, found = append(ids, id), append(found, m.Name+" is in "+id)
	}
	switch ids = slices.Compact(ids); {
	case len(ids) > 1:
		return "the members are in different etcd clusters: " + strings.Join(found, ", ")
	case len(ids) == 0 || v.Record.ClusterID == "" || ids[0] == v.Record.ClusterID:
		return ""
	}
	if silent := v.Where(func(m Member) bool { return m.Ordinal < v.Record.Pods && m.Probe.ClusterID == 0 && !m.Empty }); len(silent) > 0 {
		return fmt.Sprintf("%s, but the cluster was %s, which %s may still hold", strings.Join(found, ", "), v.Record.ClusterID, Names(silent))
	}
	return ""
}

// Lost lists the voters without data, if that leaves too few to ever have quorum again.
func (v View) Lost() []Member {
	voters := v.Record.Voters
	empty := v.Where(func(m Member) bool { return m.Empty && slices.Contains(voters, m.Ordinal) })
	if v.Quorum() || len(voters)-len(empty) > len(voters)/2 {
		return nil
	}
	return empty
}

// Names lists members for a message.
func Names(members []Member) string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.Name
	}
	return strings.Join(names, ", ")
}

// Hex is how etcd prints an ID.
func Hex(id uint64) string { return fmt.Sprintf("%x", id) }
