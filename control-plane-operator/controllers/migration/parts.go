package migration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// parts are what changes hands. One that does not exist is nil.
type parts struct {
	StatefulSet   *appsv1.StatefulSet            `json:"statefulSet,omitempty"`
	ClientService *corev1.Service                `json:"clientService,omitempty"`
	PeerService   *corev1.Service                `json:"peerService,omitempty"`
	Budget        *policyv1.PodDisruptionBudget  `json:"budget,omitempty"`
	Claims        []corev1.PersistentVolumeClaim `json:"claims,omitempty"`
}

// find returns nil if there is no such object.
func find[T any, P interface {
	*T
	client.Object
}](ctx context.Context, m *migration, name string, errs *error) P {
	object := P(new(T))
	if err := m.client.Get(ctx, client.ObjectKey{Namespace: m.key.Namespace, Name: name}, object); err != nil {
		*errs = errors.Join(*errs, client.IgnoreNotFound(err))
		return nil
	}
	object.SetManagedFields(nil)
	return object
}

func (m *migration) readParts(ctx context.Context) (p parts, err error) {
	names := naming.EtcdOf(m.cluster)
	p.StatefulSet, p.Budget = find[appsv1.StatefulSet](ctx, m, names.Name, &err), find[policyv1.PodDisruptionBudget](ctx, m, names.Name, &err)
	p.ClientService, p.PeerService = find[corev1.Service](ctx, m, names.ClientService(), &err), find[corev1.Service](ctx, m, names.PeerService(), &err)
	for ordinal := range etcdplan.MaxMembers {
		if claim := find[corev1.PersistentVolumeClaim](ctx, m, names.Claim(ordinal), &err); claim != nil {
			p.Claims = append(p.Claims, *claim)
		}
	}
	return p, err
}

// release gives each part its new owner in the same write that takes the old one away. Volumes get none.
func (m *migration) release(ctx context.Context) error {
	p, err := m.readParts(ctx)
	if err != nil {
		return err
	}
	manifests := etcd.For(m.cluster)
	ofEtcd := func(ref metav1.OwnerReference) bool { return ref.UID == m.record.EtcdUID }
	for _, part := range []client.Object{p.StatefulSet, p.ClientService, p.PeerService, p.Budget} {
		if reflect.ValueOf(part).IsNil() || manifests.Owner().Owns(part) {
			continue
		}
		if !slices.ContainsFunc(part.GetOwnerReferences(), ofEtcd) {
			return fmt.Errorf("%T %s is not the Etcd's", part, part.GetName())
		}
		manifests.Owner().Adopt(part)
		part.SetOwnerReferences(manifests.Meta("").OwnerReferences)
		if err := m.client.Update(ctx, part); err != nil {
			return err
		}
	}
	for _, claim := range p.Claims {
		if err := m.client.EditMeta(ctx, &claim, func() { claim.OwnerReferences = slices.DeleteFunc(claim.OwnerReferences, ofEtcd) }); err != nil {
			return err
		}
	}
	return m.enter(ctx, adopting)
}

// restoreParts begins with the StatefulSet, after which no pod of Holdfast's can be made. Its old template has the
// revision of the running pods, so none restarts.
func (m *migration) restoreParts(ctx context.Context) error {
	now, err := m.readParts(ctx)
	then := m.record.Originals
	if err == nil {
		err = restore(ctx, m, now.StatefulSet, then.StatefulSet, func(set *appsv1.StatefulSet) *appsv1.StatefulSetSpec { return &set.Spec })
	}
	if err != nil {
		return err
	}
	serviceSpec := func(service *corev1.Service) *corev1.ServiceSpec { return &service.Spec }
	err = errors.Join(restore(ctx, m, now.ClientService, then.ClientService, serviceSpec), restore(ctx, m, now.PeerService, then.PeerService, serviceSpec),
		restore(ctx, m, now.Budget, then.Budget, func(budget *policyv1.PodDisruptionBudget) *policyv1.PodDisruptionBudgetSpec { return &budget.Spec }))
	for _, claim := range now.Claims {
		if i := slices.IndexFunc(then.Claims, func(old corev1.PersistentVolumeClaim) bool { return old.UID == claim.UID }); i >= 0 {
			err = errors.Join(err, m.client.EditMeta(ctx, &claim, func() {
				maps.DeleteFunc(claim.Annotations, func(key, _ string) bool { return strings.HasPrefix(key, v1beta1.GroupName+"/") })
				claim.OwnerReferences = then.Claims[i].OwnerReferences
			}))
		}
	}
	return err
}

func restore[T, S any, P interface {
	*T
	client.Object
}](ctx context.Context, m *migration, now, then P, spec func(P) *S) error {
	if now == nil || then == nil || !etcd.For(m.cluster).Owner().Owns(now) {
		return nil
	}
	now.SetLabels(then.GetLabels())
	now.SetAnnotations(then.GetAnnotations())
	now.SetOwnerReferences(then.GetOwnerReferences())
	*spec(now) = *spec(then)
	return m.client.Update(ctx, now)
}
