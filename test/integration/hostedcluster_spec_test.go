package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

func kmsConfig(key string) v1beta1.HCPEtcdBackupConfig {
	return v1beta1.HCPEtcdBackupConfig{
		Platform: v1beta1.AWSBackupConfigPlatform,
		AWS:      v1beta1.HCPEtcdBackupConfigAWS{KMSKeyARN: v1beta1.KMSKeyARN("arn:aws:kms:us-east-1:123456789012:key/" + key)},
	}
}

func conditionOf(conditions []metav1.Condition, conditionType string) metav1.Condition {
	if c := meta.FindStatusCondition(conditions, conditionType); c != nil {
		return *c
	}
	return metav1.Condition{}
}

func TestHostedClusterSpecPropagatesOnCreationChangeAndRemoval(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	bare := *h.Spec.DeepCopy()
	h.Spec.Etcd.Unmanaged.Backup = kmsConfig("first")

	// ReconciliationSucceeded promises that the spec has arrived, so nothing here polls.
	check := func(replicas int32, pullSecrets []corev1.LocalObjectReference) {
		t.Helper()
		h.settle()
		deployment := h.deployment()
		pod := deployment.Spec.Template.Spec
		must(t, differs(h.Spec, h.controlPlane().Spec))
		must(t, differs(h.Spec.Etcd, h.etcdCluster().Spec))
		must(t, differs(h.Spec.NodeSelector, pod.NodeSelector))
		must(t, differs(h.Spec.Tolerations, pod.Tolerations))
		must(t, differs(pullSecrets, pod.ImagePullSecrets))
		must(t, differs(replicas, deployment.Status.ReadyReplicas))
	}
	h.launch()
	check(1, nil)
	must(t, differs(h.Namespace+"-hc", h.Status.ControlPlaneNamespace))

	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.Backup = kmsConfig("second") })
	check(1, nil)
	must(t, differs(1, h.deployment().Generation)) // A new key needs no new pod.

	h.edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.ControllerAvailabilityPolicy, spec.PullSecret.Name = v1beta1.HighlyAvailable, "pull"
		spec.NodeSelector = map[string]string{"role": "control-plane"}
		spec.Tolerations = []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}}
	})
	check(2, []corev1.LocalObjectReference{{Name: "pull"}})

	h.edit(func(spec *v1beta1.HostedClusterSpec) { *spec = bare })
	check(1, nil)
	must(t, differs(v1beta1.HCPEtcdBackupConfig{}, h.etcdCluster().Spec.Unmanaged.Backup))
}

func TestHostedClusterUndoesDrift(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	h.Spec.Etcd.Unmanaged.Backup = kmsConfig("key")
	h.launch()

	hcp, etcd, deployment := h.controlPlane(), h.etcdCluster(), h.deployment()
	editLive(t, cp, hcp, func() { hcp.Spec.Etcd.Unmanaged.Backup = kmsConfig("other") })
	must(t, cp.AwaitObject(t.Context(), hcp, func() error { return differs(h.Spec, hcp.Spec) }))
	editLive(t, cp, etcd, func() { etcd.Spec.Unmanaged.Backup = v1beta1.HCPEtcdBackupConfig{} })
	must(t, cp.AwaitObject(t.Context(), etcd, func() error { return differs(h.Spec.Etcd, etcd.Spec) }))
	editLive(t, cp, deployment, func() { deployment.Spec.Replicas = new(int32(2)) })
	must(t, cp.AwaitObject(t.Context(), deployment, func() error { return differs(1, *deployment.Spec.Replicas) }))

	ns := &corev1.Namespace{ObjectMeta: metaIn("", hcp.Namespace)}
	labels := readLive(t, cp, ns).DeepCopy().Labels
	editLive(t, cp, ns, func() { ns.Labels = nil })
	must(t, cp.AwaitObject(t.Context(), ns, func() error { return differs(labels, ns.Labels) }))
}

func TestHostedClusterReportsARefusedChangeAndStillPassesOnItsKey(t *testing.T) {
	t.Parallel()
	h, _ := draftHostedOnEtcd(t, techPreview(t))
	h.launch().edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.NodeSelector, spec.Etcd.Unmanaged.Backup = map[string]string{"not a label": "x"}, kmsConfig("key")
	})
	wantMentions(t, h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.ReconciliationErrorReason), "nodeSelector", "not a label")
	awaitWarning(t, h.cp, h.HostedCluster, v1beta1.ReconciliationErrorReason)
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
	must(t, differs(h.Spec.Etcd, h.etcdCluster().Spec))

	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.NodeSelector = nil })
	h.settle()
}

func TestPausedHostedClusterHoldsChangesButNotKeysSecretsOrStatus(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h, external := draftHostedOnEtcd(t, cp)
	h.launch().edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.PausedUntil, spec.NodeSelector = "true", map[string]string{"role": "other"}
		spec.Etcd.Unmanaged.TLS.ClientSecret.Name, spec.Etcd.Unmanaged.Backup = "next", kmsConfig("key")
	})
	h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.ReconciliationPausedReason)
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
	held := h.etcdCluster().Spec.Unmanaged
	must(t, differs("etcd-client", held.TLS.ClientSecret.Name))
	must(t, differs(kmsConfig("key"), held.Backup))
	must(t, differs(1, h.deployment().Generation))

	rotated, source := external.Certs.SecretData(), &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client")}
	rotated["ca.crt"] = append(rotated["ca.crt"], '\n')
	editLive(t, cp, source, func() { source.Data = rotated })
	h.awaitCopy("etcd-client", rotated)

	h.edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.PausedUntil = time.Now().Add(2 * time.Second).Format(time.RFC3339)
	})
	h.settle()
	must(t, differs(h.Spec.Etcd, h.etcdCluster().Spec))
	must(t, differs(h.Spec.NodeSelector, h.deployment().Spec.Template.Spec.NodeSelector))

	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.PausedUntil = "true" })
	h.settle()
	deployment := h.deployment()
	editLive(t, cp, deployment, func() { deployment.Spec.Replicas = new(int32(2)) })
	h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.ReconciliationPausedReason)
	must(t, differs(2, *h.deployment().Spec.Replicas))
	h.destroy()
}

func TestHostedClusterCreatedPausedGetsNothing(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	h.Spec.PausedUntil = "true"
	create(t, cp, h.HostedCluster)
	h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.ReconciliationPausedReason)
	wantAbsent(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", h.Namespace+"-hc")})
	h.destroy()
}
