package etcd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

const (
	// RevisionAnnotation differs between a pod and its template when the pod needs a restart.
	RevisionAnnotation = "hypershift.openshift.io/revision"
	// CertificatesAnnotation is the hash of the MountedKeys that a pod was started with.
	CertificatesAnnotation = "hypershift.openshift.io/certificates"
	// GenerationAnnotation is the restore that a pod's launcher was told of.
	GenerationAnnotation = "hypershift.openshift.io/generation"

	// VolumeDir is where a member's volume is mounted.
	VolumeDir = "/var/lib/etcd"

	pkiDir      = "/etc/etcd/pki/"
	launcherDir = "/launcher"
)

// MountedKeys are those of the member Secret that a member may see.
var MountedKeys = []string{
	"client-ca.crt", "client-server.crt", "client-server.key",
	"peer-ca.crt", "peer-server.crt", "peer-server.key", "peer-client.crt", "peer-client.key",
}

// DataDir is etcd's directory in a member's pod.
func (m Manifests) DataDir() string {
	if m.Druid {
		return VolumeDir + "/new.etcd"
	}
	return VolumeDir + "/data"
}

// Members is what the StatefulSet needs beyond the spec.
type Members struct {
	Replicas      int32
	Release       etcdplan.Release
	LauncherImage string
	// Certificates is the value of CertificatesAnnotation.
	Certificates string
	Generation   volume.Generation
}

// StatefulSet never restarts a pod by itself, and never deletes a volume.
func (m Manifests) StatefulSet(members Members) *appsv1.StatefulSet {
	claim := m.Spec.Storage.PersistentVolume
	return &appsv1.StatefulSet{ObjectMeta: m.Meta(m.Name), Spec: appsv1.StatefulSetSpec{
		Replicas: &members.Replicas, ServiceName: m.PeerService(), Selector: &metav1.LabelSelector{MatchLabels: m.Selector()},
		PodManagementPolicy: appsv1.ParallelPodManagement,
		UpdateStrategy:      appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType},
		PersistentVolumeClaimRetentionPolicy: &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{
			WhenDeleted: appsv1.RetainPersistentVolumeClaimRetentionPolicyType, WhenScaled: appsv1.RetainPersistentVolumeClaimRetentionPolicyType,
		},
		Template: m.template(members),
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: m.Volume}, Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, StorageClassName: claim.StorageClassName,
			Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: *claim.Size}},
		}}},
	}}
}

func (m Manifests) template(members Members) corev1.PodTemplateSpec {
	pod := podspec.Pod(m.Spec.Placement, m.Selector())
	pod.PriorityClassName, pod.Affinity = m.Spec.PriorityClassName, cmp.Or(m.Spec.Affinity.DeepCopy(), pod.Affinity)
	if own := m.Spec.DeepCopy().TopologySpreadConstraints; len(own) > 0 {
		for i := range own {
			own[i].LabelSelector = cmp.Or(own[i].LabelSelector, &metav1.LabelSelector{MatchLabels: m.Selector()})
		}
		pod.TopologySpreadConstraints = own
	}
	pod.Containers = []corev1.Container{m.container(members.Release)}
	podspec.Mount(&pod, "pki", pkiDir, podspec.SecretKeys(m.MemberSecret(), MountedKeys...))
	podspec.Mount(&pod, "launcher", launcherDir, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})

	// With etcd's own resources, the init container changes neither the pod's requests nor its quality of service.
	install := podspec.Container("launcher", "", "0", "0")
	install.Resources = pod.Containers[0].Resources
	install.Command = []string{"/usr/local/bin/etcd-launcher", "--install=" + launcherDir + "/etcd-launcher"}
	install.VolumeMounts = []corev1.VolumeMount{{Name: "launcher", MountPath: launcherDir}}
	pod.InitContainers = []corev1.Container{install}

	template := corev1.PodTemplateSpec{Spec: pod, ObjectMeta: metav1.ObjectMeta{
		Labels:      labels.Merge(m.Spec.PodMetadata.Labels, m.Selector()),
		Annotations: labels.Merge(m.Spec.PodMetadata.Annotations, labels.Set{CertificatesAnnotation: members.Certificates}),
	}}
	if members.Generation != "" {
		c := &template.Spec.Containers[0]
		c.Command, template.Annotations[GenerationAnnotation] = slices.Insert(c.Command, 1, "--generation="+string(members.Generation)), string(members.Generation)
	}
	// The launcher's image is left out of the revision, so that an upgrade of Holdfast restarts no etcd.
	template.Annotations[RevisionAnnotation] = apply.Hash(template)
	template.Spec.InitContainers[0].Image = members.LauncherImage
	return template
}

