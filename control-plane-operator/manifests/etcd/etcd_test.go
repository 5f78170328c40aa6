package etcd

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/test/golden"
)

func defaulted() Manifests {
	return For(&v1beta1.HCPEtcdCluster{Namespace: "clusters-a", Name: "etcd", UID: "uid", Spec: v1beta1.EtcdSpec{Managed: &v1beta1.ManagedEtcdSpec{
		Version: "3.6.17", Quota: new(resource.MustParse("2Gi")), Metrics: v1beta1.BasicEtcdMetrics, Ports: v1beta1.EtcdPorts{Client: 2379, Peer: 2380, Metrics: 2381},
		Storage: v1beta1.ManagedEtcdStorageSpec{PersistentVolume: v1beta1.PersistentVolumeEtcdStorageSpec{Size: new(resource.MustParse("8Gi"))}},
	}}})
}

func TestManifestsMatchTheirGoldenFiles(t *testing.T) {
	m := defaulted()
	members := Members{Replicas: 3, Release: m.Release(), LauncherImage: "holdfast:v1", Certificates: "hash"}
	golden.Objects(t, "default.yaml", m.StatefulSet(members), m.ForClients(), m.ForPeers(), m.Budget(), m.NetworkPolicy())

	s := m.Spec
	s.Version, s.Metrics, s.PriorityClassName, s.Storage.PersistentVolume.StorageClassName = "3.5.36", v1beta1.ExtensiveEtcdMetrics, "high", new("fast")
	s.Resources = &corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("4Gi")}}
	s.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{}}
	s.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{MaxSkew: 1, TopologyKey: "rack", WhenUnsatisfiable: corev1.DoNotSchedule}}
	s.Placement = v1beta1.Placement{ImageRepository: "mirror", PullSecret: v1beta1.SecretReference{Name: "pull"}, NodeSelector: map[string]string{"disk": "ssd"}}
	members.Release = m.Release()
	golden.Objects(t, "tuned.yaml", m.StatefulSet(members))
}

func TestAnUpgradeOfHoldfastRestartsNoMember(t *testing.T) {
	revision := func(members Members) string {
		return defaulted().StatefulSet(members).Spec.Template.Annotations[RevisionAnnotation]
	}
	before := revision(Members{Replicas: 1, LauncherImage: "holdfast:v1"})
	if revision(Members{Replicas: 3, LauncherImage: "holdfast:v2"}) != before || revision(Members{Certificates: "new"}) == before {
		t.Error("the revision should change with the certificates, and not with the launcher or the replicas")
	}
}

func TestAnImagesTagOverridesTheVersion(t *testing.T) {
	for image, want := range map[string]string{
		"registry.k8s.io/etcd:3.5.24-0": "3.5.24", "etcd:v3.7.4@sha256:0a": "3.7.4", "etcd:latest": "3.6.17", "etcd@sha256:0a": "3.6.17", "host:3.5.1/etcd": "3.6.17",
	} {
		m := defaulted()
		if m.Spec.Image = v1beta1.ImageName(image); m.Release() != (etcdplan.Release{Version: want, Image: image}) {
			t.Errorf("%s gives %+v, want version %s", image, m.Release(), want)
		}
	}
}
