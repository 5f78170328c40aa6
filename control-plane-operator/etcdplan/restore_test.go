package etcdplan

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

func loseQuorum(v *View) {
	for i := range v.Members {
		v.Members[i].Probe.Err = errors.New("no leader")
	}
}

func planned() Restore {
	return Restore{ID: "x", Fingerprint: "f", RaiseTo: 1000, Plan: v1beta1.EtcdRestorePlan{BackupID: "b", Revision: 50}}
}

func TestTheFurthestDataIsChosen(t *testing.T) {
	damaged := task.Outcome{Error: "damaged", Damaged: true}
	for name, test := range map[string]struct {
		jobs     map[int]task.Outcome
		phase    RestorePhase
		survivor int
	}{
		"the best survivor":         {map[int]task.Outcome{0: {Revision: 60}, 1: {Revision: 70}, 2: damaged}, StoppingAPIServer, 1},
		"a survivor on a par":       {map[int]task.Outcome{0: damaged, 1: damaged, 2: {Revision: 50}}, StoppingAPIServer, 2},
		"a newer backup":            {map[int]task.Outcome{0: {Revision: 49}, 1: damaged, 2: damaged}, Staging, -1},
		"a survivor that is unread": {map[int]task.Outcome{0: {Revision: 60}, 1: {Error: "no room"}, 2: damaged}, RestoreFailed, -1},
		"a Job that runs":           {map[int]task.Outcome{0: {Revision: 60}}, Inspecting, -1},
	} {
		v := settled(t, "3.6.1")
		loseQuorum(&v)
		v.BeginRestore(planned(), true)
		v.AdvanceRestore(RestoreFacts{Jobs: test.jobs})
		r := v.Record.Restore
		if r.Phase != test.phase || (test.survivor >= 0) != (r.Plan.Survivor != "") || test.survivor >= 0 && !slices.Equal(r.Members, []int{test.survivor}) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

// changeOver restarts every pod as the record asks. If works is set, they come up as that cluster.
func changeOver(v *View, works bool, clusterID uint64, revision int64) {
	for i := range 3 {
		m := &v.Members[i]
		m.Pod.Generation, m.Probe.Err, m.Probe.ClusterID, m.Probe.Revision = v.Record.Generation, errors.New("down"), 0, 0
		if works {
			m.Probe.Err, m.Probe.ClusterID, m.Probe.Revision = nil, clusterID, revision
		}
	}
}

func TestAnyRestoreEndsOnTheOldDataOrTheNew(t *testing.T) {
	endings := map[string]int{}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		v, works := settled(t, "3.6.1"), random.IntN(3) > 0
		old, r := v.Members[0].Probe.ClusterID, &v.Record.Restore
		v.BeginRestore(planned(), false)
		facts := RestoreFacts{Jobs: map[int]task.Outcome{}, Prepare: func() error { return nil }}
		events := []func(){
			func() { facts.Jobs[random.IntN(3)] = task.Outcome{Revision: 50} },
			func() { facts.APIServerStopped = r.Closed() },
			func() { facts.Saved = "saved" },
			func() { facts.Withdrawn = facts.Withdrawn || random.IntN(10) == 0 },
			func() { v.Now = v.Now.Add(15 * time.Second) },
		}
		for range 700 {
			events[random.IntN(len(events))]()
			before := r.Phase
			v.Attend()
			v.AdvanceRestore(facts)
			if r.Phase == Swapping && before != Swapping && (len(facts.Jobs) < 3 || !facts.APIServerStopped || facts.Saved == "" || facts.Withdrawn) {
				t.Fatalf("seed %d: swapping after %+v", seed, facts)
			}
			switch step := v.Next(); {
			case step.Action == ChangeOver && r.Phase == Swapping:
				changeOver(&v, works, 99, r.RaiseTo)
			case step.Action == ChangeOver:
				changeOver(&v, true, old, 70)
			case r.Holds() && step.Action != Wait:
				t.Fatalf("seed %d: %+v during %s", seed, step, r.Phase)
			}
		}
		generation, restored := string(v.Record.Generation), r.Phase == Restored
		if r.Active() || !v.Whole() || restored != (generation == "x") || restored != (v.Record.ClusterID == Hex(99)) || !slices.Contains(v.Record.Attempted, "f") {
			t.Fatalf("seed %d: it ends as %+v", seed, v.Record)
		}
		endings[generation+string(r.Phase)]++
	}
	if len(endings) != 3 {
		t.Errorf("not all of success, withdrawal and rollback were reached: %v", endings)
	}
}

func TestASurvivorIsNotUsedOnceQuorumIsBack(t *testing.T) {
	v := settled(t, "3.6.1")
	v.Record.Restore = Restore{Phase: Saving, Recovery: true, Members: []int{1}, RaiseTo: 1000, Plan: v1beta1.EtcdRestorePlan{Survivor: "main-1"}}
	if v.AdvanceRestore(RestoreFacts{Saved: "saved"}); v.Record.Restore.Phase != RestoreFailed || v.Record.Generation != "" {
		t.Errorf("%+v", v.Record)
	}
}

func TestTheOperatorsAbsenceTimesNothingOut(t *testing.T) {
	for _, phase := range []RestorePhase{Saving, Swapping} {
		v := settled(t, "3.6.1")
		v.BeginRestore(planned(), false)
		v.enter(phase)
		loseQuorum(&v)
		v.Now = v.Now.Add(time.Hour)
		v.Attend()
		if v.AdvanceRestore(RestoreFacts{}); v.Record.Restore.Phase != phase {
			t.Errorf("%s has become %s", phase, v.Record.Restore.Phase)
		}
	}
}
