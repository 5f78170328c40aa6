package hcpetcdcluster

import (
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/restorer"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
)

// busyInterval is well within the time for which a launcher waits for an order.
const busyInterval = 4 * time.Second

// pass is one reconcile of a managed etcd.
type pass struct {
	*reconciler
	*memory
	cluster *v1beta1.HCPEtcdCluster
	make    etcd.Manifests
	owner   apply.Owner

	// pods and claims go by ordinal, and are nil where there is none.
	pods   [etcdplan.MaxMembers]*corev1.Pod
	claims [etcdplan.MaxMembers]*corev1.PersistentVolumeClaim
	// certificates is the hash of those that a new pod gets.
	certificates string
	expiry       *metav1.Time
	access       member.Config
	view         etcdplan.View
	set          *appsv1.StatefulSet
	restorer     restorer.Pass

	// ended is a chore that was over before the members were probed.
	ended *chore
	// faults are what is wrong, besides what stopped the pass.
	faults []v1beta1.EtcdError
}

// manage looks, writes down what it saw, applies the objects, takes one step, and returns when to look again.
func (r *reconciler) manage(ctx context.Context, cluster *v1beta1.HCPEtcdCluster) (time.Duration, error) {
	p := &pass{reconciler: r, memory: r.recall(cluster), cluster: cluster, make: etcd.For(cluster), owner: etcd.For(cluster).Owner()}
	p.view = etcdplan.View{Now: time.Now(), Want: int(ptr.Deref(cluster.Spec.Managed.Replicas, 1))}
	p.restorer = restorer.Pass{
		Client: r.client, Reporter: r.reporter, Image: r.LauncherImage, Pod: r.Pod, Requests: r.Backups,
		Cluster: cluster, Make: p.make, View: &p.view, Pods: p.pods[:], Turn: r.Turn,
		AdmitsNewPod: func(ctx context.Context) error { return p.admitsPodOf(ctx, p.wantedSet()) },
	}

	err := p.converge(ctx)
	if operator.Raced(err) {
		return 0, err
	}
	// This failure is reported and not returned, since backing off from it would slow the care of the members too.
	p.fault(v1beta1.ApplyFailedCode, err)
	if err := r.report(ctx, cluster, p.findings()); err != nil {
		return 0, err
	}
	if p.restorer.Waiting() != "" {
		return time.Second, nil
	} else if underWay(p.operation) {
		return backOff(p.operation.LastUpdateTime.Time, busyInterval), nil
	}
	return probeInterval, nil
}

func (p *pass) converge(ctx context.Context) error {
	if err := p.readParts(ctx); err != nil {
		return err
	}
	if err := p.applyCertificates(ctx); err != nil || p.access.TLS == nil {
		return err
	}
	p.ended = p.chore.ifEnded()
	p.observe(ctx)
	if err := p.applyRecord(ctx); err != nil {
		return err
	}
	if p.view.Record.Target().Image == "" {
		return nil // The first version that was asked for is refused.
	}
	if p.cluster.Annotations[naming.HeldAnnotation] != "" {
		p.markOutdated("none yet")
		p.track(ctx, etcdplan.Step{Action: etcdplan.Wait, Operation: v1beta1.UpdateOperation, Description: "Waiting for etcd-druid's members to be handed over"}, nil)
		return p.restorer.Act(ctx)
	}
	// An object that cannot be written must not keep the members that there are from being looked after.
	err := p.applyObjects(ctx)
	if p.set != nil && !operator.Raced(err) {
		p.markOutdated(p.set.Spec.Template.Annotations[etcd.RevisionAnnotation])
		p.fault(v1beta1.VersionRefusedCode, p.view.Mislabelled())
		p.proceed(ctx)
	}
	return errors.Join(err, p.restorer.Act(ctx))
}

func (p *pass) fault(code v1beta1.Word, err error) {
	if err != nil && !slices.ContainsFunc(p.faults, func(f v1beta1.EtcdError) bool { return f.Code == code }) {
		p.faults = append(p.faults, v1beta1.EtcdError{Code: code, Description: message(err.Error())})
	}
}
