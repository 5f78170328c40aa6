package migration

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
)

const busyInterval, idleInterval = time.Second, 5 * time.Second

type reconciler struct {
	// client reads live. Most of what a migration touches is in no cache, and it must never act on an old view.
	client apply.Client
	events events.EventRecorder
	pod    cloudauth.Pod
	// announced is the last Event about each Etcd. There is one worker.
	announced map[types.UID]string
}

// Setup adds the controller to a manager. It polls, since a watch on a kind that may be uninstalled would keep the whole
// operator from starting.
func Setup(mgr ctrl.Manager, namespace string, pod cloudauth.Pod) error {
	live, err := client.New(mgr.GetConfig(), client.Options{HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return err
	}
	r := &reconciler{client: apply.Client{Client: live, Live: live}, events: mgr.GetEventRecorder(naming.ControlPlaneOperator), pod: pod, announced: map[types.UID]string{}}
	start := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
		queue.Add(ctrl.Request{Namespace: namespace, Name: "etcds"})
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).Named("migration").WatchesRawSource(start).WithOptions(operator.ControllerOptions(1)).Complete(r)
}

// Reconcile takes one step for each Etcd in the namespace, and for each migrating cluster whose Etcd has gone.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var etcds unstructured.UnstructuredList
	var clusters v1beta1.HCPEtcdClusterList
	etcds.SetGroupVersionKind(druid.Kind)
	if err := r.client.List(ctx, &etcds, client.InNamespace(request.Namespace)); err != nil && !druid.Absent(err) {
		return ctrl.Result{}, err
	}
	if err := r.client.List(ctx, &clusters, client.InNamespace(request.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	migrations := map[string]*migration{}
	for _, cluster := range clusters.Items {
		if cluster.Annotations[naming.MigratingAnnotation] != "" {
			migrations[cluster.Name] = &migration{}
		}
	}
	for _, etcd := range etcds.Items {
		if druid.Concerns(&etcd) || migrations[etcd.GetName()] != nil {
			migrations[etcd.GetName()] = &migration{etcd: &etcd}
		}
	}
	next := idleInterval
	for name, m := range migrations {
		m.reconciler, m.key, m.neighbours = r, client.ObjectKey{Namespace: request.Namespace, Name: name}, etcds.Items
		if err := m.reconcile(ctx); err != nil && !operator.Raced(err) {
			ctrl.LoggerFrom(ctx).Error(err, "Migrating", "etcd", name)
		}
		if m.record.Phase != "" && m.record.Phase != migrated {
			next = busyInterval
		}
	}
	return ctrl.Result{RequeueAfter: next}, nil
}

// migration is one pass over one Etcd, and the HCPEtcdCluster of the same name.
type migration struct {
	*reconciler
	key client.ObjectKey
	// etcd is nil if the one that the record is of has gone, and cluster if there is none that this migration has made.
	etcd       *unstructured.Unstructured
	cluster    *v1beta1.HCPEtcdCluster
	neighbours []unstructured.Unstructured
	record     record
}

func (m *migration) reconcile(ctx context.Context) error {
	if err := m.load(ctx); err != nil {
		return err
	}
	var message string
	var err error
	if m.record.Phase == "" {
		return m.consider(ctx)
	} else if m.etcd == nil && (m.cluster == nil || m.record.Phase == migrated) {
		return client.IgnoreNotFound(m.client.Delete(ctx, m.configMap()))
	} else if message, err = m.advance(ctx); operator.Raced(err) {
		return err
	}
	return errors.Join(err, m.report(ctx, string(m.record.Phase), message, err))
}
