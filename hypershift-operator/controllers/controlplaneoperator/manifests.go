package controlplaneoperator

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/rbac"
)

const name = naming.ControlPlaneOperator

// manifests builds one namespace's control-plane-operator. It spells out every field that the API server would
// default, so that a plain comparison tells whether the live object needs a write.
type manifests struct {
	namespace, image string
	features         featuregates.Selection
	// spec is the HostedControlPlane's, and zero in a namespace that has only HCPEtcdClusters.
	spec v1beta1.HostedClusterSpec
	// resources are those that a backup policy asks for, if any does.
	resources *corev1.ResourceRequirements
	// migrating says that an Etcd of etcd-druid asks for the operator.
	migrating bool
}

func podLabels() map[string]string {
	return map[string]string{"app.kubernetes.io/name": name, "app.kubernetes.io/part-of": "holdfast"}
}

func (m manifests) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.namespace, Name: name, Labels: podLabels()}
}

func (m manifests) serviceAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: m.meta()}
}

func (m manifests) role() *rbacv1.Role {
	rules := rbac.ControlPlaneOperator(m.features)
	if m.migrating {
		rules = append(rules, rbac.Migration()...)
	}
	return &rbacv1.Role{ObjectMeta: m.meta(), Rules: rules}
}

func (m manifests) roleBinding() *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: m.meta(),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: m.namespace, Name: name}},
	}
}

func (m manifests) deployment() *appsv1.Deployment {
	replicas, pod := int32(1), m.pod()
	if m.spec.ControllerAvailabilityPolicy == v1beta1.HighlyAvailable {
		replicas = 2
		pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
				TopologyKey:   corev1.LabelHostname,
				LabelSelector: &metav1.LabelSelector{MatchLabels: podLabels()},
				// Only pods of one revision repel each other, so a rollout needs no third node.
				MatchLabelKeys: []string{appsv1.DefaultDeploymentUniqueLabelKey},
			}},
		}}
	}
	return &appsv1.Deployment{ObjectMeta: m.meta(), Spec: appsv1.DeploymentSpec{
		Replicas: &replicas,
		Selector: &metav1.LabelSelector{MatchLabels: podLabels()},
		// The old pod works on until a new one is ready, so a bad image or nodeSelector stops no backups.
		Strategy: appsv1.DeploymentStrategy{
			Type:          appsv1.RollingUpdateDeploymentStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1))},
		},
		RevisionHistoryLimit:    new(int32(2)),
		ProgressDeadlineSeconds: new(int32(600)),
		Template:                corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: podLabels()}, Spec: pod},
	}}
}

func (m manifests) pod() corev1.PodSpec {
	pod := corev1.PodSpec{
		Containers:               []corev1.Container{m.container()},
		ServiceAccountName:       name,
		DeprecatedServiceAccount: name,
		EnableServiceLinks:       new(false),
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:   new(true),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		RestartPolicy:                 corev1.RestartPolicyAlways,
		DNSPolicy:                     corev1.DNSClusterFirst,
		SchedulerName:                 corev1.DefaultSchedulerName,
		TerminationGracePeriodSeconds: new(int64(corev1.DefaultTerminationGracePeriodSeconds)),
	}
	podspec.Place(&pod, m.spec.Placement)
	if m.features.Enabled(featuregates.HCPEtcdBackup) {
		podspec.MountCloudTokens(&pod)
		pod.Containers[0].Args = append(pod.Containers[0].Args, "--"+cloudtoken.Flag+"="+cloudtoken.Dir)
	}
	return pod
}

func (m manifests) container() corev1.Container {
	c := podspec.Container(name, m.image, "10m", "64Mi")
	if m.resources != nil {
		c.Resources = *m.resources
	}
	c.Command, c.Args = []string{"/usr/local/bin/" + name}, m.features.Args()
	if m.migrating {
		c.Args = append(c.Args, "--migrate")
	}
	c.Env = []corev1.EnvVar{
		podspec.Field("POD_NAMESPACE", "metadata.namespace"), podspec.Field("POD_NAME", "metadata.name"), {Name: "HOLDFAST_IMAGE", Value: m.image},
	}
	c.Ports = []corev1.ContainerPort{{Name: "health", ContainerPort: operator.ProbePort, Protocol: corev1.ProtocolTCP}}
	podspec.ServeMetrics(&c)
	c.StartupProbe = podspec.Probe(corev1.URISchemeHTTP, "health", "/healthz", 1, 120)
	c.ReadinessProbe = podspec.Probe(corev1.URISchemeHTTP, "health", "/readyz", 10, 3)
	c.LivenessProbe = podspec.Probe(corev1.URISchemeHTTP, "health", "/healthz", 20, 3)
	return c
}
