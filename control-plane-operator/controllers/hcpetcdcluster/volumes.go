package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

const versionAnnotation, attemptedAnnotation = "hypershift.openshift.io/etcd-version", "hypershift.openshift.io/attempted-restores"

// markVolumes asks for the wanted size, and writes on each healthy member's claim what it holds. Claims outlast the
// HCPEtcdCluster, and are then the only witness of that.
func (p *pass) markVolumes(ctx context.Context) error {
	var errs []error
	patch := func(claim *corev1.PersistentVolumeClaim, change func()) {
		before := claim.DeepCopy()
		if change(); !equality.Semantic.DeepEqual(before, claim) {
			if err := p.client.Patch(ctx, claim, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
				errs = append(errs, fmt.Errorf("updating PersistentVolumeClaim %s: %w", claim.Name, err))
			}
		}
	}
	size := *p.make.Spec.Storage.PersistentVolume.Size
	for ordinal, claim := range p.claims[:p.view.Replicas()] {
		if claim == nil || claim.DeletionTimestamp != nil || claim.Status.Phase != corev1.ClaimBound {
			continue
		}
		if m := p.view.Members[ordinal]; m.Healthy() && p.view.Mismatch() == "" {
			patch(claim, func() {
				metav1.SetMetaDataAnnotation(&claim.ObjectMeta, naming.EtcdClusterIDAnnotation, p.view.Record.ClusterID)
				metav1.SetMetaDataAnnotation(&claim.ObjectMeta, versionAnnotation, m.Probe.Version)
				if attempted := p.view.Record.Attempted; len(attempted) > 0 {
					metav1.SetMetaDataAnnotation(&claim.ObjectMeta, attemptedAnnotation, strings.Join(attempted, " "))
				}
			})
		}
		if claim.Spec.Resources.Requests.Storage().Cmp(size) < 0 && claim.Status.Capacity.Storage().Cmp(size) < 0 {
			patch(claim, func() { claim.Spec.Resources.Requests[corev1.ResourceStorage] = size })
		}
	}
	return errors.Join(errs...)
}

func (p *pass) volumesReady() metav1.Condition {
	var faults []string
	size := p.make.Spec.Storage.PersistentVolume.Size
	for ordinal, claim := range p.claims[:max(p.view.Want, p.view.Record.Pods)] {
		switch name := p.make.Claim(ordinal); {
		case claim == nil:
			faults = append(faults, name+" does not exist")
		case claim.DeletionTimestamp != nil:
			faults = append(faults, name+" is being deleted")
		case claim.Status.Phase != corev1.ClaimBound:
			faults = append(faults, fmt.Sprintf("%s is %s", name, claim.Status.Phase))
		case claim.Status.Capacity.Storage().Cmp(*size) < 0:
			faults = append(faults, fmt.Sprintf("%s has %s of %s", name, claim.Status.Capacity.Storage(), size))
		}
	}
	return verdict(v1beta1.DataVolumesReady, len(faults) == 0, v1beta1.NotReadyReason, strings.Join(faults, "; "))
}
