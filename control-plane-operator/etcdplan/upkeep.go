package etcdplan

import (
	"slices"
	"time"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// defragmentRetry is how long a member is left alone after its defragmentation has failed.
const defragmentRetry = 10 * time.Minute

func (v View) updating() bool {
	return v.some(func(m Member) bool { return m.Pod.Outdated || m.Pod.Terminating })
}

// repair does not wait for a member that is down, since the cluster is refusing writes as it is.
func (v View) repair() Step {
	switch {
	case !slices.Contains(v.Alarms(), member.NoSpaceAlarm):
		return Step{}
	case v.RepairTried:
		return wait(v1beta1.RepairNoSpaceOperation, "Waiting for a higher quota, or for keys to be deleted")
	}
	return Step{Action: Repair, Operation: v1beta1.RepairNoSpaceOperation, Description: "Making room, to clear the NOSPACE alarm"}
}

func (v View) defragment() Step {
	due := v.Where(v.fragmented)
	switch {
	case len(due) == 0 || len(v.Alarms()) > 0:
		return Step{}
	case !v.Whole() || v.updating():
		return v.awaitHealth(v1beta1.DefragmentOperation)
	}
	return v.inTurn(due, Defragment, v1beta1.DefragmentOperation, "Defragmenting %s")
}

func (v View) fragmented(m Member) bool {
	last := v.Record.Defragmented[m.Name]
	if !m.Healthy() || last.Error != "" && v.Now.Sub(last.At) < defragmentRetry {
		return false
	}
	since := v.Record.ScheduleSince
	if last.At.After(since) {
		since = last.At
	}
	// The last bound keeps a tiny threshold from being met again at once by the pages that etcd always has free.
	free := m.Probe.Size - m.Probe.SizeInUse
	return last.Error != "" || v.Schedule != nil && !v.Schedule.Next(since).After(v.Now) ||
		v.Threshold > 0 && free >= v.Threshold && free >= m.Probe.Size/3 && v.Now.Sub(last.At) > time.Minute
}
