package integration

import (
	"errors"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

func TestExternalEtcdWithUserAuthentication(t *testing.T) {
	t.Parallel()
	cp, store := techPreview(t), s3test.NewFake(t)
	h, etcd := draftHostedOnEtcd(t, cp)
	for _, user := range []string{"root", "holdfast"} {
		_, err1 := etcd.Client.UserAdd(t.Context(), user, "secret")
		_, err2 := etcd.Client.UserGrantRole(t.Context(), user, "root")
		must(t, errors.Join(err1, err2))
	}
	_, err := etcd.Client.AuthEnable(t.Context())
	must(t, err)
	user := &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "user"), StringData: map[string]string{"username": "holdfast\n", "password": "wrong"}}
	create(t, cp, user)
	h.Spec.Etcd.Unmanaged.AuthSecret.Name = user.Name
	wantMentions(t, h.launch().await(v1beta1.EtcdAvailable, metav1.ConditionFalse, ""), "authentication failed")

	editLive(t, cp, user, func() { user.Data["password"] = []byte("secret\r\n") })
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
	request := objects.Backup(h.Status.ControlPlaneNamespace, "first", objects.S3Storage(store.Endpoint, "etcd"))
	create(t, cp, objects.S3Secret(request.Namespace), request)
	awaitCondition(t, cp, request, v1beta1.BackupCompleted, metav1.ConditionTrue, "")
}

func TestAnExternalEtcdServesOnlyTheHostedClusterThatItsClaimNames(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	first, etcd := draftHostedOnEtcd(t, cp)
	first.launch().await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
	second := draftHosted(t, cp, first.Namespace, "second")
	second.Spec.Etcd = *first.Spec.Etcd.DeepCopy()
	wantMentions(t, second.launch().await(v1beta1.Available, metav1.ConditionFalse, v1beta1.EtcdClaimedReason), first.Namespace+"/hc")
	apiServer := &appsv1.Deployment{ObjectMeta: second.inside("kube-apiserver")}
	wantAbsent(t, cp, apiServer)

	request := objects.Backup(second.Status.ControlPlaneNamespace, "first", objects.S3Storage("http://127.0.0.1:1", "etcd"))
	create(t, cp, request)
	awaitCondition(t, cp, request, v1beta1.BackupCompleted, metav1.ConditionFalse, v1beta1.BackupRejectedReason)

	_, err := etcd.Client.Put(t.Context(), "/holdfast/claim", second.Namespace+"/second")
	must(t, err)
	must(t, cp.AwaitObject(t.Context(), apiServer, func() error { return differs(1, *apiServer.Spec.Replicas) }))
	evicted := &appsv1.Deployment{ObjectMeta: first.inside("kube-apiserver")}
	must(t, cp.AwaitObject(t.Context(), evicted, func() error { return differs(0, *evicted.Spec.Replicas) }))
}

func TestKubeconfigCommand(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	namespace := newNamespace(t, cp)
	run := func(code int, args ...string) command.Result {
		t.Helper()
		result := command.Run(command.Holdfast(t.Context(), []string{"KUBECONFIG=" + cp.Kubeconfig}, append([]string{"kubeconfig", "-n", namespace}, args...)...))
		if result.Code != code {
			t.Fatalf("%v: %+v", args, result)
		}
		return result
	}
	wantMentions(t, run(1).Stderr, "has no HostedCluster")

	h := draftHosted(t, cp, namespace, "blue").launch()
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(run(0).Stdout))
	must(t, err)
	must(t, differs("https://"+h.Status.ControlPlaneEndpoint.Host+":6443", config.Host))

	paused := draftHosted(t, cp, namespace, "green")
	paused.Spec.PausedUntil = "true"
	create(t, cp, paused.HostedCluster)
	paused.await(v1beta1.Available, metav1.ConditionUnknown, "")
	wantMentions(t, run(2).Stderr, "blue, green")
	wantMentions(t, run(1, "green").Stderr, "no kubeconfig yet", "pausedUntil")
	wantMentions(t, run(1, "red").Stderr, `"red" not found`, namespace)
}