func (m Manifests) container(release etcdplan.Release) corev1.Container {
	ports := m.Spec.Ports
	c := podspec.Container("etcd", release.Image, "100m", "256Mi")
	if m.Spec.Resources != nil {
		c.Resources = *m.Spec.Resources.DeepCopy()
	}
	c.Command = []string{
		launcherDir + "/etcd-launcher", "--name=$(POD_NAME)", "--data-dir=" + m.DataDir(), fmt.Sprintf("--listen=:%d", ports.Metrics),
		"--ca=" + pkiDir + "client-ca.crt", "--cert=" + pkiDir + "client-server.crt", "--key=" + pkiDir + "client-server.key", "--",
	}
	c.Args = m.etcdCommand()
	c.Env = []corev1.EnvVar{podspec.Field("POD_NAME", "metadata.name"), skipAddressCheck(release)}
	c.Ports = []corev1.ContainerPort{
		{Name: "client", ContainerPort: int32(ports.Client)}, {Name: "peer", ContainerPort: int32(ports.Peer)}, {Name: "metrics", ContainerPort: int32(ports.Metrics)},
	}
	c.VolumeMounts = []corev1.VolumeMount{{Name: m.Volume, MountPath: VolumeDir}}
	// There is no liveness probe: a restart brings back no quorum, and would cut short a defragmentation or a long start.
	c.ReadinessProbe = podspec.Probe(corev1.URISchemeHTTP, "metrics", "/readyz", 2, 3)
	return c
}

// skipAddressCheck has a peer known by its CA alone: matching its address too would fail while DNS lags behind a restart.
// As a variable, unlike a flag, it does not stop a version that knows it by its other name.
func skipAddressCheck(release etcdplan.Release) corev1.EnvVar {
	if etcdplan.Minor(release.Version) == 5 {
		return corev1.EnvVar{Name: "ETCD_EXPERIMENTAL_PEER_SKIP_CLIENT_SAN_VERIFICATION", Value: "true"}
	}
	return corev1.EnvVar{Name: "ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION", Value: "true"}
}

// etcdCommand has only flags that 3.5 to 3.7 share.
func (m Manifests) etcdCommand() []string {
	ports := m.Spec.Ports
	compaction := cmp.Or(m.Spec.AutoCompaction, v1beta1.EtcdAutoCompaction{Mode: v1beta1.PeriodicCompaction, Retention: "30m"})
	return []string{
		"/usr/local/bin/etcd", "--name=$(POD_NAME)", "--data-dir=" + m.DataDir(),
		fmt.Sprintf("--listen-client-urls=https://0.0.0.0:%d", ports.Client), "--advertise-client-urls=" + m.URL("$(POD_NAME)", int32(ports.Client)),
		fmt.Sprintf("--listen-peer-urls=https://0.0.0.0:%d", ports.Peer), "--initial-advertise-peer-urls=" + m.URL("$(POD_NAME)", int32(ports.Peer)),
		fmt.Sprintf("--listen-metrics-urls=http://0.0.0.0:%d", ports.Metrics), "--metrics=" + strings.ToLower(string(m.Spec.Metrics)),
		fmt.Sprintf("--quota-backend-bytes=%d", m.Spec.Quota.Value()), "--snapshot-count=10000", "--enable-grpc-gateway=false",
		"--auto-compaction-mode=" + strings.ToLower(string(compaction.Mode)), "--auto-compaction-retention=" + compaction.Retention,
		"--client-cert-auth", "--trusted-ca-file=" + pkiDir + "client-ca.crt",
		"--cert-file=" + pkiDir + "client-server.crt", "--key-file=" + pkiDir + "client-server.key",
		"--peer-client-cert-auth", "--peer-trusted-ca-file=" + pkiDir + "peer-ca.crt",
		"--peer-cert-file=" + pkiDir + "peer-server.crt", "--peer-key-file=" + pkiDir + "peer-server.key",
		"--peer-client-cert-file=" + pkiDir + "peer-client.crt", "--peer-client-key-file=" + pkiDir + "peer-client.key",
	}
}
