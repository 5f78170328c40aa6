package integration

import (
	"maps"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/command"
)

// etcdSecretData has the keys of an etcd client Secret, and no certificates with which anything could be dialled.
func etcdSecretData(value string) map[string][]byte {
	return map[string][]byte{"etcd-client-ca.crt": []byte(value), "etcd-client.crt": []byte(value), "etcd-client.key": []byte(value)}
}

func TestHostedClusterSecretsAreKeptInStepAndSurviveTheirSource(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc").launch()
	h.await(v1beta1.ReferencesResolved, metav1.ConditionFalse, v1beta1.ReferencesMissingReason)

	source := &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: etcdSecretData("1")}
	source.Data["ca.key"] = []byte("not for the control plane")
	create(t, cp, source)
	h.await(v1beta1.ReferencesResolved, metav1.ConditionTrue, "")
	h.awaitCopy("etcd-client", etcdSecretData("1"))

	editLive(t, cp, source, func() { source.Data = etcdSecretData("2") })
	copied := h.awaitCopy("etcd-client", etcdSecretData("2"))
	editLive(t, cp, copied, func() { copied.Data = etcdSecretData("drift") })
	h.awaitCopy("etcd-client", etcdSecretData("2"))
	must(t, cp.Client.Delete(t.Context(), copied))
	copied = h.awaitCopy("etcd-client", etcdSecretData("2"))

	editLive(t, cp, source, func() { source.Data = map[string][]byte{"etcd-client.crt": []byte("3")} })
	wantMentions(t, h.await(v1beta1.ReferencesResolved, metav1.ConditionFalse, ""), "etcd-client-ca.crt", "etcd-client.key")
	wantUntouched(t, cp, copied)

	removeLive(t, cp, source)
	must(t, cp.AwaitObject(t.Context(), h.HostedCluster, func() error {
		return differs(`spec.etcd.unmanaged.tls.clientSecret: Secret "etcd-client" does not exist`, conditionOf(h.Status.Conditions, v1beta1.ReferencesResolved).Message)
	}))
	h.settle()
	wantUntouched(t, cp, copied)
}

func TestHostedClusterCopiesAWholeSecretWithoutItsEmptyKeysAndNeverAnEmptyOne(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	key, err := command.NewKey(t.TempDir())
	must(t, err)
	h.Spec.Etcd.Unmanaged.Backup.Age = v1beta1.HCPEtcdBackupConfigAge{
		Recipients: []v1beta1.AgeRecipient{v1beta1.AgeRecipient(key.Recipient)}, IdentitySecret: v1beta1.SecretReference{Name: "keys"},
	}
	source := &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "keys"), Data: map[string][]byte{"key.txt": []byte("1"), "unset": {}}}
	create(t, cp, source, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: etcdSecretData("1")})
	copied := h.launch().awaitCopy("keys", map[string][]byte{"key.txt": []byte("1")})
	h.await(v1beta1.ReferencesResolved, metav1.ConditionTrue, "")

	editLive(t, cp, source, func() { source.Data = nil })
	wantMentions(t, h.await(v1beta1.ReferencesResolved, metav1.ConditionFalse, ""), `Secret "keys" is empty`)
	wantUntouched(t, cp, copied)
}

func TestHostedClusterListsEveryMissingReference(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	h.Spec.PullSecret.Name = "pull"
	create(t, cp, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: map[string][]byte{"tls.crt": []byte("x")}}, h.HostedCluster)
	wantMentions(t, h.await(v1beta1.ReferencesResolved, metav1.ConditionFalse, v1beta1.ReferencesMissingReason),
		`"etcd-client" has no key ca.crt, tls.key`, `"pull" does not exist`)
	awaitWarning(t, cp, h.HostedCluster, v1beta1.ReferencesMissingReason)
}

func TestHostedClusterRemovesOnlyItsOwnUnusedCopies(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	both := etcdSecretData("1")
	both[corev1.DockerConfigJsonKey] = []byte("{}")
	create(t, cp, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: both},
		&corev1.Secret{ObjectMeta: metaIn(h.Namespace, "next"), Data: both})
	old := h.launch().awaitCopy("etcd-client", etcdSecretData("1"))
	lookalike := &corev1.Secret{ObjectMeta: h.inside("lookalike")}
	lookalike.Labels, lookalike.Annotations = maps.Clone(old.Labels), maps.Clone(old.Annotations)
	create(t, cp, lookalike)

	// The HCPEtcdCluster keeps its Secret for as long as no operator moves it to the new one.
	resume := cp.Suspend(old.Namespace, "control-plane-operator")
	awaitCondition(t, cp, h.etcdCluster(), v1beta1.Ready, metav1.ConditionUnknown, "")
	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.TLS.ClientSecret.Name = "next" })
	h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.OperatorNotRunningReason)
	wantUntouched(t, cp, old)

	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.PullSecret.Name = "next" })
	must(t, differs(corev1.SecretTypeDockerConfigJson, h.awaitCopy("next", both).Type))
	resume()
	must(t, cp.AwaitGone(t.Context(), old))
	wantUntouched(t, cp, lookalike)
}

func TestHostedClusterNeverOverwritesAForeignSecret(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc").launch()
	foreign := &corev1.Secret{ObjectMeta: h.inside("etcd-client"), Data: etcdSecretData("theirs")}
	create(t, cp, foreign, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: etcdSecretData("ours")})
	wantMentions(t, h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, v1beta1.ReconciliationErrorReason), "Secret "+foreign.Namespace+"/etcd-client")

	h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.Backup = kmsConfig("key") })
	etcd := h.etcdCluster()
	must(t, cp.AwaitObject(t.Context(), etcd, func() error { return differs(kmsConfig("key"), etcd.Spec.Unmanaged.Backup) }))
	wantUntouched(t, cp, foreign)

	must(t, cp.Client.Delete(t.Context(), foreign))
	h.awaitCopy("etcd-client", etcdSecretData("ours"))
	h.settle()
}
