package controlplane

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

// janitor stands in for the namespace controller and, as far as Holdfast relies on it, the garbage collector. What
// fails in one sweep is tried again in the next.
type janitor struct {
	client    client.Client
	watched   client.Reader
	discovery discovery.DiscoveryInterface
	objects   metadata.Interface
}

func newJanitor(cp *ControlPlane, watched client.Reader) (j *janitor, err error) {
	config := rest.CopyConfig(cp.Config)
	config.WarningHandler = rest.NoWarnings{} // Emptying a namespace touches deprecated kinds.
	j = &janitor{client: cp.Client, watched: watched}
	if j.discovery, err = discovery.NewDiscoveryClientForConfig(config); err != nil {
		return nil, err
	}
	j.objects, err = metadata.NewForConfig(config)
	return j, err
}

func (j *janitor) sweep(ctx context.Context) {
	j.collectEtcdClusters(ctx)
	var namespaces corev1.NamespaceList
	if j.watched.List(ctx, &namespaces) != nil {
		return
	}
	for _, ns := range namespaces.Items {
		// The live read keeps a stale view from emptying a new namespace of the same name.
		if ns.DeletionTimestamp != nil && j.client.Get(ctx, client.ObjectKeyFromObject(&ns), &ns) == nil && ns.DeletionTimestamp != nil && j.empty(ctx, ns.Name) {
			ns.Spec.Finalizers = nil
			_ = j.client.SubResource("finalize").Update(ctx, &ns)
		}
	}
}

// empty deletes everything in the namespace, and reports whether nothing is left.
func (j *janitor) empty(ctx context.Context, namespace string) bool {
	served, err := j.discovery.ServerPreferredNamespacedResources()
	if err != nil {
		return false
	}
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "deletecollection"}}, served))
	empty := err == nil
	for resource := range resources {
		objects := j.objects.Resource(resource).Namespace(namespace)
		if list, err := objects.List(ctx, metav1.ListOptions{Limit: 1}); err != nil || len(list.Items) > 0 {
			empty = false
			_ = objects.DeleteCollection(ctx, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}, metav1.ListOptions{})
		}
	}
	return empty
}

// collectEtcdClusters deletes each HCPEtcdCluster whose HostedControlPlane is gone. The kinds may come and go, so
// they are listed and not watched.
func (j *janitor) collectEtcdClusters(ctx context.Context) {
	clusters := j.objects.Resource(v1beta1.SchemeGroupVersion.WithResource("hcpetcdclusters"))
	list, err := clusters.List(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return
	}
	for _, cluster := range list.Items {
		ref := metav1.GetControllerOf(&cluster)
		if ref == nil || ref.Kind != "HostedControlPlane" {
			continue
		}
		key, owner := client.ObjectKey{Namespace: cluster.Namespace, Name: ref.Name}, &v1beta1.HostedControlPlane{}
		gone := func(from client.Reader) bool {
			err := from.Get(ctx, key, owner)
			return apierrors.IsNotFound(err) || err == nil && owner.UID != ref.UID
		}
		if gone(j.watched) && gone(j.client) {
			_ = clusters.Namespace(key.Namespace).Delete(ctx, cluster.Name, *metav1.NewRVDeletionPrecondition(cluster.ResourceVersion))
		}
	}
}
