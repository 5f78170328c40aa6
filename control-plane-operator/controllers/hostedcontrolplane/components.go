package hostedcontrolplane

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

const (
	restartedAnnotation = "kubectl.kubernetes.io/restartedAt"
	// restoreAnnotation is on a Deployment that a restore has stopped, and so has to start again.
	restoreAnnotation = "hypershift.openshift.io/stopped-for-restore"
)

// component is a Deployment, which is nil until it is made, and those of its pods that may be running.
type component struct {
	name       string
	deployment *appsv1.Deployment
	pods       []corev1.Pod
}

func (p *pass) readComponent(ctx context.Context, c *component, name string) error {
	var pods corev1.PodList
	deployment := &appsv1.Deployment{}
	err := errors.Join(
		client.IgnoreNotFound(p.client.Get(ctx, client.ObjectKey{Namespace: p.hcp.Namespace, Name: name}, deployment)),
		p.client.List(ctx, &pods, client.InNamespace(p.hcp.Namespace), client.MatchingLabels(kube.Selector(name))),
	)
	c.name, c.pods = name, slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return podspec.Ended(&pod) })
	if p.owner.Owns(deployment) {
		c.deployment = deployment
	}
	return err
}

func (c component) serving() bool {
	return c.deployment != nil && c.deployment.Status.AvailableReplicas > 0
}

func (c component) rolledOut() bool {
	if c.deployment == nil {
		return false
	}
	observed, replicas := c.deployment.Status, *c.deployment.Spec.Replicas
	return observed.ObservedGeneration >= c.deployment.Generation && observed.UpdatedReplicas == replicas && observed.AvailableReplicas == replicas && len(c.pods) == int(replicas)
}

// obstacle is what is known of why a pod is not ready, as the end of a sentence.
func (c component) obstacle() string {
	if c.deployment != nil {
		for _, condition := range c.deployment.Status.Conditions {
			if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
				return ": " + condition.Message
			}
		}
	}
	for _, pod := range c.pods {
		if obstacle := podspec.Obstacle(&pod); obstacle != "" && pod.DeletionTimestamp == nil {
			return ": " + obstacle
		}
	}
	return ""
}

// applyAPIServer never leads an API server to an etcd that has not been seen to be ready, and so to be its own.
func (p *pass) applyAPIServer(ctx context.Context, encryption []byte) error {
	existing := p.apiServer.deployment
	known := existing != nil && slices.Contains(existing.Spec.Template.Spec.Containers[0].Args, kube.EtcdServers(p.etcd))
	ready := status.Relay(p.etcd, p.etcd.Status.Conditions, v1beta1.Ready, v1beta1.Ready)
	stop := ready.Reason == v1beta1.EtcdClaimedReason || ready.Reason == v1beta1.RestoringReason || p.stopping()
	if ready.Status != metav1.ConditionTrue && (!known || !stop && (p.etcd.Spec.Managed == nil || *existing.Spec.Replicas == 0)) {
		return nil
	}
	credentials, err := p.applyEtcdCredentials(ctx)
	if err != nil {
		return err
	}
	wanted := p.make.APIServerDeployment(kube.Inputs{PKI: p.pki, Etcd: p.etcd, EtcdClient: credentials, Encryption: encryption})
	if p.ran != "" {
		wanted.Annotations = map[string]string{ranAnnotation: p.ran}
	}
	if stop {
		wanted.Spec.Replicas = new(int32(0))
	}
	if err := p.applyComponent(ctx, &p.apiServer, wanted); err != nil {
		return err
	}
	_, err = apply.WithSpec(ctx, p.client, p.owner, p.make.Budget(), func(b *policyv1.PodDisruptionBudget) *policyv1.PodDisruptionBudgetSpec { return &b.Spec })
	return err
}

// applyControllerManager starts it only beside an API server that serves. Otherwise it would exit, and be held back.
func (p *pass) applyControllerManager(ctx context.Context) error {
	wanted, existing := p.make.ControllerManagerDeployment(p.pki), p.controllerManager.deployment
	if apiServer := p.apiServer.deployment; apiServer != nil && *apiServer.Spec.Replicas == 0 {
		wanted.Spec.Replicas = new(int32(0))
	} else if !p.apiServer.serving() && (existing == nil || *existing.Spec.Replicas == 0) {
		return nil
	}
	return p.applyComponent(ctx, &p.controllerManager, wanted)
}

// applyComponent lets only new certificates and keys through a pause, and a restore that has begun.
func (p *pass) applyComponent(ctx context.Context, c *component, wanted *appsv1.Deployment) error {
	if held, err := p.holds(ctx, wanted.Name, &appsv1.Deployment{}); held {
		return err
	}
	spec := *wanted.Spec.DeepCopy()
	deployment, err := apply.Edit(ctx, p.client, p.owner, wanted, func(d *appsv1.Deployment) error {
		if restarted := d.Spec.Template.Annotations[restartedAnnotation]; restarted != "" {
			spec.Template.Annotations[restartedAnnotation] = restarted
		}
		if ready := meta.FindStatusCondition(p.etcd.Status.Conditions, v1beta1.Ready); ready != nil && ready.Reason == v1beta1.RestoringReason {
			d.Annotations[restoreAnnotation] = "true"
		}
		if d.Annotations[restoreAnnotation] != "" {
			if d.Spec.Replicas = spec.Replicas; *spec.Replicas > 0 {
				delete(d.Annotations, restoreAnnotation)
			}
		}
		if p.paused {
			d.Spec.Template.Annotations = labels.Merge(d.Spec.Template.Annotations, spec.Template.Annotations)
			p.held = p.held || !equality.Semantic.DeepDerivative(spec, d.Spec)
		} else {
			apply.Spec(d, &d.Spec, spec)
		}
		return nil
	})
	if err == nil {
		c.deployment = deployment
	}
	return err
}
