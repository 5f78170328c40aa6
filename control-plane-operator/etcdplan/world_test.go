package etcdplan

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// world is a model of etcd's membership, the launchers and the StatefulSet.
type world struct {
	t      *testing.T
	want   int
	wanted Release
	// revision counts changes of the template other than its release.
	revision int
	record   Record

	founded bool
	leader  int
	lastID  uint64
	pods    [MaxMembers]modelPod
}

type modelPod struct {
	seat member.Seat
	// data is the ID of the member whose log is on the volume.
	data                         uint64
	exists, running, terminating bool
	release                      Release
	revision                     int
}

func release(version string) Release { return Release{Version: version, Image: "etcd:" + version} }

// up reports whether etcd is running in a pod, under the ID of its seat.
func (p modelPod) up() bool {
	return p.running && !p.terminating && p.data != 0 && p.data == p.seat.ID
}

func (w *world) votes() (up, all int) {
	for _, p := range w.pods {
		if p.seat.ID != 0 && !p.seat.Learner {
			if all++; p.up() {
				up++
			}
		}
	}
	return up, all
}

func (w *world) quorum() bool {
	up, all := w.votes()
	return up > all/2
}

func (w *world) observe() View {
	if w.quorum() && !w.pods[w.leader].up() {
		w.leader = slices.IndexFunc(w.pods[:], func(p modelPod) bool { return p.up() && !p.seat.Learner })
	}
	v := View{Want: w.want, Record: w.record}
	for i, p := range w.pods {
		m := Member{Name: fmt.Sprint("m", i), Ordinal: i, Pod: Pod{Exists: p.exists, Terminating: p.terminating, Placed: p.exists}}
		m.Probe.Err = errors.New("down")
		switch {
		case !p.running || p.terminating:
			m.Pod.Obstacle = "not running"
		case !p.up():
			m.Waiting, m.Empty = true, p.data == 0
		default:
			m.Probe.ID, m.Probe.ClusterID, m.Probe.Version, m.Probe.StorageVersion = p.data, 1, p.release.Version, p.release.Version
			if w.quorum() && !p.seat.Learner {
				m.Probe.Err, m.Probe.Leader, m.Pod.Serving = nil, w.leader == i, true
			}
		}
		if w.quorum() {
			m.Seat = p.seat
		}
		v.Members = append(v.Members, m)
	}
	return v
}

// reconcile is one pass of the operator, which keeps nothing but the record.
func (w *world) reconcile() Step {
	v := w.observe()
	v.Learn()
	_ = v.Approach(w.wanted)
	w.record = v.Record
	for i, p := range w.pods {
		v.Members[i].Pod.Outdated = p.exists && (p.revision != w.revision || p.release != w.record.Target())
		if p.exists && i >= v.Replicas() {
			if w.want > 0 && p.seat.ID != 0 {
				w.t.Fatalf("the pod of member %d goes while it has a seat", i)
			}
			w.pods[i].terminating = true
		}
	}
	step := v.Next()
	up, voters := w.votes()
	w.take(step)
	if after, _ := w.votes(); up > voters/2 && !w.quorum() && (voters > 1 || step.Action != Evict) || step.Action == Evict && (up < voters || after != up-1) {
		w.t.Fatalf("%q leaves %d up, from %d of %d", step.Description, after, up, voters)
	}
	return step
}

func (w *world) take(step Step) {
	p := &w.pods[step.Member.Ordinal]
	if _, voters := w.votes(); (step.Action == Evict || step.Action == Remove) && p.up() && w.leader == step.Member.Ordinal && voters > 1 {
		w.t.Fatalf("%q stops the leader", step.Description)
	}
	switch step.Action {
	case Found:
		if w.record.ClusterID != "" || slices.ContainsFunc(w.pods[:], func(p modelPod) bool { return p.data != 0 }) {
			w.t.Fatal("a cluster that has had data starts empty")
		}
		w.lastID++
		w.founded, p.seat, p.data = true, member.Seat{ID: w.lastID}, w.lastID
	case Join:
		if p.up() || slices.ContainsFunc(w.pods[:], func(other modelPod) bool { return other.seat.Learner && other.seat != p.seat }) {
			w.t.Fatalf("%q wipes a live member, or adds a second learner", step.Description)
		}
		w.lastID++
		p.seat, p.data = member.Seat{ID: w.lastID, Learner: true}, w.lastID
	case Promote:
		p.seat.Learner = false
	case Remove:
		p.seat = member.Seat{}
	case MoveLeader:
		w.leader = step.Successor.Ordinal
	case Evict, Replace:
		p.terminating = true
	}
}

// tick lets Kubernetes take one pod a step further.
func (w *world) tick(i int) {
	switch p := &w.pods[i]; {
	case p.terminating:
		p.exists, p.running, p.terminating = false, false, false
	case p.exists:
		p.running = true
	case i < (View{Want: w.want, Record: w.record}).Replicas():
		p.exists, p.release, p.revision = true, w.record.Target(), w.revision
	}
}

// lost reports whether too few voters have their data for there to be quorum again.
func (w *world) lost() bool {
	revived := *w
	for i := range revived.pods {
		revived.pods[i].running, revived.pods[i].terminating = true, false
	}
	return w.founded && !revived.quorum()
}
