package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/test/process"
)

// kubelet stands in for the Deployment controller, the scheduler and the kubelet: each replica is a local process.
type kubelet struct {
	cp      *ControlPlane
	running sync.WaitGroup

	mu        sync.Mutex
	pods      []*pod
	suspended map[client.ObjectKey]bool
}

// RunWorkloads starts the stand-ins for the kubelet and the controller manager, unless they are running already.
// From then on Deployments run as local processes, and deleted namespaces go away. ctx bounds only the start.
func (cp *ControlPlane) RunWorkloads(ctx context.Context) error {
	if cp.kubelet != nil {
		return nil
	}
	watched, err := cache.New(cp.Config, cache.Options{Scheme: cp.Client.Scheme(), ByObject: map[client.Object]cache.ByObject{
		&appsv1.Deployment{}: {Namespaces: map[string]cache.Config{cp.RunOnlyIn: {}}},
	}})
	if err != nil {
		return err
	}
	janitor, err := newJanitor(cp, watched)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	k := &kubelet{cp: cp, suspended: map[client.ObjectKey]bool{}}
	k.running.Go(func() { _ = watched.Start(ctx) }) // It fails only if started twice.
	k.running.Go(func() {
		wait.UntilWithContext(ctx, func(ctx context.Context) { k.sync(ctx, watched) }, 50*time.Millisecond)
	})
	k.running.Go(func() { wait.UntilWithContext(ctx, janitor.sweep, 300*time.Millisecond) })
	cp.kubelet = k
	cp.stops = append(cp.stops, func() { cancel(); k.running.Wait() })
	return nil
}

// sync makes one pass over the Deployments. What fails is tried again in the next.
func (k *kubelet) sync(ctx context.Context, watched client.Reader) {
	var list appsv1.DeploymentList
	if watched.List(ctx, &list) != nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	exists := map[types.UID]bool{}
	for i := range list.Items {
		deployment := &list.Items[i]
		if !strings.HasSuffix(deployment.Spec.Template.Spec.Containers[0].Name, "-operator") {
			continue // A hosted API server needs a real node.
		}
		exists[deployment.UID] = true
		if observed := k.roll(ctx, deployment); !equality.Semantic.DeepEqual(observed, deployment.Status) {
			deployment.Status = observed
			_ = k.cp.Client.Status().Update(ctx, deployment)
		}
	}
	k.evict(func(p *pod) bool { return !exists[p.deployment.UID] })
}

// roll starts the replicas that are missing, ends old ones once the new are ready, and returns the status.
func (k *kubelet) roll(ctx context.Context, deployment *appsv1.Deployment) appsv1.DeploymentStatus {
	key, want := client.ObjectKeyFromObject(deployment), int(*deployment.Spec.Replicas)
	if k.suspended[key] {
		want = 0
	}
	var current []*pod
	for _, p := range k.pods {
		if len(current) < want && p.deployment.UID == deployment.UID && equality.Semantic.DeepEqual(p.deployment.Spec.Template, deployment.Spec.Template) {
			current = append(current, p)
		}
	}
	for len(current) < want {
		p := &pod{cp: k.cp, deployment: deployment.DeepCopy(), name: key.Name + "-" + strings.ToLower(rand.Text()[:8]), deleted: make(chan struct{})}
		k.running.Go(func() { p.run(ctx) })
		k.pods, current = append(k.pods, p), append(current, p)
	}
	if !slices.ContainsFunc(current, func(p *pod) bool { return !p.ready.Load() }) {
		k.evict(func(p *pod) bool { return p.deployment.UID == deployment.UID && !slices.Contains(current, p) })
	}

	status := appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, UpdatedReplicas: int32(len(current))}
	for _, p := range k.pods {
		if p.deployment.UID == deployment.UID {
			status.Replicas++
			if p.ready.Load() {
				status.ReadyReplicas++
			}
		}
	}
	status.AvailableReplicas = status.ReadyReplicas
	status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionFalse}}
	if status.AvailableReplicas >= *deployment.Spec.Replicas {
		status.Conditions[0].Status = corev1.ConditionTrue
	}
	return status
}

func (k *kubelet) evict(doomed func(*pod) bool) {
	k.pods = slices.DeleteFunc(k.pods, func(p *pod) bool {
		if !doomed(p) {
			return false
		}
		close(p.deleted)
		return true
	})
}

// Process waits until the Deployment has a ready replica, and returns the oldest one's process. Once killed it is
// started again, as a container is.
func (cp *ControlPlane) Process(ctx context.Context, namespace, deployment string) (found *process.Process, _ error) {
	key := client.ObjectKey{Namespace: namespace, Name: deployment}
	err := Await(ctx, func(context.Context) error {
		cp.kubelet.mu.Lock()
		defer cp.kubelet.mu.Unlock()
		for _, p := range cp.kubelet.pods {
			if client.ObjectKeyFromObject(p.deployment) == key && p.ready.Load() {
				if found = p.process.Load(); !exited(found) {
					return nil
				}
			}
		}
		return errors.New("it has no ready replica")
	})
	if err != nil {
		return nil, fmt.Errorf("the Deployment %s: %w\n%s", key, err, cp.Log(namespace, deployment))
	}
	return found, nil
}

// Replica is an operator that is ready.
type Replica struct {
	PID            int
	MetricsAddress string
}

// Replicas lists those of a Deployment.
func (cp *ControlPlane) Replicas(namespace, deployment string) (ready []Replica) {
	cp.kubelet.mu.Lock()
	defer cp.kubelet.mu.Unlock()
	for _, p := range cp.kubelet.pods {
		if p.deployment.Namespace == namespace && p.deployment.Name == deployment && p.ready.Load() {
			ready = append(ready, Replica{p.process.Load().PID(), p.metricsAddress})
		}
	}
	return ready
}

// Suspend ends a Deployment's replicas and starts none until resume is called, as if no node had room for them.
func (cp *ControlPlane) Suspend(namespace, deployment string) (resume func()) {
	set := func(suspended bool) {
		cp.kubelet.mu.Lock()
		defer cp.kubelet.mu.Unlock()
		cp.kubelet.suspended[client.ObjectKey{Namespace: namespace, Name: deployment}] = suspended
	}
	set(true)
	return func() { set(false) }
}

func (cp *ControlPlane) logPath(namespace, deployment string) string {
	return filepath.Join(cp.dir, namespace+"_"+deployment+".log")
}
