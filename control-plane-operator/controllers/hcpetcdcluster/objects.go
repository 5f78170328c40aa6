package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/apply"
)

func (p *pass) applyObjects(ctx context.Context) error {
	_, peersErr := apply.Service(ctx, p.client, p.owner, p.make.ForPeers(), nil, nil)
	_, budgetErr := apply.WithSpec(ctx, p.client, p.owner, p.make.Budget(), func(b *policyv1.PodDisruptionBudget) *policyv1.PodDisruptionBudgetSpec { return &b.Spec })
	var policyErr error
	if !p.make.Druid {
		_, policyErr = apply.WithSpec(ctx, p.client, p.owner, p.make.NetworkPolicy(), func(n *networkingv1.NetworkPolicy) *networkingv1.NetworkPolicySpec { return &n.Spec })
	}
	errs := []error{peersErr, budgetErr, policyErr, p.applyStatefulSet(ctx), p.markVolumes(ctx)}
	// No client can write until the record says that there is data to lose.
	if p.view.Record.ClusterID != "" {
		extra := p.make.Spec.ClientServiceMetadata
		_, err := apply.Service(ctx, p.client, p.owner, p.make.ForClients(), extra.Labels, extra.Annotations)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (p *pass) wantedSet() *appsv1.StatefulSet {
	return p.make.StatefulSet(etcd.Members{
		Replicas: int32(p.view.Replicas()), Release: p.view.Record.Target(), LauncherImage: p.LauncherImage, Certificates: p.certificates,
		Generation: p.view.Record.Generation,
	})
}

// applyStatefulSet sets p.set to what the API server holds, even if it refuses the change.
func (p *pass) applyStatefulSet(ctx context.Context) error {
	wanted := p.wantedSet()
	spec := wanted.Spec
	set, err := apply.Edit(ctx, p.client, p.owner, wanted, func(set *appsv1.StatefulSet) error {
		if set.UID != "" {
			p.set = set.DeepCopy()
		}
		// These cannot change. A volume that is made too small is then expanded.
		kept := set.Spec.VolumeClaimTemplates
		spec.VolumeClaimTemplates, spec.Selector = nil, set.Spec.Selector
		apply.Spec(set, &set.Spec, spec)
		set.Spec.VolumeClaimTemplates = kept
		return nil
	})
	if err == nil {
		p.set = set
	}
	return err
}

// admitsPodOf keeps a member from being stopped for a pod that could not take its place, as with a priority class
// that does not exist.
func (p *pass) admitsPodOf(ctx context.Context, set *appsv1.StatefulSet) error {
	template := set.Spec.Template.DeepCopy()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Namespace, pod.Name = p.make.Namespace, p.make.Name+"-trial"
	for _, claim := range set.Spec.VolumeClaimTemplates {
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name,
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: p.make.Claim(0)}})
	}
	// The real one takes its predecessor's share of a ResourceQuota.
	if err := p.client.Create(ctx, pod, client.DryRunAll); err != nil && !strings.Contains(err.Error(), "exceeded quota") {
		return fmt.Errorf("a new pod would be refused: %w", err)
	}
	return nil
}
