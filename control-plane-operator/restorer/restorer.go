// Package restorer takes part in each pass over a managed etcd, to carry out its restores. Decide changes the view's
// record and, just before the members change over, the API server's keys. Act follows once the record is stored, and
// brings about what it says.
package restorer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdrestores,verbs=get;list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdrestores/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups,verbs=get;create;delete
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;delete

// The members are not looked after while a point is chosen. storeTimeout bounds that for a store that does not answer.
// One that does gets listTimeout, in which it can list the longest log that a policy keeps: 3,000 pages, one after another.
const storeTimeout, listTimeout = time.Minute, 20 * time.Minute

// Services are what every pass shares.
type Services struct {
	Client   apply.Client
	Reporter status.Reporter
	Image    string
	Pod      cloudauth.Pod
	// Requests says that the HCPEtcdRestore kind is served.
	Requests bool
}

// Record is for those who must keep clear of a restore. It is zero for an external etcd, and if it cannot be read,
// which the etcd's own controller reports.
func Record(ctx context.Context, c client.Reader, cluster *v1beta1.HCPEtcdCluster) (record etcdplan.Record) {
	var stored corev1.ConfigMap
	if cluster.Spec.Managed != nil && c.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: etcd.For(cluster).Record()}, &stored) == nil {
		record, _ = etcdplan.ReadRecord(stored.Data)
	}
	return record
}

// Pass is one over one cluster.
type Pass struct {
	Services
	Cluster *v1beta1.HCPEtcdCluster
	Make    etcd.Manifests
	View    *etcdplan.View
	// Pods go by ordinal.
	Pods []*corev1.Pod
	// Turn is held by whatever streams a snapshot or defragments.
	Turn *semaphore.Weighted
	// AdmitsNewPod says why a member that was restarted would get no pod.
	AdmitsNewPod func(context.Context) error

	// hcp is nil for an etcd alone.
	hcp *v1beta1.HostedControlPlane
	// requests are those that have not finished, oldest first.
	requests []*request
}

func (p *Pass) restore() *etcdplan.Restore { return &p.View.Record.Restore }

// current returns the request of the record's restore, or nil.
func (p *Pass) current() *request {
	for _, r := range p.requests {
		if r.id == p.restore().Request {
			return r
		}
	}
	return nil
}

// Decide moves the restore on, or begins the next. The end of one reaches its request before another takes its place.
func (p *Pass) Decide(ctx context.Context) (err error) {
	if err := p.readRequests(ctx); err != nil || len(p.requests) == 0 && !p.restore().Active() {
		return err
	}
	if p.hcp, err = recovery.ControlPlane(ctx, p.Client, p.Cluster); err != nil {
		return err
	}
	current := p.current()
	busy := p.restore().Active() || current != nil && current.object != nil
	if p.restore().Active() {
		p.View.Attend()
		facts, err := p.gather(ctx, current)
		if err != nil {
			return err
		}
		p.View.AdvanceRestore(facts)
	}
	for _, r := range p.requests {
		switch restore := p.restore(); {
		case r == current && (r.object != nil || p.View.Now.Sub(restore.Since) < seedRetry):
		case restore.Active() && !restore.DryRun && !r.dryRun && r.object != nil && restore.Fingerprint != "":
			r.obstacle = errors.New("another restore of this cluster is under way")
		case busy || restore.Active():
			r.obstacle = pending("another restore of this cluster is under way")
		default:
			r.obstacle = p.begin(ctx, r)
		}
		if r.obstacle != nil && !isPending(r.obstacle) && !r.dryRun {
			p.View.Record.Remember(r.fingerprint())
		}
	}
	return nil
}

// Act is safe to repeat.
func (p *Pass) Act(ctx context.Context) error {
	var errs []error
	for _, r := range p.requests {
		errs = append(errs, p.report(ctx, r))
	}
	if p.restore().Phase != "" {
		errs = append(errs, p.runJobs(ctx), p.save(ctx))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("restoring: %w", err)
	}
	return nil
}

// Waiting says why a request has yet to begin, or is empty.
func (p *Pass) Waiting() string {
	for _, r := range p.requests {
		if wait, ok := errors.AsType[pending](r.obstacle); ok {
			return string(wait)
		}
	}
	return ""
}
