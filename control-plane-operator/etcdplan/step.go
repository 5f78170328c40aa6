package etcdplan

import (
	"fmt"
	"slices"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// Action is a kind of step.
type Action int

// Each acts on Step.Member.
const (
	// Rest means that there is nothing to do.
	Rest Action = iota
	// Wait means that there is, but not now.
	Wait
	// Found orders it to start a new cluster.
	Found
	// Join gives it a new seat as a learner, in place of any that it has, and orders it to take that.
	Join
	// Promote gives it a vote.
	Promote
	// Remove takes its seat.
	Remove
	// MoveLeader has it hand over to Step.Successor.
	MoveLeader
	// Evict restarts its pod, if the disruption budget allows.
	Evict
	// Replace restarts a pod that serves nobody.
	Replace
	// ChangeOver restarts every pod that is Unchanged, all at once.
	ChangeOver
	// Defragment rewrites its database.
	Defragment
	// Repair makes room in every healthy member, and clears the NOSPACE alarm.
	Repair
)

// Step is a decision, and its reason.
type Step struct {
	Action Action
	// Operation is the work that this is part of. A Wait without one belongs to whatever went before.
	Operation         v1beta1.Word
	Member, Successor Member
	Description       string
}

func (a Action) on(m Member, operation v1beta1.Word, format string) Step {
	return Step{Action: a, Operation: operation, Member: m, Description: fmt.Sprintf(format, m.Name)}
}

func wait(operation v1beta1.Word, description string) Step {
	return Step{Action: Wait, Operation: operation, Description: description}
}

// Next is the one thing to do now.
func (v View) Next() Step {
	switch restore := v.Record.Restore; {
	case len(v.Unchanged()) > 0:
		return Step{Action: ChangeOver, Operation: v1beta1.RestoreOperation, Description: "Restarting " + Names(v.Unchanged()) + " on other data"}
	case restore.Holds():
		return wait(v1beta1.RestoreOperation, restore.Description())
	case v.Want == 0 && v.some(func(m Member) bool { return m.Pod.Exists }):
		return wait(v1beta1.ScaleOperation, "Stopping every member")
	case v.Want == 0:
		return Step{}
	case v.Mismatch() != "":
		return wait("", "Waiting for the members to be in one cluster")
	case v.Record.ClusterID == "" && v.Seeded:
		return first(v.replaceDown, func() Step { return wait(v1beta1.RestoreOperation, "Waiting to restore the first data") })
	case v.Record.ClusterID == "":
		return first(v.replaceDown, v.found)
	case len(v.Lost()) > 0:
		return first(v.replaceDown, func() Step { return wait(v1beta1.RecoverOperation, "Waiting for a restore") })
	case !v.Quorum():
		return first(v.replaceDown, func() Step { return wait("", "Waiting for quorum") })
	case slices.Contains(v.Alarms(), member.CorruptAlarm):
		// There is no telling whose data a new member would be given.
		return wait("", "Waiting for the CORRUPT alarm to be cleared")
	case len(v.Strangers) > 0:
		return wait("", fmt.Sprintf("Waiting for the removal of the members at %v, which are not Holdfast's", v.Strangers))
	}
	if v.Record.Restore.Active() {
		return first(v.removeLost, v.grow, func() Step { return wait(v1beta1.RestoreOperation, v.Record.Restore.Description()) })
	}
	return first(v.removeLost, v.replaceDown, v.grow, v.shrink, v.roll, v.repair, v.defragment, v.recover)
}

// first returns the first step that acts, or else the first that waits. So each stage must guard its own actions.
func first(stages ...func() Step) (waiting Step) {
	for _, stage := range stages {
		if step := stage(); step.Action > Wait {
			return step
		} else if waiting.Action == Rest {
			waiting = step
		}
	}
	return waiting
}

func (v View) recover() Step {
	if v.Whole() {
		return Step{}
	}
	return v.awaitHealth("")
}

func (v View) awaitHealth(operation v1beta1.Word) Step {
	unwell := v.Where(func(m Member) bool { return v.wanted(m) && !m.Healthy() })
	if len(unwell) == 0 {
		return wait(operation, "Waiting for the members that are leaving")
	}
	return wait(operation, "Waiting for "+Names(unwell)+" to be healthy")
}

// inTurn gives the followers among due their turn first. The leader hands over before its own, to a member that is not due.
func (v View) inTurn(due []Member, action Action, operation v1beta1.Word, format string) Step {
	for _, m := range slices.Backward(due) {
		if !m.Probe.Leader {
			return action.on(m, operation, format)
		}
	}
	leader := due[0]
	successors := v.Where(func(m Member) bool { return m.Healthy() && v.wanted(m) && m.Name != leader.Name })
	if len(successors) == 0 {
		return action.on(leader, operation, format)
	}
	step := MoveLeader.on(leader, operation, "Moving leadership from %s to "+successors[0].Name)
	step.Successor = successors[0]
	return step
}
