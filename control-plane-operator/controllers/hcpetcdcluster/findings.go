package hcpetcdcluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// findings is what a pass has to report, for either kind of etcd.
type findings struct {
	// reason and message are those of Ready.
	reason, message string
	// whole says that the cluster has the members that it should, and all are healthy.
	whole      bool
	conditions []metav1.Condition
	// status has no conditions and no backups.
	status v1beta1.HCPEtcdClusterStatus
}

func (f *findings) add(name string, probe member.Member) *v1beta1.EtcdMemberStatus {
	m := v1beta1.EtcdMemberStatus{Name: name, State: v1beta1.MemberReady, Version: word(probe.Version)}
	if probe.Err != nil {
		m.State, m.Message = v1beta1.MemberNotReady, message(probe.Err.Error())
	}
	if probe.ID != 0 {
		m.ID, m.Role = word(etcdplan.Hex(probe.ID)), v1beta1.FollowerRole
	}
	if probe.Leader {
		m.Role = v1beta1.LeaderRole
	} else if probe.Learner {
		m.Role, m.State, m.Message = v1beta1.LearnerRole, v1beta1.MemberJoining, ""
	}
	s := &f.status
	s.Members, s.DatabaseSizeBytes = append(s.Members, m), max(s.DatabaseSizeBytes, probe.Size)
	if m.Version != "" && (s.Version == "" || older(m.Version, s.Version)) {
		s.Version = m.Version
	}
	for _, alarm := range probe.Alarms {
		if !slices.Contains(s.Alarms, v1beta1.Word(alarm)) {
			s.Alarms = append(s.Alarms, v1beta1.Word(alarm))
		}
	}
	return &s.Members[len(s.Members)-1]
}

func (f *findings) ready() (count int32) {
	for _, m := range f.status.Members {
		if m.State == v1beta1.MemberReady {
			count++
		}
	}
	return count
}

// unready lists what is wrong with each member that is not ready.
func (f *findings) unready() string {
	var faults []string
	for _, m := range f.status.Members {
		if m.State == v1beta1.MemberJoining {
			faults = append(faults, m.Name+": it is a learner")
		} else if m.State != v1beta1.MemberReady {
			faults = append(faults, fmt.Sprintf("%s: %s", m.Name, m.Message))
		}
	}
	return strings.Join(faults, "; ")
}

func (f *findings) quorum(clusterID uint64) {
	f.status.ClusterID = word(etcdplan.Hex(clusterID))
	f.reason, f.message = v1beta1.QuorumAvailableReason, fmt.Sprintf("%d of %d members are healthy", f.ready(), len(f.status.Members))
	if faults := f.unready(); faults != "" {
		f.message += "; " + faults
	}
}

// mismatch calls no member healthy, since there is no telling which cluster a client would reach.
func (f *findings) mismatch(description string) {
	f.reason, f.message = v1beta1.ClusterIDMismatchReason, description
	for i := range f.status.Members {
		if m := &f.status.Members[i]; m.State == v1beta1.MemberReady {
			m.State, m.Message = v1beta1.MemberNotReady, "the members are not in one cluster"
		}
	}
}

func (p *pass) findings() (f findings) {
	for _, m := range p.view.Where(func(m etcdplan.Member) bool { return m.Pod.Exists || m.Seated() || m.Ordinal < p.view.Want }) {
		switch entry := f.add(m.Name, m.Probe); {
		case m.Empty:
			entry.State = v1beta1.MemberEmpty
		case entry.State == v1beta1.MemberReady && !m.Healthy():
			entry.State, entry.Message = v1beta1.MemberNotReady, "it has no vote in the cluster"
		case entry.ID == "" && m.Seated():
			entry.ID = word(etcdplan.Hex(m.Seat.ID))
		}
		if m.Pod.Exists && !m.Pod.Outdated && !m.Pod.Terminating {
			f.status.UpdatedReplicas++
		}
	}
	p.judge(&f)
	p.upkeepFaults()
	f.status.Selector, f.status.LastOperation, f.status.LastErrors = p.make.Selector().String(), p.operation, p.faults

	f.status.CertificatesExpiryTime = p.expiry
	var unapplied []string
	for _, fault := range p.faults {
		if slices.Contains([]v1beta1.Word{v1beta1.ApplyFailedCode, v1beta1.CertificatesUnusableCode, v1beta1.VersionRefusedCode, v1beta1.ScheduleInvalidCode}, fault.Code) {
			unapplied = append(unapplied, string(fault.Description))
		}
	}
	progressing := metav1.Condition{Type: v1beta1.Progressing, Status: metav1.ConditionFalse, Reason: v1beta1.AsExpectedReason}
	if underWay(p.operation) {
		progressing.Status, progressing.Reason, progressing.Message = metav1.ConditionTrue, string(p.operation.Type), string(p.operation.Description)
	}
	f.conditions = []metav1.Condition{
		p.volumesReady(), progressing,
		verdict(v1beta1.ReconciliationSucceeded, len(unapplied) == 0, v1beta1.ReconciliationErrorReason, strings.Join(unapplied, "; ")),
	}
	return f
}

// judge decides on Ready.
func (p *pass) judge(f *findings) {
	v := p.view
	switch lost := v.Lost(); {
	case v.Members == nil:
		f.reason, f.message = v1beta1.StatusUnknownReason, string(p.faults[0].Description)
	case v.Record.Restore.Closed() || v.Record.Restore.Holds() && v.Record.ClusterID == "":
		f.reason, f.message = v1beta1.RestoringReason, v.Record.Restore.Description()
	case v.Seeded && v.Record.ClusterID == "" && v.Record.Restore.Phase == etcdplan.RestoreFailed:
		f.reason, f.message = v1beta1.RestoreFailedReason, v.Record.Restore.Description()
	case v.Seeded && v.Record.ClusterID == "" && p.restorer.Waiting() != "":
		f.reason, f.message = v1beta1.RestoringReason, "Waiting, since "+p.restorer.Waiting()+". "+f.unready()
	case v.Want == 0:
		f.reason, f.message = v1beta1.ScaledToZeroReason, "The spec asks for no members. Their data is kept."
	case v.Mismatch() != "":
		f.mismatch(v.Mismatch())
		p.fault(v1beta1.ClusterIDMismatchCode, errors.New(f.message))
	case len(lost) > 0:
		f.reason = v1beta1.DataLostReason
		f.message = fmt.Sprintf("the data of cluster %s is gone from %s, so it cannot have quorum until it is restored", v.Record.ClusterID, etcdplan.Names(lost))
		p.fault(v1beta1.DataLostCode, errors.New(f.message))
	case !v.Quorum():
		f.reason, f.message = v1beta1.QuorumUnavailableReason, "no member has quorum: "+f.unready()
	default:
		f.quorum(v.Where(etcdplan.Member.Healthy)[0].Probe.ClusterID)
		f.whole = v.Whole()
	}
}
