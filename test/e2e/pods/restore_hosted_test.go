//go:build e2e && linux

package pods

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

// downtime polls the API until the function that it returns is called, which gives the longest time without an answer.
func downtime(ctx context.Context, api *kubernetes.Clientset) func() time.Duration {
	stop, longest := make(chan struct{}), make(chan time.Duration, 1)
	go func() {
		var gap time.Duration
		for last := time.Now(); ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
			attempt, cancel := context.WithTimeout(ctx, time.Second)
			_, err := api.CoreV1().Namespaces().Get(attempt, "default", metav1.GetOptions{})
			if cancel(); err != nil {
				continue
			}
			gap, last = max(gap, time.Since(last)), time.Now()
			select {
			case <-stop:
				longest <- gap
				return
			default:
			}
		}
		close(longest)
	}()
	return func() time.Duration {
		close(stop)
		return <-longest
	}
}

func (h hosted) config(t *testing.T) *rest.Config {
	t.Helper()
	secret := read(t, &corev1.Secret{ObjectMeta: objects.Named(h.Namespace, h.Status.Kubeconfig.Name)})
	config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data[v1beta1.KubeconfigKey])
	must(t, err)
	return config
}

// TestRestoreHostedCluster has the node to itself, so that the time it logs means something.
func TestRestoreHostedCluster(t *testing.T) {
	b, namespace := startBucket(t), newNamespace(t)
	h := draftHosted(t, namespace, "shop", v1beta1.HostedClusterSpec{
		SecretEncryption: v1beta1.SecretEncryptionSpec{AESCBC: v1beta1.AESCBCSpec{ActiveKey: v1beta1.SecretReference{Name: "at-rest"}}},
		Etcd: v1beta1.EtcdSpec{BackupPolicy: objects.Policy(b.storage), Managed: &v1beta1.ManagedEtcdSpec{
			Replicas: new(int32(3)), Backup: v1beta1.HCPEtcdBackupConfig{Age: v1beta1.HCPEtcdBackupConfigAge{
				Recipients: []v1beta1.AgeRecipient{v1beta1.AgeRecipient(b.key.Recipient)}, IdentitySecret: v1beta1.SecretReference{Name: "backup-key"},
			}},
		}},
	})
	h.Spec.Etcd.BackupPolicy.Verification.Mode = v1beta1.Disabled
	atRest := &corev1.Secret{ObjectMeta: objects.Named(namespace, "at-rest"), Data: map[string][]byte{v1beta1.AESCBCKeySecretKey: storetest.Bytes(32)}}
	create(t, objects.S3Secret(namespace), b.identitySecret(t, namespace), atRest, h.HostedCluster)
	h.settle(t)
	h.await(t, v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
	api, home, cluster := h.api(t), h.Status.ControlPlaneNamespace, h.Status.BackupPolicy.Cluster
	putSecret(t, api, "password", "hunter2")

	step(t, "a deleted namespace comes back, and an informer converges", func(t *testing.T) { undoDeletion(t, h, b, api) })
	step(t, "a survivor keeps writes that no backup has", func(t *testing.T) {
		runRestore(t, draftRestore(home, "needless", v1beta1.EtcdRestoreSource{Type: v1beta1.SurvivorRestoreSource}), v1beta1.RestoreRejectedReason, "has quorum")
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy.ChangeLog.Mode = v1beta1.Disabled })
		h.settle(t)
		time.Sleep(time.Second)
		putSecret(t, api, "newer", "than any backup")
		time.Sleep(500 * time.Millisecond)
		e := h.etcd(t)
		e.wipe(t, 0, 2)
		h.await(t, v1beta1.EtcdAvailable, metav1.ConditionFalse, v1beta1.DataLostReason)
		r := runRestore(t, fromRunbook(t, &v1beta1.HCPEtcdRestore{}, "quorum", 0, "clusters-shop", home), v1beta1.RestoreSucceededReason, "")
		must(t, expect(r.Status.Plan.Survivor == "etcd-1", r.Status))
		h.settle(t)
		wantSecret(t, h.api(t), "newer", "than any backup")
		e.await(t, func() error { return expect(e.Status.ReadyReplicas == 3, e.Status) })
		b.awaitSnapshot(t, cluster, func(m catalog.Manifest) bool { return m.Etcd.ClusterID == string(e.Status.ClusterID) })
	})
	step(t, "it is rebuilt from the bucket and the key", func(t *testing.T) {
		old := h.config(t)
		token, err := api.CoreV1().ServiceAccounts("default").CreateToken(t.Context(), "default", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
		must(t, err)
		remove(t, h.HostedCluster)
		remove(t, atRest)
		must(t, management.AwaitGone(t.Context(), &corev1.Namespace{ObjectMeta: objects.Named("", home)}))
		printed := command.Run(command.Holdfast(t.Context(), b.Env(), "bundle", "--from", "s3://"+s3test.Bucket+"/etcd", "--identity", b.key.IdentityFile))
		must(t, expect(printed.Code == 0 && strings.Contains(printed.Stdout, "name: at-rest") && !strings.Contains(printed.Stdout, "PRIVATE"), printed))

		h := hosted{fromRunbook(t, &v1beta1.HostedCluster{}, "rebuild", 0, "clusters", namespace, "CLUSTER_ID", "typo")}
		h.Spec.Etcd.Managed.Storage.RestoreFrom.Storage = b.storage
		create(t, h.HostedCluster)
		must(t, expect(strings.Contains(h.await(t, v1beta1.EtcdAvailable, metav1.ConditionFalse, v1beta1.RestoreFailedReason), string(cluster)), h.Status))
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Managed.Storage.RestoreFrom.Cluster = string(cluster) })
		h.settle(t)
		old.Host = h.config(t).Host
		h.api(t)
		rebuilt := kubernetes.NewForConfigOrDie(old)
		wantSecret(t, rebuilt, "password", "hunter2")
		wantSecret(t, rebuilt, "newer", "than any backup")
		review, err := rebuilt.AuthenticationV1().TokenReviews().Create(t.Context(), &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token.Status.Token}}, metav1.CreateOptions{})
		must(t, err)
		must(t, expect(review.Status.Authenticated, review.Status))

		clone := draftHosted(t, namespace, "clone", *h.Spec.DeepCopy())
		clone.Spec.Etcd.Managed.Storage.RestoreFrom.ReusePKI = false
		create(t, clone.HostedCluster)
		clone.settle(t)
		wantSecret(t, clone.api(t), "password", "hunter2")
		crossed := clone.config(t)
		crossed.Host, crossed.CAData = old.Host, old.CAData
		_, err = kubernetes.NewForConfigOrDie(crossed).CoreV1().Secrets("default").Get(t.Context(), "password", metav1.GetOptions{})
		must(t, expect(apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err), err))
	})
}

