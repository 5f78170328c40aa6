//go:build e2e && linux

package pods

import (
	"context"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

// TestHostedCluster has the node to itself, so that the time it logs means something.
func TestHostedCluster(t *testing.T) {
	h := draftHosted(t, newNamespace(t), "example", v1beta1.HostedClusterSpec{})
	apply := management.KubectlCommand(t.Context(), "apply", "-n", h.Namespace, "-f", "-")
	apply.Stdin = strings.NewReader(`apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata: {name: example}
spec: {}`)
	start := time.Now()
	applied := command.Run(apply)
	must(t, expect(applied.Code == 0, applied))
	h.await(t, v1beta1.Available, metav1.ConditionTrue, "")
	t.Logf("Available after %s", time.Since(start).Round(100*time.Millisecond))
	api := h.api(t)

	step(t, "its controllers run, and its tokens work", func(t *testing.T) {
		_, err := api.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{Name: "shop"}, metav1.CreateOptions{})
		must(t, err)
		token := &authenticationv1.TokenRequest{}
		eventually(t, func(ctx context.Context) error {
			token, err = api.CoreV1().ServiceAccounts("shop").CreateToken(ctx, "default", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
			return err
		})
		review, err := api.AuthenticationV1().TokenReviews().Create(t.Context(), &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token.Status.Token}}, metav1.CreateOptions{})
		must(t, err)
		must(t, expect(review.Status.User.Username == "system:serviceaccount:shop:default", review.Status))
	})
	step(t, "its pods have no token for the management cluster", func(t *testing.T) {
		for _, component := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
			for _, volume := range podsOf(t, h.Status.ControlPlaneNamespace, component)[0].Spec.Volumes {
				must(t, expect(volume.Projected == nil, volume))
			}
		}
	})
	step(t, "it causes no writes while idle", func(t *testing.T) {
		h.settle(t)
		wantIdle(t, h.Namespace, h.Status.ControlPlaneNamespace)
	})
	step(t, "its backup restores", func(t *testing.T) { backUp(t, h) })
	step(t, "it stops with its etcd, and comes back whole", func(t *testing.T) {
		putSecret(t, api, "kept", "yes")
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Managed.Replicas = new(int32(0)) })
		h.await(t, v1beta1.Available, metav1.ConditionFalse, v1beta1.ScaledToZeroReason)
		h.await(t, v1beta1.Progressing, metav1.ConditionFalse, "")
		for _, pod := range podsOf(t, h.Status.ControlPlaneNamespace, "kube-apiserver") {
			must(t, expect(pod.Status.Phase == corev1.PodSucceeded, pod.Status))
		}
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Managed.Replicas = nil })
		h.settle(t)
		wantSecret(t, h.api(t), "kept", "yes")
	})
	step(t, "it is deleted cleanly", func(t *testing.T) {
		namespace, kubeconfig := h.Status.ControlPlaneNamespace, h.Status.Kubeconfig.Name
		remove(t, h.HostedCluster)
		must(t, management.AwaitGone(t.Context(), &corev1.Namespace{ObjectMeta: objects.Named("", namespace)}))
		must(t, management.AwaitGone(t.Context(), &corev1.Secret{ObjectMeta: objects.Named(h.Namespace, kubeconfig)}))
	})
}

func backUp(t *testing.T, h hosted) {
	b, namespace := startBucket(t), h.Status.ControlPlaneNamespace
	request := objects.Backup(namespace, "first", b.storage)
	create(t, objects.S3Secret(namespace), request)
	awaitCondition(t, request, v1beta1.BackupCompleted, metav1.ConditionTrue, "")
	h.await(t, v1beta1.EtcdBackupSucceeded, metav1.ConditionTrue, "")
	must(t, expect(b.holds(t, "/registry/namespaces/shop"), "the namespace is not in the backup"))
}
