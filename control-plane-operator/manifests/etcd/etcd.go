// Package etcd builds the Kubernetes objects of a managed etcd.
package etcd

import (
	"cmp"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

const officialRepository = "gcr.io/etcd-development"

var versionTag = regexp.MustCompile(`:v?(3\.[0-9]+\.[0-9]+)[^/@]*(@|$)`)

// Manifests builds the objects of one HCPEtcdCluster.
type Manifests struct {
	naming.Etcd
	Spec  *v1beta1.ManagedEtcdSpec
	owner metav1.OwnerReference
}

// For takes a managed cluster.
func For(cluster *v1beta1.HCPEtcdCluster) Manifests {
	return Manifests{Etcd: naming.EtcdOf(cluster), Spec: cluster.Spec.Managed, owner: *metav1.NewControllerRef(cluster, v1beta1.SchemeGroupVersion.WithKind("HCPEtcdCluster"))}
}

// Meta is that of an object that goes when the cluster does.
func (m Manifests) Meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.Namespace, Name: name, Labels: m.Labels(), OwnerReferences: []metav1.OwnerReference{m.owner}}
}

// Owner goes by name, so that a cluster that is restored or made anew takes over the parts that are still there.
func (m Manifests) Owner() apply.Owner { return apply.Owner("HCPEtcdCluster " + m.owner.Name) }

// Release is the one that the spec asks for.
func (m Manifests) Release() etcdplan.Release {
	release := m.ReleaseOf(m.Spec.Version)
	release.Image = cmp.Or(string(m.Spec.Image), release.Image)
	if tag := versionTag.FindStringSubmatch(release.Image); tag != nil {
		release.Version = tag[1]
	}
	return release
}

// ReleaseOf is the stock image of a version.
func (m Manifests) ReleaseOf(version string) etcdplan.Release {
	return etcdplan.Release{Version: version, Image: podspec.Image(m.Spec.ImageRepository, officialRepository, "etcd", version)}
}

// PeerURL is where the other members reach one.
func (m Manifests) PeerURL(ordinal int) string {
	return m.URL(m.Pod(ordinal), int32(m.Spec.Ports.Peer))
}

// InitialCluster lists members as etcd's flag of that name does.
func (m Manifests) InitialCluster(ordinals ...int) string {
	peers := make([]string, len(ordinals))
	for i, ordinal := range ordinals {
		peers[i] = m.Pod(ordinal) + "=" + m.PeerURL(ordinal)
	}
	return strings.Join(peers, ",")
}

func servicePort(name string, port v1beta1.UnprivilegedPort) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: int32(port), TargetPort: intstr.FromString(name)}
}

// ForClients is the Service of the members that are ready.
func (m Manifests) ForClients() *corev1.Service {
	return &corev1.Service{ObjectMeta: m.Meta(m.ClientService()), Spec: corev1.ServiceSpec{
		Selector: m.Selector(), Ports: []corev1.ServicePort{servicePort("client", m.Spec.Ports.Client)},
	}}
}

// ForPeers is the Service that gives each pod a name, which it needs before it can be ready.
func (m Manifests) ForPeers() *corev1.Service {
	ports := m.Spec.Ports
	return &corev1.Service{ObjectMeta: m.Meta(m.PeerService()), Spec: corev1.ServiceSpec{
		Selector: m.Selector(), ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true,
		Ports: []corev1.ServicePort{servicePort("client", ports.Client), servicePort("peer", ports.Peer), servicePort("metrics", ports.Metrics)},
	}}
}

// Budget lets one member be away at a time.
func (m Manifests) Budget() *policyv1.PodDisruptionBudget {
	return podspec.Budget(m.Meta(m.Name), m.Selector())
}

// NetworkPolicy admits members to the peer port, the namespace to the client port, and anyone to the metrics.
func (m Manifests) NetworkPolicy() *networkingv1.NetworkPolicy {
	members := metav1.LabelSelector{MatchLabels: m.Selector()}
	admit := func(port v1beta1.UnprivilegedPort, from ...networkingv1.NetworkPolicyPeer) networkingv1.NetworkPolicyIngressRule {
		return networkingv1.NetworkPolicyIngressRule{From: from, Ports: []networkingv1.NetworkPolicyPort{{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(int32(port)))}}}
	}
	return &networkingv1.NetworkPolicy{ObjectMeta: m.Meta(m.Name), Spec: networkingv1.NetworkPolicySpec{
		PodSelector: members, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		Ingress: []networkingv1.NetworkPolicyIngressRule{
			admit(m.Spec.Ports.Peer, networkingv1.NetworkPolicyPeer{PodSelector: &members}),
			admit(m.Spec.Ports.Client, networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{}}),
			admit(m.Spec.Ports.Metrics),
		},
	}}
}
