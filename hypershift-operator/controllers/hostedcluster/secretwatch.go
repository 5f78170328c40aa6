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
			return &metav1.PartialObjectMetadataList{ResourceVersion: page.ResourceVersion}, nil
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

const secretsIndex, anySecret = "secrets", "*"

// secretsOf indexes a cluster by the Secrets that it names. A paused one may be using some that it no longer does.
func secretsOf(obj client.Object) []string {
	hc, ok := obj.(*v1beta1.HostedCluster)
	if !ok || hc.Spec.PausedUntil != "" {
		return []string{anySecret}
	}
	names := []string{naming.Kubeconfig(hc.Name)}
	for _, ref := range references(&hc.Spec) {
		names = append(names, ref.name)
	}
	return names
}

// clustersUsing finds the clusters for which the Secret may be a source or a copy. The zero key stands for any Secret.
func (r *reconciler) clustersUsing(ctx context.Context, secret client.ObjectKey) ([]ctrl.Request, error) {
	requests, searches := r.clusterOfNamespace(ctx, secret.Namespace), []client.ListOption{client.MatchingFields{secretsIndex: secret.Name}, client.MatchingFields{secretsIndex: anySecret}}
	if secret.Name == "" {
		searches = []client.ListOption{client.InNamespace("")}
	}
	for _, search := range searches {
		var clusters v1beta1.HostedClusterList
		if err := r.client.List(ctx, &clusters, client.InNamespace(secret.Namespace), search, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		for i := range clusters.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&clusters.Items[i])})
		}
	}
	groups, err := r.groupsIn(ctx, secret.Namespace)
	for _, group := range groups {
		if group.Spec.BackupPolicy.Storage.CredentialsName() == secret.Name {
			requests = append(requests, r.membersOf(ctx, group.HostedClusterGroup)...)
		}
	}
	return requests, err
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
