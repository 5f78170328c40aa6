package etcdplan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/task"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

// RestorePhase is a step of a restore, and the reason of its request's condition.
type RestorePhase string

// Before Swapping nothing has changed that giving up would have to undo.
const (
	// Inspecting has each survivor stage its own data, which shows whose is whole and furthest on.
	Inspecting RestorePhase = "Inspecting"
	// Staging has each member stage the backup.
	Staging           RestorePhase = "Staging"
	StoppingAPIServer RestorePhase = "StoppingAPIServer"
	// Saving backs up the present data, if there is quorum.
	Saving RestorePhase = "Saving"
	// Swapping restarts every member on what it has staged, until those have quorum.
	Swapping          RestorePhase = "Swapping"
	RollingBack       RestorePhase = "RollingBack"
	StartingAPIServer RestorePhase = "StartingAPIServer"

	Restored      RestorePhase = v1beta1.RestoreSucceededReason
	Rehearsed     RestorePhase = v1beta1.DryRunSucceededReason
	RestoreFailed RestorePhase = v1beta1.RestoreFailedReason
)

const (
	// apiServerPatience is for one to stop or start, and dataPatience for a snapshot or for etcd to load a database.
	apiServerPatience, dataPatience = 3 * time.Minute, 15 * time.Minute
	// attendance is how often the record notes that an operator is there.
	attendance = 10 * time.Second
	// remembered is how many requests are known again when they are applied a second time.
	remembered = 200
)

