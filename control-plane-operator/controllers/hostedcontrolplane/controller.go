package hostedcontrolplane

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// resync notices certificates that are due, and changes to Secrets that Holdfast did not copy here.
const resync = time.Minute

type reconciler struct {
	client   apply.Client
	reporter status.Reporter
	// rewriting is how far the hosted cluster's Secrets have been written again. There is one worker.
	rewriting rewriteProgress
}

// Setup adds the controller to mgr.
func Setup(mgr ctrl.Manager) error {
	r := &reconciler{
		client:   apply.Client{Client: mgr.GetClient(), Live: mgr.GetAPIReader()},
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.ControlPlaneOperator)},
	}
	controller := ctrl.NewControllerManagedBy(mgr).For(&v1beta1.HostedControlPlane{}).WithOptions(operator.ControllerOptions(1))
	for _, kind := range []client.Object{&v1beta1.HCPEtcdCluster{}, &appsv1.Deployment{}, &corev1.Pod{}, &corev1.Service{}, &corev1.Secret{}, &policyv1.PodDisruptionBudget{}} {
		controller.Watches(kind, handler.EnqueueRequestsFromMapFunc(r.controlPlanesBeside))
	}
	return controller.Complete(r)
}

// controlPlanesBeside ignores owners: a control plane may be waiting for someone else's object to free the name.
func (r *reconciler) controlPlanesBeside(ctx context.Context, obj client.Object) []ctrl.Request {
	var list v1beta1.HostedControlPlaneList
	if err := r.client.List(ctx, &list, client.InNamespace(obj.GetNamespace())); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing HostedControlPlanes")
	}
	var requests []ctrl.Request
	for i := range list.Items {
		requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&list.Items[i])})
	}
	return requests
}

// pass is one reconcile. A field is empty if the pass did not get that far.
type pass struct {
	*reconciler
	hcp  *v1beta1.HostedControlPlane
	make kube.Manifests
	// owner goes by name, so that a HostedControlPlane made anew adopts what is still there. That keeps the etcd's UID,
	// which is its identity in backup repositories.
	owner apply.Owner
	// held says that the pause has held back a change.
	paused, held bool

	etcd     *v1beta1.HCPEtcdCluster
	service  *corev1.Service
	endpoint v1beta1.APIEndpoint
	pki      map[string][]byte
	// kubeconfig names the administrator's Secret, once it is written.
	kubeconfig                   string
	apiServer, controllerManager component
	// ran is the highest version of the API server that has run.
	ran string
	// encrypting says what remains until every Secret is under the active key.
	encrypting string
	// morePages says that this pass has written some again, and the next can go on at once.
	morePages bool
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	hcp := &v1beta1.HostedControlPlane{}
	if err := r.client.Get(ctx, request.NamespacedName, hcp); err != nil || hcp.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	paused, left := pause.Active(hcp.Spec.PausedUntil)
	p := &pass{reconciler: r, hcp: hcp, make: kube.For(hcp), owner: kube.Owner(hcp), paused: paused}
	err := p.converge(ctx)
	if operator.Raced(err) {
		return operator.Result(0, err)
	}
	next := operator.Sooner(left, resync)
	if p.morePages {
		next = time.Millisecond
	}
	return operator.Result(next, errors.Join(err, p.report(ctx, err)))
}

func (p *pass) converge(ctx context.Context) error {
	if err := errors.Join(p.readComponent(ctx, &p.apiServer, kube.APIServer), p.readComponent(ctx, &p.controllerManager, kube.ControllerManager)); err != nil {
		return err
	}
	// The keys come first, so that the etcd's first snapshot has a recovery bundle. The etcd does not depend on them.
	encryption, keyErr := p.applyKeys(ctx)
	if err := p.applyEtcd(ctx); err != nil || p.etcd == nil || p.pki == nil {
		return errors.Join(err, keyErr)
	}
	// An API server that runs goes on with the keys that it has, whatever is wrong with new ones.
	if err := p.applyKubeconfig(ctx); err != nil || encryption == nil {
		return errors.Join(err, keyErr)
	}
	versionErr := p.chooseVersion()
	return errors.Join(keyErr, versionErr, p.applyAPIServer(ctx, encryption), p.applyControllerManager(ctx))
}

// applyKeys returns the API server's encryption file. The Service is applied here, since certificates name its addresses.
func (p *pass) applyKeys(ctx context.Context) ([]byte, error) {
	if err := p.applyService(ctx); err != nil || p.service == nil {
		return nil, err
	}
	if err := p.applyPKI(ctx); err != nil {
		return nil, err
	}
	return p.applyEncryption(ctx)
}

// holds reports whether the pause keeps obj from being made.
func (p *pass) holds(ctx context.Context, name string, obj client.Object) (bool, error) {
	if !p.paused {
		return false, nil
	}
	err := p.client.Find(ctx, client.ObjectKey{Namespace: p.hcp.Namespace, Name: name}, obj)
	p.held = p.held || err != nil
	return err != nil, client.IgnoreNotFound(err)
}
