// Package job builds the Job that runs a task.
package job

import (
	"cmp"
	"encoding/json"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

const taskKey = "task.json"

// Manifests builds a Job and its Secret, which share their metadata.
type Manifests struct {
	Meta      metav1.ObjectMeta
	Image     string
	Placement v1beta1.Placement
	// Policy may be nil.
	Policy *v1beta1.EtcdBackupPolicy
	// Beside, if set, is the member whose volume the Job works on.
	Beside *corev1.Pod
}

// Secret holds the task.
func (m Manifests) Secret(t task.Task) (*corev1.Secret, error) {
	text, err := json.Marshal(t)
	return &corev1.Secret{ObjectMeta: *m.Meta.DeepCopy(), Data: map[string][]byte{taskKey: text}}, err
}

// Job is tried once, but for a pod that is evicted. It has the operator's identity for the clouds, and none for Kubernetes.
func (m Manifests) Job() *batchv1.Job {
	c := podspec.Container("job", m.Image, "100m", "256Mi")
	timeout := int64(backup.DefaultTimeout.Seconds())
	if m.Policy != nil {
		c.Resources, timeout = *cmp.Or(m.Policy.JobResources, &c.Resources), int64(m.Policy.SnapshotTimeoutSeconds)
	}
	c.Command = []string{"/usr/local/bin/holdfast", "job", "--scratch-dir=/scratch", "/task/" + taskKey, corev1.TerminationMessagePathDefault}
	pod := podspec.Pod(m.Placement, nil)
	pod.Affinity, pod.TopologySpreadConstraints = nil, nil
	pod.Containers, pod.RestartPolicy, pod.ServiceAccountName = []corev1.Container{c}, corev1.RestartPolicyNever, naming.ControlPlaneOperator
	podspec.Mount(&pod, "task", "/task", podspec.SecretKeys(m.Meta.Name, taskKey))
	podspec.Mount(&pod, "scratch", "/scratch", corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	podspec.MountCloudTokens(&pod)
	if m.Beside != nil {
		pod.NodeName, pod.NodeSelector, pod.PriorityClassName = m.Beside.Spec.NodeName, nil, m.Beside.Spec.PriorityClassName
		for _, v := range m.Beside.Spec.Volumes {
			if v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == v.Name+"-"+m.Beside.Name {
				podspec.Mount(&pod, "data", etcd.VolumeDir, v.VolumeSource)
			}
		}
	}
	return &batchv1.Job{ObjectMeta: *m.Meta.DeepCopy(), Spec: batchv1.JobSpec{
		BackoffLimit: new(int32(0)), ActiveDeadlineSeconds: new(2 * timeout),
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action: batchv1.PodFailurePolicyActionIgnore, OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		}}},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels.Merge(m.Meta.Labels, apply.Managed)}, Spec: pod},
	}}
}
