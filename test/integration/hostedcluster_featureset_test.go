package integration

import (
	"context"
	"errors"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

// strayBackup is a request whose credentials do not exist, so no store is ever dialled for it.
func strayBackup(namespace string) *v1beta1.HCPEtcdBackup {
	return &v1beta1.HCPEtcdBackup{ObjectMeta: metaIn(namespace, "backup"), Spec: v1beta1.HCPEtcdBackupSpec{Storage: v1beta1.HCPEtcdBackupStorage{
		StorageType: v1beta1.S3BackupStorage,
		S3: v1beta1.HCPEtcdBackupS3{
			Bucket: "bucket", Region: "us-east-1", KeyPrefix: "p", Endpoint: "http://127.0.0.1:1", Credentials: v1beta1.SecretReference{Name: "absent"},
		},
	}}}
}

func TestBackupBesideAHostedClusterIsRejectedSayingWhereItBelongs(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc").launch()

	// This one comes just before its cluster, whose operator is slow to start, and must be left to that operator.
	early := strayBackup(newNamespace(t, cp))
	cp.Suspend(early.Namespace, "control-plane-operator")
	etcd := &v1beta1.HCPEtcdCluster{ObjectMeta: metaIn(early.Namespace, "etcd"), Spec: h.Spec.Etcd}
	stray := strayBackup(h.Namespace)
	create(t, cp, early, etcd, stray)

	wantMentions(t, awaitCondition(t, cp, stray, v1beta1.BackupCompleted, metav1.ConditionFalse, v1beta1.BackupRejectedReason), h.Status.ControlPlaneNamespace+" for hc")
	if stray.Status.CompletionTime == nil {
		t.Error("a rejected request has no completionTime")
	}
	awaitWarning(t, cp, stray, v1beta1.BackupRejectedReason)
	wantUntouched(t, cp, early)

	removeLive(t, cp, etcd)
	awaitCondition(t, cp, early, v1beta1.BackupCompleted, metav1.ConditionFalse, v1beta1.BackupRejectedReason)
}

// These steps need a control plane to themselves, and share one.
func TestHostedClusterUnderOtherFeatureSets(t *testing.T) {
	t.Parallel()
	cp := controlplane.New(t)
	must(t, cp.Install(t.Context(), "--feature-set=Default"))
	h, _ := draftHostedOnEtcd(t, cp)
	h.Spec.ControllerAvailabilityPolicy, h.Spec.PullSecret.Name = v1beta1.HighlyAvailable, "pull"
	create(t, cp, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "pull"), Data: map[string][]byte{corev1.DockerConfigJsonKey: []byte("{}")}})

	t.Log("Under Default, both operators run without the HCPEtcdBackup kind.")
	h.launch().await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")

	t.Log("At rest nothing is written, even by a restarted operator that looks at everything anew.")
	rest := awaitRest(t, cp)
	operator, err := cp.Process(t.Context(), install.DefaultNamespace, install.OperatorName)
	must(t, err)
	resume := cp.Suspend(install.DefaultNamespace, install.OperatorName) // Either replica may be the leader.
	<-operator.Exited()
	resume()
	must(t, controlplane.Await(t.Context(), func(context.Context) error {
		requests, err := cp.Requests()
		for _, resource := range []string{"secrets", "deployments"} {
			if err == nil && !slices.ContainsFunc(requests[rest:], func(r controlplane.Request) bool {
				return r.Verb == "get" && r.ObjectRef.Resource == resource && r.User.Username == "system:serviceaccount:"+install.DefaultNamespace+":"+install.OperatorName
			}) {
				err = errors.New("the new operator has not read " + resource)
			}
		}
		return err
	}))
	awaitRest(t, cp)
	if _, writes := writesAfter(t, cp, rest); len(writes) > 0 {
		t.Errorf("an idle cluster caused writes: %+v", writes)
	}

	t.Log("Under CustomNoUpgrade with the gate off, a request is rejected even in the right namespace.")
	must(t, cp.Install(t.Context(), "--feature-set=CustomNoUpgrade", "--feature-gates=HCPEtcdBackup=false"))
	backup := strayBackup(h.Status.ControlPlaneNamespace)
	create(t, cp, backup)
	wantMentions(t, awaitCondition(t, cp, backup, v1beta1.BackupCompleted, metav1.ConditionFalse, v1beta1.BackupRejectedReason), "HCPEtcdBackup=true")
	deployment := h.deployment()
	must(t, cp.AwaitObject(t.Context(), deployment, func() error {
		return differs([]string{"--feature-set=CustomNoUpgrade", "--feature-gates=HCPEtcdBackup=false,EtcdDruidMigration=false"}, deployment.Spec.Template.Spec.Containers[0].Args[:2])
	}))

	t.Log("The shipped RBAC refused nothing that the operators asked for.")
	requests, err := cp.Requests()
	must(t, err)
	for _, r := range requests {
		if r.Annotations.Decision == "forbid" {
			t.Errorf("forbidden: %+v", r)
		}
	}
}
