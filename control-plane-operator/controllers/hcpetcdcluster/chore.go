package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
)

// Each repair of NOSPACE freezes every member in turn, so the pause between them grows while they do not help.
const minRepairPause, maxRepairPause = 20 * time.Second, 10 * time.Minute

const compactionGrace = 2 * time.Second

var errOverQuota = errors.New("raise the quota, or delete keys")

// chore is a step that can take minutes. It runs beside the passes, which go on reporting and take no other step.
type chore struct {
	step   etcdplan.Step
	inputs repairInputs
	done   chan struct{}
	// err may be read once done is closed.
	err error
}

// startChore defers while any member is streaming a snapshot, since a defragmentation would wait for its end with the
// member frozen.
func (p *pass) startChore(ctx context.Context, step etcdplan.Step) error {
	healthy := p.view.Where(etcdplan.Member.Healthy)
	for _, m := range healthy {
		if snapshots, err := p.admin(m).Snapshots(ctx); err != nil {
			return err
		} else if snapshots > 0 {
			return deferral(m.Name + " is streaming a snapshot")
		}
	}
	if !p.Turn.TryAcquire(1) {
		return deferral("a backup or another defragmentation is running")
	}
	c := &chore{step: step, inputs: p.repairInputs(), done: make(chan struct{})}
	p.chore = c
	go func(ctx context.Context) {
		defer close(c.done)
		defer p.Turn.Release(1)
		if step.Action == etcdplan.Repair {
			c.err = p.makeRoom(ctx, healthy, c.inputs)
		} else {
			_, c.err = p.defragment(ctx, step.Member)
		}
		if c.err != nil {
			ctrl.LoggerFrom(ctx).Error(c.err, step.Description)
		}
	}(context.WithoutCancel(ctx))
	return nil
}

func (p *pass) choreTimeout() time.Duration {
	return time.Duration(p.make.Spec.Defragmentation.TimeoutSeconds) * time.Second
}

func (p *pass) defragment(ctx context.Context, m etcdplan.Member) (size int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, p.choreTimeout())
	defer cancel()
	if size, err = p.admin(m).Defragment(ctx); err != nil {
		return 0, fmt.Errorf("defragmenting %s, with a timeout of %s: %w", m.Name, p.choreTimeout(), err)
	}
	return size, nil
}

// makeRoom keeps the history if the quota has been raised well past the size.
func (p *pass) makeRoom(ctx context.Context, healthy []etcdplan.Member, at repairInputs) error {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(len(healthy))*(2*p.choreTimeout()+compactionGrace))
	defer cancel()
	admin := p.admin(healthy[0])
	if slices.ContainsFunc(healthy, func(m etcdplan.Member) bool { return m.Probe.Size > at.quota/4*3 }) {
		// Only this member is known to have freed its pages on return, so it goes first. One that comes out much larger
		// was still compacting, and has another turn. If that is too soon as well, the next repair finishes the job.
		healthy = leaderLast(healthy)
		if err := p.admin(healthy[0]).Compact(ctx, at.revision); err != nil {
			return fmt.Errorf("compacting: %w", err)
		}
		var sizes []int64
		for _, m := range healthy {
			size, err := p.defragment(ctx, m)
			if err == nil && len(sizes) > 0 && size > sizes[0]+at.quota/10 {
				time.Sleep(compactionGrace)
				size, err = p.defragment(ctx, m)
			}
			if err != nil {
				return err
			}
			sizes = append(sizes, size)
		}
		if smallest := slices.Min(sizes); smallest >= at.quota {
			return fmt.Errorf("with no history, the database still takes %s of %s: %w", resource.NewQuantity(smallest, resource.BinarySI), p.make.Spec.Quota, errOverQuota)
		} else if slices.Max(sizes) >= min(at.quota, smallest+at.quota/2) {
			return errors.New("not every member has finished compacting")
		}
	}
	return admin.DisarmNoSpace(ctx)
}

func leaderLast(members []etcdplan.Member) []etcdplan.Member {
	leader := max(0, slices.IndexFunc(members, func(m etcdplan.Member) bool { return m.Probe.Leader }))
	return slices.Concat(members[leader+1:], members[:leader+1])
}

// noteChore puts the outcome of a chore that ended before this pass looked into the record.
func (p *pass) noteChore() {
	if p.ended == nil {
		return
	}
	c := p.ended
	if c.step.Action == etcdplan.Repair {
		pause := minRepairPause
		if c.err != nil {
			pause = min(max(2*p.repair.pause, pause), maxRepairPause)
		}
		p.repair = failedRepair{err: c.err, inputs: c.inputs, at: p.view.Now, pause: pause}
		return
	}
	attempt := etcdplan.Attempt{At: p.view.Now.UTC()}
	if c.err != nil {
		attempt.Error = c.err.Error()
	}
	if p.view.Record.Defragmented == nil {
		p.view.Record.Defragmented = map[string]etcdplan.Attempt{}
	}
	p.view.Record.Defragmented[c.step.Member.Name] = attempt
}

// ifEnded returns the chore if it is over.
func (c *chore) ifEnded() *chore {
	if c != nil {
		select {
		case <-c.done:
			return c
		default:
		}
	}
	return nil
}

// repairInputs are what decides whether a repair can succeed.
type repairInputs struct{ quota, revision int64 }

func (p *pass) repairInputs() repairInputs {
	inputs := repairInputs{quota: p.make.Spec.Quota.Value()}
	for _, m := range p.view.Members {
		inputs.revision = max(inputs.revision, m.Probe.Revision)
	}
	return inputs
}

// failedRepair is the last repair. Even one without an error has failed, if the alarm is back at once.
type failedRepair struct {
	err    error
	inputs repairInputs
	at     time.Time
	pause  time.Duration
}

func (f failedRepair) stands(inputs repairInputs, now time.Time) bool {
	return f.inputs.quota == inputs.quota && (now.Sub(f.at) < f.pause || errors.Is(f.err, errOverQuota) && f.inputs == inputs)
}

// upkeepFaults reports what the last chores and the alarms leave to the user.
func (p *pass) upkeepFaults() {
	alarms := p.view.Alarms()
	if slices.Contains(alarms, member.CorruptAlarm) {
		p.fault(v1beta1.CorruptCode, errors.New("etcd has found that its members' data differ, and Holdfast changes nothing until the alarm is cleared"))
	}
	if slices.Contains(alarms, member.NoSpaceAlarm) {
		if errors.Is(p.repair.err, errOverQuota) {
			p.fault(v1beta1.QuotaExceededCode, p.repair.err)
		} else {
			p.fault(v1beta1.DefragmentationFailedCode, p.repair.err)
		}
	}
	for _, m := range p.view.Members {
		if failure := p.view.Record.Defragmented[m.Name].Error; failure != "" {
			p.fault(v1beta1.DefragmentationFailedCode, errors.New(failure))
		}
	}
}