// Restore is the last one that has begun.
type Restore struct {
	// Request tells what asked for it from all else that ever will. Fingerprint is the same for one that is applied again.
	Request     string `json:"request,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	DryRun      bool   `json:"dryRun,omitempty"`
	// Recovery says that it was asked for because quorum was lost.
	Recovery bool `json:"recovery,omitempty"`

	ID    string       `json:"id,omitempty"`
	Phase RestorePhase `json:"phase,omitempty"`
	Since time.Time    `json:"since,omitzero"`
	// Seen is about when an operator last looked, and QuorumSeen when it last found quorum.
	Seen       time.Time `json:"seen,omitzero"`
	QuorumSeen time.Time `json:"quorumSeen,omitzero"`
	// Previous is the generation that a rollback returns to.
	Previous volume.Generation `json:"previous,omitempty"`
	// Members are the ordinals of those that stage data, and so of the restored cluster's first members.
	Members []int `json:"members,omitempty"`
	RaiseTo int64 `json:"raiseTo,omitempty"`

	// Cluster is the identity in the repository that the plan's backup is under.
	Cluster string                  `json:"cluster,omitempty"`
	Plan    v1beta1.EtcdRestorePlan `json:"plan,omitzero"`
	// Bundles are the backups whose keys staging counts on, and which the API server must then be given.
	Bundles []string `json:"bundles,omitempty"`
	Saved   string   `json:"saved,omitempty"`
	// Fault is why it has failed or, once etcd is restored, what is still wrong.
	Fault string `json:"fault,omitempty"`
}

func (r Restore) in(phases ...RestorePhase) bool { return slices.Contains(phases, r.Phase) }

// Active reports whether it has begun and not ended.
func (r Restore) Active() bool { return !r.in("", Restored, Rehearsed, RestoreFailed) }

// Holds reports whether nothing else may be done to the members.
func (r Restore) Holds() bool { return r.Active() && r.Phase != StartingAPIServer }

// Closed reports whether the cluster is out of service.
func (r Restore) Closed() bool { return r.in(StoppingAPIServer, Saving, Swapping, RollingBack) }

// Generation names what a member stages. Each survivor's has a name of its own, so that only the chosen one is used.
func (r Restore) Generation(ordinal int) volume.Generation {
	if r.Phase == Inspecting || r.Plan.Survivor != "" {
		return volume.Generation(fmt.Sprintf("%s-from-%d", r.ID, ordinal))
	}
	return volume.Generation(r.ID)
}

// Description says what is being done, or how it has ended.
func (r Restore) Description() string {
	return strings.TrimSpace(map[RestorePhase]string{
		Inspecting:        "Checking the data of the surviving members.",
		Staging:           "Checking the backup, and restoring it beside each member's data.",
		StoppingAPIServer: "Stopping the API server.",
		Saving:            "Backing up the present data.",
		Swapping:          "Starting the members on the restored data.",
		RollingBack:       "Going back to the old data:",
		StartingAPIServer: "Starting the API server.",
		Restored:          string(r.Plan.Summary),
		Rehearsed:         "Every check has passed. " + string(r.Plan.Summary),
		RestoreFailed:     "Nothing is restored:",
	}[r.Phase] + " " + r.Fault)
}

// RestoreFacts is what a pass has seen of a restore, besides the members.
type RestoreFacts struct {
	// Withdrawn says that the request is gone.
	Withdrawn bool
	// Jobs has the outcomes of the phase's that have ended, by ordinal.
	Jobs map[int]task.Outcome
	// Busy says that a snapshot or a defragmentation is running, behind which the API server would wait while stopped.
	Busy bool
	// Both of these are true where there is no API server.
	APIServerStopped, APIServerServing bool
	// Saved is the ID of the backup of the present data, and SaveFault why there will be none.
	Saved, SaveFault string
	// Prepare sees that new pods would be admitted, and gives the API server the keys that the data needs. It can be repeated.
	Prepare func() error
}

// Reachable lists the members whose volumes a Job can get at.
func (v View) Reachable() (ordinals []int) {
	for _, m := range v.Where(func(m Member) bool { return m.Ordinal < v.Replicas() && m.Pod.Placed }) {
		ordinals = append(ordinals, m.Ordinal)
	}
	return ordinals
}

// BeginRestore starts r, with the survivors if inspect is set, and otherwise with its plan.
func (v *View) BeginRestore(r Restore, inspect bool) {
	r.Recovery, r.Previous = inspect, v.Record.Generation
	v.Record.Pods, v.Record.Restore = v.Replicas(), r
	v.Record.Seeded = v.Record.Seeded || v.Record.ClusterID == "" && !r.DryRun
	if v.Attend(); !r.DryRun && r.Fingerprint != "" {
		v.Record.Remember(r.Fingerprint)
	}
	if !inspect {
		v.stage(nil)
		return
	}
	v.enter(Inspecting)
	v.Record.Restore.Members = slices.DeleteFunc(slices.Clone(v.Record.Voters), func(ordinal int) bool { return v.Members[ordinal].Empty })
}

// Remember notes requests as attempted.
func (r *Record) Remember(fingerprints ...string) {
	for _, fingerprint := range fingerprints {
		if !slices.Contains(r.Attempted, fingerprint) {
			r.Attempted = append(r.Attempted, fingerprint)
		}
	}
	r.Attempted = r.Attempted[max(0, len(r.Attempted)-remembered):]
}

// Attend stops a restore's clocks for the time that no operator was looking: only what was seen to last can time out.
func (v *View) Attend() {
	r := &v.Record.Restore
	gap := v.Now.Sub(r.Seen)
	if gap > 3*attendance && !r.Seen.IsZero() {
		if r.Since = r.Since.Add(gap); !r.QuorumSeen.IsZero() {
			r.QuorumSeen = r.QuorumSeen.Add(gap)
		}
	}
	if gap > attendance {
		r.Seen = v.Now.UTC()
	}
	if v.Quorum() {
		r.QuorumSeen = r.Seen
	}
}

func (v *View) enter(phase RestorePhase) {
	v.Record.Restore.Phase, v.Record.Restore.Since = phase, v.Now.UTC()
}

// FailRestore gives up one that has not reached Swapping.
func (v *View) FailRestore(fault string) {
	v.Record.Restore.Fault = fault
	v.enter(RestoreFailed)
}

// stage leaves out the members that were out of reach when they were inspected.
func (v *View) stage(inspected map[int]task.Outcome) {
	r := &v.Record.Restore
	v.enter(Staging)
	if r.Members = slices.DeleteFunc(v.Reachable(), func(ordinal int) bool { return ordinal >= v.Want || inspected[ordinal].Unreached }); len(r.Members) == 0 {
		v.FailRestore("no member has a pod on a node. Delete the claim and the pod of each member whose volume is lost")
	}
}

// AdvanceRestore moves the restore on by at most one phase.
func (v *View) AdvanceRestore(f RestoreFacts) {
	r := &v.Record.Restore
	waited, undecided := v.Now.Sub(r.Since), r.in(Inspecting, Staging, StoppingAPIServer, Saving)
	switch {
	case undecided && f.Withdrawn:
		v.FailRestore("the request was withdrawn")
	case undecided && v.Quorum() && r.Recovery:
		v.FailRestore("quorum has come back")
	case r.Phase == Inspecting:
		v.chooseSurvivor(f.Jobs)
	case r.Phase == Staging && !f.Busy:
		v.awaitStaged(f.Jobs)
	case r.Phase == StoppingAPIServer && f.APIServerStopped:
		v.enter(Saving)
	case r.Phase == StoppingAPIServer && waited > apiServerPatience:
		v.FailRestore("the API server has not stopped")
	case r.Phase == Saving:
		v.awaitSaved(f, waited)
	case r.Phase == Swapping:
		v.confirm(waited)
	case r.Phase == RollingBack && v.changedOver() && v.Quorum():
		v.FailRestore(r.Fault)
	case r.Phase == RollingBack && waited > apiServerPatience:
		v.FailRestore(r.Fault + ". They are set to start on the old data, but have not been seen serving it")
	case r.Phase == StartingAPIServer && f.APIServerServing:
		v.enter(Restored)
	case r.Phase == StartingAPIServer && waited > apiServerPatience:
		r.Fault = "etcd serves that data, but the API server has not come up."
		v.enter(Restored)
	}
}

// chooseSurvivor passes over one that is damaged or out of reach. Any other fault may hide the newest data, and ends the restore.
func (v *View) chooseSurvivor(jobs map[int]task.Outcome) {
	r := &v.Record.Restore
	if len(jobs) < len(r.Members) {
		return
	}
	best, passedOver := -1, ""
	for _, ordinal := range r.Members {
		switch job, name := jobs[ordinal], v.Members[ordinal].Name; {
		case job.Damaged || job.Unreached:
			passedOver += fmt.Sprintf(" %s is passed over: %s.", name, job.Error)
		case job.Error != "":
			v.FailRestore(name + ": " + job.Error)
			return
		case best < 0 || job.Revision > jobs[best].Revision:
			best = ordinal
		}
	}
	switch revision := jobs[best].Revision; {
	case best >= 0 && revision >= r.Plan.Revision:
		name := v.Members[best].Name
		r.Members, r.Bundles, r.Plan = []int{best}, nil, v1beta1.EtcdRestorePlan{Revision: revision, Survivor: v1beta1.Word(name), Summary: v1beta1.Message(fmt.Sprintf(
			"The cluster goes on from revision %d of %s, without any write that only the lost members had.%s", revision, name, passedOver))}
		v.staged()
	case r.Plan.BackupID != "":
		r.Plan.Summary += v1beta1.Message(passedOver)
		v.stage(jobs)
	default:
		v.FailRestore("no member has usable data." + passedOver + " " + string(r.Plan.Summary))
	}
}

// awaitStaged does without a minority that is out of reach. Those keep their seats, and lose them once they turn up empty.
func (v *View) awaitStaged(jobs map[int]task.Outcome) {
	r, spare := &v.Record.Restore, (len(v.Record.Restore.Members)-1)/2
	for _, ordinal := range r.Members {
		job, ended := jobs[ordinal]
		if job.Unreached && spare > 0 {
			spare--
			continue
		}
		if r.Plan.Revision = cmp.Or(r.Plan.Revision, job.Revision); ended && (job.Error != "" || job.Revision != r.Plan.Revision) {
			v.FailRestore(v.Members[ordinal].Name + ": " + cmp.Or(job.Error, fmt.Sprintf("it has read revision %d, not %d", job.Revision, r.Plan.Revision)))
			return
		}
	}
	if len(jobs) == len(r.Members) {
		v.staged()
	}
}

func (v *View) staged() {
	if v.enter(StoppingAPIServer); v.Record.Restore.DryRun {
		v.enter(Rehearsed)
	}
}

// awaitSaved is the point of no return for the request. It goes on without the backup only after a minute without quorum,
// so that a slow probe cannot cost that.
func (v *View) awaitSaved(f RestoreFacts, waited time.Duration) {
	r := &v.Record.Restore
	switch r.Saved = f.Saved; {
	case v.some(func(m Member) bool { return m.Probe.Revision >= r.RaiseTo }):
		v.FailRestore("the cluster has overtaken the revision at which the restored one would start")
	case f.SaveFault != "":
		v.FailRestore("the present data could not be backed up: " + f.SaveFault)
	case f.Saved == "" && v.Quorum() && waited > dataPatience:
		v.FailRestore("the backup of the present data has not finished")
	case f.Saved == "" && (v.Quorum() || v.Now.Sub(r.QuorumSeen) < time.Minute):
	default:
		if err := f.Prepare(); err != nil {
			if waited > apiServerPatience {
				v.FailRestore(err.Error())
			}
			return
		}
		v.Record.Generation = r.Generation(r.Members[0])
		v.enter(Swapping)
	}
}

// Unchanged lists the pods that were started before the last restore, or before its undoing.
func (v View) Unchanged() []Member {
	return v.Where(func(m Member) bool {
		return v.Record.Generation != "" && m.Pod.Exists && !m.Pod.Terminating && m.Pod.Generation != v.Record.Generation
	})
}

func (v View) changedOver() bool { return len(v.Unchanged()) == 0 }

// confirm takes the restored cluster for this one once it has quorum, since clients may then have written to it.
func (v *View) confirm(waited time.Duration) {
	r := &v.Record.Restore
	healthy := v.Where(Member.Healthy)
	if v.changedOver() && len(healthy) > 0 && len(v.Strangers) == 0 && healthy[0].Probe.Revision >= r.RaiseTo && !v.some(func(m Member) bool {
		return m.Votes() != slices.Contains(r.Members, m.Ordinal) || m.Probe.ClusterID != 0 && m.Probe.ClusterID != healthy[0].Probe.ClusterID
	}) {
		v.Learn()
		v.enter(StartingAPIServer)
	} else if waited > dataPatience {
		r.Fault, v.Record.Generation = "the restored members have not formed one cluster: see their logs", v.Record.Generation.Undo(r.Previous)
		v.enter(RollingBack)
	}
}
