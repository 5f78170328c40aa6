// Package podspec holds what the pods of a control plane have in common.
package podspec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
)

// user is the one that distroless images call nonroot. The stock images would run as root.
const user int64 = 65532

// Pod meets the restricted pod security level, mounts no ServiceAccount token, and is spread over zones and nodes
// where the scheduler can do that.
func Pod(placement v1beta1.Placement, selector map[string]string) corev1.PodSpec {
	pod := corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false), // etcd would take ETCD_CLIENT_PORT and the like for settings.
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(user), RunAsGroup: new(user), FSGroup: new(user),
			FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
			SeccompProfile:      &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
	Place(&pod, placement)
	for _, key := range []string{corev1.LabelTopologyZone, corev1.LabelHostname} {
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, corev1.TopologySpreadConstraint{
			MaxSkew: 1, TopologyKey: key, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: &metav1.LabelSelector{MatchLabels: selector},
		})
	}
	// A node without a zone is left out of every constraint's score, so nodes are kept apart by this as well.
	pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
			Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: selector}},
		}},
	}}
	return pod
}

// Place gives a pod its nodes and its pull secret.
func Place(pod *corev1.PodSpec, placement v1beta1.Placement) {
	pod.NodeSelector, pod.Tolerations = placement.NodeSelector, placement.Tolerations
	if placement.PullSecret.Name != "" {
		pod.ImagePullSecrets = []corev1.LocalObjectReference{{Name: placement.PullSecret.Name}}
	}
}

// Container has no privileges, and cannot write to its image.
func Container(name, image, cpu, memory string) corev1.Container {
	return corev1.Container{
		Name: name, Image: image, ImagePullPolicy: corev1.PullIfNotPresent,
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}},
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
		TerminationMessagePath: corev1.TerminationMessagePathDefault, TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
}

// Image names a release of a program in the mirror, or else in its project's own repository.
func Image(mirror v1beta1.ImageName, official, program, version string) string {
	return cmp.Or(string(mirror), official) + "/" + program + ":v" + strings.TrimPrefix(version, "v")
}

// Field is a variable that holds one of the pod's own fields.
func Field(variable, path string) corev1.EnvVar {
	return corev1.EnvVar{Name: variable, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: path}}}
}

// Probe asks for a path on a named port.
func Probe(scheme corev1.URIScheme, port, path string, periodSeconds, failures int32) *corev1.Probe {
	return &corev1.Probe{
		HTTPGet:       &corev1.HTTPGetAction{Path: path, Port: intstr.FromString(port), Scheme: scheme},
		PeriodSeconds: periodSeconds, TimeoutSeconds: 5, SuccessThreshold: 1, FailureThreshold: failures,
	}
}

// Mount adds a volume to the pod and to its first container.
func Mount(pod *corev1.PodSpec, name, path string, source corev1.VolumeSource) {
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts, corev1.VolumeMount{Name: name, MountPath: path})
}

// SecretKeys is a volume of those keys of a Secret, and no others.
func SecretKeys(secret string, keys ...string) corev1.VolumeSource {
	source := &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o440))}
	for _, key := range keys {
		source.Items = append(source.Items, corev1.KeyToPath{Key: key, Path: key})
	}
	return corev1.VolumeSource{Secret: source}
}

// Budget lets a drain take one of the pods at a time.
func Budget(meta metav1.ObjectMeta, selector map[string]string) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: meta, Spec: policyv1.PodDisruptionBudgetSpec{
		MaxUnavailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: selector},
	}}
}

// Ready reports the kubelet's verdict on a pod.
func Ready(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue })
}

// Ended reports whether a pod will never run again.
func Ended(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// Unpulled reports whether a pod's container has never run, since its image cannot be had.
func Unpulled(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.ContainerID == "" && c.State.Waiting != nil && strings.Contains(c.State.Waiting.Reason, "Image")
	})
}

// Obstacle says why a pod's containers are not running, or is empty if they are.
func Obstacle(pod *corev1.Pod) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
			return "its pod cannot be scheduled: " + c.Message
		}
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := c.State.Waiting; waiting != nil && waiting.Reason != "PodInitializing" && waiting.Reason != "ContainerCreating" {
			return fmt.Sprintf("container %s is in %s, with the image %s", c.Name, waiting.Reason, c.Image)
		}
	}
	if len(pod.Status.ContainerStatuses) == 0 || pod.Status.ContainerStatuses[0].State.Running == nil {
		return "its container is not running"
	}
	return ""
}

// MountCloudTokens gives the pod what it trades for a role or an identity that a credentials Secret names.
func MountCloudTokens(pod *corev1.PodSpec) {
	tokens := &corev1.ProjectedVolumeSource{DefaultMode: new(corev1.ProjectedVolumeSourceDefaultMode)}
	for _, token := range []cloudtoken.Token{cloudtoken.AWS, cloudtoken.Azure} {
		tokens.Sources = append(tokens.Sources, corev1.VolumeProjection{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{
			Path: token.File, Audience: token.Audience, ExpirationSeconds: new(int64(3600)),
		}})
	}
	Mount(pod, "cloud-tokens", cloudtoken.Dir, corev1.VolumeSource{Projected: tokens})
}

// MetricsFlag tells an operator where to serve its metrics.
const MetricsFlag = "metrics-bind-address"

// ServeMetrics has an operator's container do so, on the port "metrics".
func ServeMetrics(c *corev1.Container) {
	const port = 8443
	c.Args = append(c.Args, fmt.Sprintf("--%s=:%d", MetricsFlag, port))
	c.Ports = append(c.Ports, corev1.ContainerPort{Name: "metrics", ContainerPort: port, Protocol: corev1.ProtocolTCP})
}
