package migration

import (
	"context"
	"errors"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hcp-holdfast/holdfast/internal/druid"
)

// cleanUp waits for the last of etcd-druid's pods to have gone, since their sidecars use all of this.
func (m *migration) cleanUp(ctx context.Context) error {
	var errs []error
	for _, kind := range []schema.GroupVersionKind{
		batchv1.SchemeGroupVersion.WithKind("Job"), rbacv1.SchemeGroupVersion.WithKind("RoleBinding"), rbacv1.SchemeGroupVersion.WithKind("Role"),
		corev1.SchemeGroupVersion.WithKind("ServiceAccount"), corev1.SchemeGroupVersion.WithKind("ConfigMap"), coordinationv1.SchemeGroupVersion.WithKind("Lease"),
	} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind)
		errs = append(errs, m.client.List(ctx, &list, client.InNamespace(m.key.Namespace)))
		for _, item := range list.Items {
			if owner := metav1.GetControllerOf(&item); owner != nil && owner.UID == m.record.EtcdUID {
				errs = append(errs, client.IgnoreNotFound(m.client.Delete(ctx, &item, client.Preconditions{UID: &item.UID}, client.PropagationPolicy(metav1.DeletePropagationBackground))))
			}
		}
	}
	return errors.Join(append(errs, m.freeSecrets(ctx))...)
}

// freeSecrets takes off a finalizer that would outlast etcd-druid, unless an Etcd that it still runs has the same Secret.
func (m *migration) freeSecrets(ctx context.Context) error {
	var errs error
	for _, name := range m.record.Secrets {
		shared := slices.ContainsFunc(m.neighbours, func(other unstructured.Unstructured) bool {
			return controllerutil.ContainsFinalizer(&other, druid.Finalizer) && other.GetUID() != m.record.EtcdUID && slices.Contains(druid.Secrets(&other), name)
		})
		if secret := find[corev1.Secret](ctx, m, name, &errs); secret != nil && !shared {
			errs = errors.Join(errs, m.client.EditFinalizers(ctx, secret, controllerutil.RemoveFinalizer, druid.Finalizer))
		}
	}
	return errs
}
