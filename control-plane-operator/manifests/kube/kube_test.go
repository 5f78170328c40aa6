package kube

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/golden"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func TestManifestsMatchTheirGoldenFile(t *testing.T) {
	m := For(&v1beta1.HostedControlPlane{Namespace: "clusters-a", Name: "a", UID: "uid", Spec: v1beta1.HostedClusterSpec{
		ControllerAvailabilityPolicy: v1beta1.HighlyAvailable, KubernetesVersion: "v1.34.3", IssuerURL: "https://oidc.example.com/",
		Networking: v1beta1.ClusterNetworking{ServiceNetwork: []v1beta1.ServiceNetworkEntry{{CIDR: "172.31.0.0/16"}, {CIDR: "fd02::/112"}}},
		Services: []v1beta1.ServicePublishingStrategyMapping{{ServicePublishingStrategy: v1beta1.ServicePublishingStrategy{
			Type: v1beta1.NodePort, NodePort: v1beta1.NodePortPublishingStrategy{Port: 30443},
		}}},
		Placement: v1beta1.Placement{
			ImageRepository: "mirror", PullSecret: v1beta1.SecretReference{Name: "pull"},
			NodeSelector: map[string]string{"role": "control-plane"}, Tolerations: []corev1.Toleration{{Key: "dedicated"}},
		},
	}})
	in := Inputs{
		Etcd:       &v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named("clusters-a", "etcd"), Spec: objects.EtcdSpec([]string{"https://a:2379", "https://b:2379/"})},
		EtcdClient: &corev1.Secret{ObjectMeta: objects.Named("clusters-a", "etcd-client")},
	}
	golden.Objects(t, "manifests.yaml", m.APIServerDeployment(in), m.ControllerManagerDeployment(nil), m.Service(), m.Budget())
}
