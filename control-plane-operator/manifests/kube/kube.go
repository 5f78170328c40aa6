// Package kube builds the Kubernetes objects of a hosted API server and its controller manager.
package kube

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

// Names of the objects in a control plane's namespace.
const (
	APIServer         = "kube-apiserver"
	ControllerManager = "kube-controller-manager"
	// PKISecret holds the certificates and the key of ServiceAccount tokens. Each pod mounts only its own.
	PKISecret = "control-plane-pki"
	// EtcdSecret holds the certificates for an external etcd, as it last accepted them.
	EtcdSecret = "kube-apiserver-etcd"
	// EncryptionSecret holds every key that has encrypted Secrets.
	EncryptionSecret = "kube-apiserver-encryption"
)

const (
	// Port is the API server's, in its pod and its Service.
	Port = 6443
	// FilesAnnotation is the hash of a pod's keys in PKISecret, so that it is replaced when they change.
	FilesAnnotation = "hypershift.openshift.io/certificates"

	officialRepository = "registry.k8s.io"
	pkiDir             = "/etc/kubernetes/pki/"
)

// Manifests builds the objects of one HostedControlPlane.
type Manifests struct {
	Namespace string
	Spec      *v1beta1.HostedClusterSpec
	owner     metav1.OwnerReference
}

// For returns a control plane's.
func For(hcp *v1beta1.HostedControlPlane) Manifests {
	return Manifests{Namespace: hcp.Namespace, Spec: &hcp.Spec, owner: *metav1.NewControllerRef(hcp, v1beta1.SchemeGroupVersion.WithKind("HostedControlPlane"))}
}

// Meta is that of an object that goes when the control plane does.
func (m Manifests) Meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.Namespace, Name: name, OwnerReferences: []metav1.OwnerReference{m.owner}}
}

// Selector matches a component's pods.
func Selector(component string) labels.Set {
	return labels.Merge(apply.Managed, labels.Set{"app.kubernetes.io/name": component})
}

// Publishing is how the API server is reached from outside, or zero.
func (m Manifests) Publishing() (strategy v1beta1.ServicePublishingStrategy) {
	for _, mapping := range m.Spec.Services {
		strategy = mapping.ServicePublishingStrategy
	}
	return strategy
}

// Service leads to the API server.
func (m Manifests) Service() *corev1.Service {
	strategy := m.Publishing()
	return &corev1.Service{ObjectMeta: m.Meta(APIServer), Spec: corev1.ServiceSpec{
		Type: cmp.Or(corev1.ServiceType(strategy.Type), corev1.ServiceTypeClusterIP), Selector: Selector(APIServer),
		Ports: []corev1.ServicePort{{Name: "https", Protocol: corev1.ProtocolTCP, Port: Port, TargetPort: intstr.FromString("https"), NodePort: int32(strategy.NodePort.Port)}},
	}}
}

// Budget lets one API server be away at a time.
func (m Manifests) Budget() *policyv1.PodDisruptionBudget {
	return podspec.Budget(m.Meta(APIServer), Selector(APIServer))
}

// deployment keeps an old pod until a new one is ready, so a bad setting takes nothing down.
func (m Manifests) deployment(name, cpu, memory string, port int32, pki map[string][]byte, keys ...string) *appsv1.Deployment {
	replicas := int32(1)
	if m.Spec.ControllerAvailabilityPolicy == v1beta1.HighlyAvailable {
		replicas = 2
	}
	c := podspec.Container(name, podspec.Image(m.Spec.ImageRepository, officialRepository, name, m.Spec.KubernetesVersion), cpu, memory)
	c.Command, c.Ports = []string{"/usr/local/bin/" + name}, []corev1.ContainerPort{{Name: "https", ContainerPort: port}}
	pod := podspec.Pod(m.Spec.Placement, Selector(name))
	pod.Containers = []corev1.Container{c}
	pod.TerminationGracePeriodSeconds = new(int64(15)) // An API server whose etcd is gone uses all of it.
	podspec.Mount(&pod, "pki", pkiDir, podspec.SecretKeys(PKISecret, keys...))
	return &appsv1.Deployment{ObjectMeta: m.Meta(name), Spec: appsv1.DeploymentSpec{
		Replicas: &replicas, RevisionHistoryLimit: new(int32(2)), Selector: &metav1.LabelSelector{MatchLabels: Selector(name)},
		Strategy: appsv1.DeploymentStrategy{
			Type:          appsv1.RollingUpdateDeploymentStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1))},
		},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: Selector(name), Annotations: map[string]string{FilesAnnotation: apply.HashKeys(pki, keys...)}}, Spec: pod,
		},
	}}
}

func (m Manifests) serviceNetwork() (ranges string) {
	for _, entry := range m.Spec.Networking.ServiceNetwork {
		ranges += "," + entry.CIDR
	}
	return ranges[1:]
}

// RewrittenKey, in EncryptionSecret, names the key that all of the hosted cluster's Secrets are known to be under.
const RewrittenKey = "rewritten"

// Owner is that of a control plane's objects.
func Owner(hcp *v1beta1.HostedControlPlane) apply.Owner {
	return apply.Owner("HostedControlPlane " + hcp.Name)
}
