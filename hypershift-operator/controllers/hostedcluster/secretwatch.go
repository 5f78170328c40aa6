package hostedcluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// secretChanges follows every Secret in the cluster and holds none, so memory does not grow with their number. It
// never lists them either: whenever the watch starts afresh, every HostedCluster looks at its own again.
func (r *reconciler) secretChanges(objects metadata.Interface) source.Source {
	secrets := objects.Resource(corev1.SchemeGroupVersion.WithResource("secrets"))
	fromNow := changesOnly{&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			page, err := secrets.List(ctx, metav1.ListOptions{Limit: 1})
			if err != nil {
				return nil, err
			}
			return &metav1.PartialObjectMetadataList{ListMeta: metav1.ListMeta{ResourceVersion: page.ResourceVersion}}, nil
		},
		WatchFuncWithContext: secrets.Watch,
	}}
	return source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
		store := forgetfulStore(func(secret client.ObjectKey) error {
			requests, err := r.clustersUsing(ctx, secret)
			for _, request := range requests {
				queue.Add(request)
			}
			return err
		})
		go cache.NewNamedReflector("secrets", fromNow, &metav1.PartialObjectMetadata{}, store, 0).RunWithContext(ctx)
		return nil
	})
}

// clustersUsing finds the clusters for which the Secret may be a source or a copy. The zero key stands for any Secret.
func (r *reconciler) clustersUsing(ctx context.Context, secret client.ObjectKey) ([]ctrl.Request, error) {
	var clusters v1beta1.HostedClusterList
	if err := r.client.List(ctx, &clusters, client.InNamespace(secret.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, err
	}
	requests := r.clusterOfNamespace(ctx, secret.Namespace)
	for i := range clusters.Items {
		// A paused cluster may be using Secrets that its spec no longer names.
		if hc := &clusters.Items[i]; secret.Name == "" || hc.Spec.PausedUntil != "" || namesSecret(&hc.Spec, secret.Name) || secret.Name == naming.Kubeconfig(hc.Name) {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(hc)})
		}
	}
	return requests, nil
}

// changesOnly keeps the reflector from asking for a stream of every existing object in place of the list.
type changesOnly struct{ *cache.ListWatch }

func (changesOnly) IsWatchListSemanticsUnSupported() bool { return true }

// forgetfulStore is a cache.ReflectorStore that passes on the key of what changed, and the zero key for a new start.
type forgetfulStore func(client.ObjectKey) error

func (s forgetfulStore) Add(obj any) error {
	name, err := cache.ObjectToName(obj)
	if err != nil {
		return err
	}
	return s(name.AsNamespacedName())
}

func (s forgetfulStore) Update(obj any) error        { return s.Add(obj) }
func (s forgetfulStore) Delete(obj any) error        { return s.Add(obj) }
func (s forgetfulStore) Replace([]any, string) error { return s(client.ObjectKey{}) }
func (s forgetfulStore) Resync() error               { return nil }
