package hcpetcdcluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/launcher"
)

const stepTimeout = 10 * time.Second

// deferral is why a step must wait. It is no fault.
type deferral string

func (d deferral) Error() string { return string(d) }

// proceed takes the next step, unless a chore is still running.
func (p *pass) proceed(ctx context.Context) {
	if p.chore != nil && len(p.view.Unchanged()) == 0 {
		return
	}
	p.view.RepairTried = p.repair.stands(p.repairInputs(), p.view.Now)
	step := p.view.Next()
	err := p.take(ctx, step)
	if wait, deferred := errors.AsType[deferral](err); deferred {
		step.Description, err = step.Description+": deferred, since "+string(wait), nil
	} else if errors.Is(err, member.ErrNotYet) {
		err = nil
	}
	p.track(ctx, step, err)
}

func (p *pass) take(ctx context.Context, step etcdplan.Step) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	switch m := step.Member; step.Action {
	case etcdplan.Found:
		// The token gives a cluster that is founded again under the same names an ID of its own.
		return p.order(ctx, m, launcher.Order{InitialCluster: p.make.InitialCluster(m.Ordinal), Token: rand.Text()})
	case etcdplan.Join:
		return p.join(ctx, m)
	case etcdplan.Promote:
		return p.through(m).Promote(ctx, m.Seat.ID)
	case etcdplan.Remove:
		return p.through(m).Remove(ctx, m.Seat.ID)
	case etcdplan.MoveLeader:
		return p.admin(m).MoveLeader(ctx, step.Successor.Seat.ID)
	case etcdplan.Evict, etcdplan.Replace:
		return p.restart(ctx, step)
	case etcdplan.ChangeOver:
		return p.changeOver(ctx)
	case etcdplan.Defragment, etcdplan.Repair:
		return p.startChore(ctx, step)
	}
	return nil
}

// through chooses a healthy member other than m to change the membership, the leader if it can. Only the leader
// promotes by itself, and it is the first to apply a change.
func (p *pass) through(m etcdplan.Member) member.Admin {
	others := p.view.Where(func(other etcdplan.Member) bool { return other.Healthy() && other.Name != m.Name })
	if len(others) == 0 {
		return p.admin(m)
	}
	return p.admin(others[max(0, slices.IndexFunc(others, func(other etcdplan.Member) bool { return other.Probe.Leader }))])
}

// join never reuses a seat, since the leader may remember how far its last holder had come.
func (p *pass) join(ctx context.Context, m etcdplan.Member) error {
	admin := p.through(m)
	if m.Seated() {
		if err := admin.Remove(ctx, m.Seat.ID); err != nil {
			return err
		}
	}
	seats, err := admin.AddLearner(ctx, p.make.PeerURL(m.Ordinal))
	if err != nil {
		return err
	}
	var peers []int
	for _, peer := range p.view.Members {
		if slices.ContainsFunc(seats, func(seat member.Seat) bool { return seat.PeerURL == p.make.PeerURL(peer.Ordinal) }) {
			peers = append(peers, peer.Ordinal)
		}
	}
	return p.order(ctx, m, launcher.Order{InitialCluster: p.make.InitialCluster(peers...)})
}

func (p *pass) order(ctx context.Context, m etcdplan.Member, order launcher.Order) error {
	order.Name = m.Name
	return launcher.Send(ctx, p.access.HTTP(), p.launcherURL(m), order)
}

func (p *pass) restart(ctx context.Context, step etcdplan.Step) error {
	if p.set.Status.ObservedGeneration < p.set.Generation {
		return deferral("Kubernetes has yet to see the new template")
	}
	if err := p.admitsPodOf(ctx, p.set); err != nil {
		return err
	}
	pod := p.pods[step.Member.Ordinal]
	if step.Action == etcdplan.Replace {
		return p.client.Remove(ctx, pod)
	}
	err := p.client.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{DeleteOptions: &metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &pod.UID}}})
	switch {
	case apierrors.IsTooManyRequests(err):
		return deferral("the disruption budget does not allow it yet")
	case client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err):
		return fmt.Errorf("evicting %s: %w", pod.Name, err)
	}
	return nil
}

// changeOver leaves the members little time to stop: with all of them going, there is nobody to hand over to.
func (p *pass) changeOver(ctx context.Context) error {
	if p.set.Status.ObservedGeneration < p.set.Generation || p.set.Spec.Template.Annotations[etcd.GenerationAnnotation] != string(p.view.Record.Generation) {
		return deferral("Kubernetes has yet to see the new template")
	}
	var errs []error
	for _, m := range p.view.Unchanged() {
		pod := p.pods[m.Ordinal]
		errs = append(errs, client.IgnoreNotFound(p.client.Delete(ctx, pod, client.GracePeriodSeconds(1), client.Preconditions{UID: &pod.UID})))
	}
	return errors.Join(errs...)
}
