package etcdplan

import "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"

// found starts one member, and only when every volume has been seen to be empty. The rest join it as learners.
func (v View) found() Step {
	if unknown := v.Where(func(m Member) bool { return m.Ordinal < max(v.Record.Pods, 1) && !m.Empty }); len(unknown) > 0 {
		return wait(v1beta1.CreateOperation, "Waiting for "+Names(unknown)+" to start")
	}
	return Found.on(v.Members[0], v1beta1.CreateOperation, "Starting a new cluster on %s")
}

// removeLost takes the vote of a member that has no data. It has forgotten what it promised under that ID, and etcd
// adds no learner while a voter is away.
func (v View) removeLost() Step {
	if lost := v.Where(func(m Member) bool { return m.Votes() && m.Empty }); len(lost) > 0 {
		return Remove.on(lost[0], v1beta1.JoinOperation, "Removing %s, which has lost its data")
	}
	return Step{}
}

// grow seats the wanted members, one learner at a time.
func (v View) grow() Step {
	const operation = v1beta1.ScaleOperation
	missing := v.Where(func(m Member) bool { return v.wanted(m) && !m.Seated() })
	waiting := v.Where(func(m Member) bool { return v.wanted(m) && !m.Seated() && m.Waiting })
	if learners := v.Where(func(m Member) bool { return m.Seat.Learner }); len(learners) > 0 {
		switch learner := learners[0]; {
		case !v.wanted(learner) || !learner.Pod.Placed && len(waiting) > 0:
			return Remove.on(learner, operation, "Removing the learner %s")
		case learner.Waiting:
			return Join.on(learner, operation, "Adding %s as a learner")
		case learner.Probe.ID == learner.Seat.ID && !learner.Pod.Terminating:
			return Promote.on(learner, operation, "Promoting %s once it has caught up")
		default:
			return wait(operation, "Waiting for the learner "+learner.Name+" to start")
		}
	}
	if len(missing) == 0 {
		return Step{}
	}
	// An even number of voters bears no more failures than one fewer, and has more members that can fail.
	placed := v.Where(func(m Member) bool { return v.wanted(m) && !m.Seated() && m.Pod.Placed })
	if len(waiting) == 0 || len(v.Where(Member.Votes))%2 == 1 && len(missing) > 1 && len(placed) < 2 {
		return wait(operation, "Waiting for "+Names(missing)+" to start")
	}
	return Join.on(waiting[0], operation, "Adding %s as a learner")
}

// shrink removes a voter only while all who stay are healthy, and the unhealthy first, so each removal leaves a majority.
func (v View) shrink() Step {
	const operation, format = v1beta1.ScaleOperation, "Removing %s"
	leaving := v.Where(func(m Member) bool { return m.Votes() && !v.wanted(m) })
	switch {
	case len(leaving) == 0 && v.some(func(m Member) bool { return !v.wanted(m) && m.Pod.Exists && !m.Pod.Terminating }):
		return wait(operation, "Stopping the pods of removed members")
	case len(leaving) == 0:
		return Step{}
	case v.some(func(m Member) bool { return v.wanted(m) && !m.Healthy() }):
		return v.awaitHealth(operation)
	}
	for _, m := range leaving {
		if !m.Healthy() {
			return Remove.on(m, operation, format)
		}
	}
	return v.inTurn(leaving, Remove, operation, format)
}