func undoDeletion(t *testing.T, h hosted, b bucket, api *kubernetes.Clientset) {
	t.Helper()
	ctx, home, timeline := t.Context(), h.Status.ControlPlaneNamespace, h.Status.BackupPolicy.Window.Timeline
	if full() {
		etcd := h.etcd(t).dial(t, -1)
		for i := range 380 {
			_, err := etcd.Put(ctx, fmt.Sprint("/junk/", i), string(storetest.Bytes(256<<10+i)))
			must(t, err)
		}
	}
	factory := informers.NewSharedInformerFactory(api, 0)
	namespaces := factory.Core().V1().Namespaces().Lister()
	factory.Start(ctx.Done())
	informerSees := func(name string, present bool) {
		eventually(t, func(context.Context) error {
			_, err := namespaces.Get(name)
			return expect(apierrors.IsNotFound(err) != present, fmt.Sprint(name, ": ", err))
		})
	}
	add := func(name string) {
		_, err := api.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: objects.Named("", name)}, metav1.CreateOptions{})
		must(t, err)
		informerSees(name, true)
	}
	add("precious")
	time.Sleep(3 * time.Second)
	replacements := []string{"clusters-shop", home, "2030-01-02T15:04:05Z", time.Now().Format(time.RFC3339Nano)}
	must(t, api.CoreV1().Namespaces().Delete(ctx, "precious", metav1.DeleteOptions{}))
	add("later")
	informerSees("precious", false)

	tried := runRestore(t, fromRunbook(t, &v1beta1.HCPEtcdRestore{}, "mistake", 0, replacements...), v1beta1.DryRunSucceededReason, "every later write")
	must(t, expect(*tried.Status.Plan.LostRevisions > 1, tried.Status))
	informerSees("later", true)

	measure := downtime(ctx, api)
	r := runRestore(t, fromRunbook(t, &v1beta1.HCPEtcdRestore{}, "mistake", 1, replacements...), v1beta1.RestoreSucceededReason, "")
	t.Logf("the API was away for %s, with a database of %d MB", measure().Round(100*time.Millisecond), h.etcd(t).Status.DatabaseSizeBytes/1e6)
	must(t, expect(r.Status.Plan.Revision == tried.Status.Plan.Revision && b.holds(t, "/registry/namespaces/later", "--backup", string(r.Status.SavedBackupID)), r.Status))
	informerSees("precious", true)
	informerSees("later", false)
	await(t, h.HostedCluster, func() error {
		window := h.Status.BackupPolicy.Window
		return expect(window.Timeline != "" && window.Timeline != timeline, h.Status.BackupPolicy)
	})

	remove(t, r)
	runRestore(t, fromRunbook(t, &v1beta1.HCPEtcdRestore{}, "mistake", 1, replacements...), v1beta1.RestoreRejectedReason, "made before")
	h.settle(t)
}
