package controlplaneoperator

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// +kubebuilder:rbac:namespace=EtcdDruidMigration,groups=druid.gardener.cloud,resources=etcds,verbs=list;watch

// druidEtcds follows the metadata of etcd-druid's objects. It is no part of the manager's cache, which would not start
// without their CRD. While that is absent, it costs a refused request about twice a minute.
type druidEtcds struct {
	live     metadata.Getter
	informer toolscache.SharedIndexInformer
	absent   atomic.Bool
}

func newDruidEtcds(mgr ctrl.Manager) (*druidEtcds, error) {
	objects, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	byNamespace := toolscache.Indexers{toolscache.NamespaceIndex: toolscache.MetaNamespaceIndexFunc}
	d := &druidEtcds{live: objects.Resource(druid.Resource), informer: metadatainformer.NewFilteredMetadataInformer(objects, druid.Resource, "", 0, byNamespace, nil).Informer()}
	return d, errors.Join(
		d.informer.SetTransform(cache.TransformStripManagedFields()),
		d.informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, reflector *toolscache.Reflector, err error) {
			if d.absent.Store(druid.Absent(err)); !druid.Absent(err) {
				toolscache.DefaultWatchErrorHandler(ctx, reflector, err)
			}
		}),
		mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { d.informer.RunWithContext(ctx); return nil })),
	)
}

// source leaves out the changes of status, which are many.
func (d *druidEtcds) source(toRequests handler.EventHandler) source.Source {
	return &source.Informer{Informer: d.informer, Handler: toRequests, Predicates: []predicate.Predicate{predicate.AnnotationChangedPredicate{}}}
}

// migrating reports whether a namespace has a migration to carry out, or to clear up after. d is nil if the gate is off.
func (d *druidEtcds) migrating(ctx context.Context, namespace string, clusters []v1beta1.HCPEtcdCluster) (bool, error) {
	switch {
	case d == nil:
		return false, nil
	case slices.ContainsFunc(clusters, func(c v1beta1.HCPEtcdCluster) bool { return c.Annotations[naming.MigratingAnnotation] != "" }):
		return true, nil
	case d.informer.HasSynced() || d.absent.Load():
		cached, err := d.informer.GetIndexer().ByIndex(toolscache.NamespaceIndex, namespace)
		return slices.ContainsFunc(cached, func(item any) bool { etcd, ok := item.(metav1.Object); return ok && druid.Concerns(etcd) }), err
	}
	list, err := d.live.Namespace(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return slices.ContainsFunc(list.Items, func(etcd metav1.PartialObjectMetadata) bool { return druid.Concerns(&etcd) }), nil
}
