// Package hcpetcdbackup serves HCPEtcdBackups. The reconciler only starts and cancels jobs. Each job runs in a
// goroutine of its own, waits its turn to stream, and is the one writer of its request's status.
package hcpetcdbackup

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recorders"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups,verbs=get;list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdbackups/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters,verbs=get;list
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hcpetcdclusters/status,verbs=patch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedcontrolplanes,verbs=get;list
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get
// +kubebuilder:rbac:groups="",resources=pods,verbs=list
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// services is what every job shares.
type services struct {
	client client.Client
	// live bypasses the cache. A job never decides from a stale view.
	live   client.Reader
	events events.EventRecorder
	pod    cloudauth.Pod
	// turn lets one job stream at a time, first come first served, which bounds the operator's memory.
	turn      *semaphore.Weighted
	recorders *recorders.Running
}

type reconciler struct {
	services

	mu      sync.Mutex
	jobs    map[types.NamespacedName]running
	stopped bool
	active  sync.WaitGroup
}

type running struct {
	uid    types.UID
	cancel context.CancelFunc
}

// Setup adds the controller to a manager. Whoever holds turn keeps backups from starting.
func Setup(mgr ctrl.Manager, pod cloudauth.Pod, turn *semaphore.Weighted, logs *recorders.Running) error {
	r := &reconciler{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorder(naming.ControlPlaneOperator),
		pod: pod, turn: turn, recorders: logs,
		jobs: map[types.NamespacedName]running{},
	}
	if err := mgr.Add(manager.RunnableFunc(r.stopJobsAfter)); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&hyperv1.HCPEtcdBackup{}).Complete(r)
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	request := &hyperv1.HCPEtcdBackup{}
	err := r.client.Get(ctx, req.NamespacedName, request)
	if client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	wanted := err == nil && request.DeletionTimestamp == nil

	r.mu.Lock()
	defer r.mu.Unlock()
	// A job stays on record until its request is gone, so that a cache that lags behind its end cannot start it again.
	if job, ok := r.jobs[req.NamespacedName]; ok {
		if wanted && job.uid == request.UID {
			return ctrl.Result{}, nil
		}
		job.cancel()
		delete(r.jobs, req.NamespacedName)
	}
	if wanted && !request.Finished() && !r.stopped {
		ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		r.jobs[req.NamespacedName] = running{uid: request.UID, cancel: cancel}
		r.active.Go(func() { (&job{services: r.services, request: request}).serve(ctx) })
	}
	return ctrl.Result{}, nil
}

// stopJobsAfter holds up the operator's exit until its jobs have taken back their unfinished uploads. Their requests
// stay in progress, for the next operator.
func (r *reconciler) stopJobsAfter(ctx context.Context) error {
	<-ctx.Done()
	r.mu.Lock()
	r.stopped = true
	for _, job := range r.jobs {
		job.cancel()
	}
	r.mu.Unlock()
	r.active.Wait()
	return nil
}
