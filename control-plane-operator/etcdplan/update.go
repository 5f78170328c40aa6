package etcdplan

import "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"

func (v View) updateOperation() v1beta1.Word {
	if v.Record.Upgrade.Phase != "" {
		return v1beta1.UpgradeOperation
	}
	return v1beta1.UpdateOperation
}

// replaceDown restarts an outdated pod that serves nobody, since the new settings may be its cure. But they may be
// worse: while another pod is going, or has not come up on them, one that could recover as it is gets the chance.
func (v View) replaceDown() Step {
	inDoubt := v.Mislabelled() != nil || v.some(func(m Member) bool {
		return m.Pod.Terminating || m.Ordinal < v.Replicas() && !m.Pod.Outdated && (m.Pod.Obstacle != "" || m.Waiting && !m.Empty)
	})
	for _, m := range v.Members {
		down := m.Probe.Err != nil && (!m.Pod.Serving || m.Distrusts)
		hopeless := m.Empty || !m.Pod.Placed || m.Pod.Unpulled || m.Pod.Crashing && (m.Waiting || m.Pod.Obstacle != "")
		if m.Pod.Outdated && !m.Pod.Terminating && down && (hopeless || !inDoubt) {
			return Replace.on(m, v.updateOperation(), "Replacing the pod %s, which is down and out of date")
		}
	}
	return Step{}
}

// roll restarts one member at a time, and only while all are healthy.
func (v View) roll() Step {
	operation, upgrade := v.updateOperation(), v.Record.Upgrade
	outdated := v.Where(func(m Member) bool { return v.wanted(m) && m.Pod.Outdated })
	switch {
	case len(outdated) == 0 && upgrade.Phase == "":
		return Step{}
	case !v.Whole():
		return v.awaitHealth(operation)
	case v.Mislabelled() != nil:
		return wait(operation, "Waiting for the spec's version and image to agree")
	case len(outdated) > 0:
		return v.inTurn(outdated, Evict, operation, "Restarting %s on etcd "+v.Record.Target().Version)
	case upgrade.Phase == Pending && v.awaitsSnapshot():
		return wait(operation, "Waiting for a snapshot, to upgrade to "+upgrade.To.Version)
	case upgrade.Phase == Pending:
		return wait(operation, "Waiting for a healthy cluster with no alarm, to upgrade to "+upgrade.To.Version)
	}
	return wait(operation, "Waiting for etcd to confirm version "+upgrade.To.Version)
}
