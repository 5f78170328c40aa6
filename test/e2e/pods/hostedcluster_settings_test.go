//go:build e2e && linux

package pods

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/keyring"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func TestHostedClusterSettings(t *testing.T) {
	t.Parallel()
	const issuer = "https://oidc.example.com/shop"
	namespace := newNamespace(t)
	key := func(name, value string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: objects.Named(namespace, name), Data: map[string][]byte{v1beta1.AESCBCKeySecretKey: []byte(value)}}
	}
	publish := func(strategy v1beta1.ServicePublishingStrategy) []v1beta1.ServicePublishingStrategyMapping {
		return []v1beta1.ServicePublishingStrategyMapping{{Service: v1beta1.APIServer, ServicePublishingStrategy: strategy}}
	}
	h := draftHosted(t, namespace, "shop", v1beta1.HostedClusterSpec{
		IssuerURL:        issuer,
		Networking:       v1beta1.ClusterNetworking{ServiceNetwork: []v1beta1.ServiceNetworkEntry{{CIDR: "10.77.0.0/24"}}},
		Services:         publish(v1beta1.ServicePublishingStrategy{Type: v1beta1.NodePort, NodePort: v1beta1.NodePortPublishingStrategy{Address: node.Address}}),
		SecretEncryption: v1beta1.SecretEncryptionSpec{AESCBC: v1beta1.AESCBCSpec{ActiveKey: v1beta1.SecretReference{Name: "first"}}},
	})
	first, second := key("first", "too short"), key("second", strings.Repeat("2", 32)+"\n")
	create(t, first, second, h.HostedCluster)

	step(t, "no API server starts without its key", func(t *testing.T) {
		h.await(t, v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
		message := h.await(t, v1beta1.Available, metav1.ConditionFalse, v1beta1.NotReadyReason)
		must(t, expect(strings.Contains(message, "holds 9 bytes") && len(podsOf(t, h.Status.ControlPlaneNamespace, "kube-apiserver")) == 0, message))
		edit(t, first, func() { first.Data[v1beta1.AESCBCKeySecretKey] = []byte(strings.Repeat("1", 32)) })
		h.settle(t)
	})
	api := h.api(t)
	step(t, "the node port, issuer and service network apply", func(t *testing.T) {
		must(t, expect(h.Status.ControlPlaneEndpoint.Host == node.Address && h.Status.ControlPlaneEndpoint.Port >= 30000, h.Status))
		discovery, err := api.RESTClient().Get().AbsPath("/.well-known/openid-configuration").DoRaw(t.Context())
		must(t, err)
		service, err := api.CoreV1().Services("default").Get(t.Context(), "kubernetes", metav1.GetOptions{})
		must(t, err)
		must(t, expect(strings.Contains(string(discovery), `"issuer":"`+issuer+`"`) && service.Spec.ClusterIP == "10.77.0.1", service))
	})
	step(t, "Secrets are encrypted, and written again under a new key", func(t *testing.T) {
		for i := range 120 {
			putSecret(t, api, fmt.Sprint("s", i), "marker")
		}
		wantEncrypted(t, h, first)
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.SecretEncryption.AESCBC.ActiveKey.Name = second.Name })
		h.await(t, v1beta1.Progressing, metav1.ConditionTrue, "")
		h.settle(t)
		wantEncrypted(t, h, second)
		wantSecret(t, api, "s0", "marker")
	})
	step(t, "a kubeconfig outlasts a renewal", func(t *testing.T) {
		old := podsOf(t, h.Status.ControlPlaneNamespace, "kube-apiserver")[0]
		edit(t, h.HostedCluster, func() { h.Annotations = map[string]string{v1beta1.RenewCertificatesAnnotation: "now"} })
		must(t, management.AwaitGone(t.Context(), &old))
		h.settle(t)
		wantSecret(t, api, "s0", "marker")
	})
	step(t, "a version with no image can be taken back, and none that has run", func(t *testing.T) {
		version := h.Spec.KubernetesVersion
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.KubernetesVersion = "1.35.999" })
		await(t, h.HostedCluster, func() error { return expect(strings.Contains(fmt.Sprint(h.Status.Conditions), "v1.35.999"), h.Status) })
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.KubernetesVersion = "1.33.0" })
		message := h.await(t, v1beta1.ReconciliationSucceeded, metav1.ConditionFalse, "")
		must(t, expect(strings.Contains(message, version+" has run"), message))
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) { spec.KubernetesVersion = version })
		h.settle(t)
	})
	step(t, "a load balancer takes over", func(t *testing.T) {
		h.edit(t, func(spec *v1beta1.HostedClusterSpec) {
			spec.Services = publish(v1beta1.ServicePublishingStrategy{Type: v1beta1.LoadBalancer})
		})
		service := &corev1.Service{ObjectMeta: objects.Named(h.Status.ControlPlaneNamespace, "kube-apiserver")}
		await(t, service, func() error { return expect(service.Spec.Type == corev1.ServiceTypeLoadBalancer, service.Spec) })
		h.await(t, v1beta1.Available, metav1.ConditionFalse, "")
		service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "10.201.0.1"}} // kube-proxy leads it to the pods.
		must(t, management.Client.Status().Update(t.Context(), service))
		await(t, h.HostedCluster, func() error { return expect(h.Status.ControlPlaneEndpoint.Host == "10.201.0.1", h.Status) })
		h.settle(t)
		wantSecret(t, h.api(t), "s0", "marker")
	})
	step(t, "it does not start empty after the loss of its namespace", func(t *testing.T) {
		must(t, management.Client.Delete(t.Context(), &corev1.Namespace{ObjectMeta: objects.Named("", h.Status.ControlPlaneNamespace)}))
		h.await(t, v1beta1.Available, metav1.ConditionFalse, v1beta1.DataLostReason)
		time.Sleep(3 * time.Second)
		h.await(t, v1beta1.EtcdAvailable, metav1.ConditionFalse, v1beta1.DataLostReason)
	})
}

func wantEncrypted(t *testing.T, h hosted, secret *corev1.Secret) {
	t.Helper()
	key, err := keyring.ParseKey(secret.Data[v1beta1.AESCBCKeySecretKey])
	must(t, err)
	stored, err := h.etcd(t).dial(t, 0).Get(t.Context(), "/registry/secrets/", clientv3.WithPrefix())
	must(t, err)
	must(t, expect(stored.Count >= 120, stored.Count))
	for _, kv := range stored.Kvs {
		must(t, expect(strings.HasPrefix(string(kv.Value), "k8s:enc:aescbc:v1:"+key.Name()+":") && !strings.Contains(string(kv.Value), "marker"), kv))
	}
}

func TestHostedClusterHighlyAvailable(t *testing.T) {
	if !full() {
		t.Skip("FULL=1 runs it")
	}
	h := draftHosted(t, newNamespace(t), "ha", v1beta1.HostedClusterSpec{ControllerAvailabilityPolicy: v1beta1.HighlyAvailable})
	create(t, h.HostedCluster)
	h.await(t, v1beta1.Available, metav1.ConditionTrue, "")
	h.await(t, v1beta1.Progressing, metav1.ConditionFalse, "")
	api, namespace := h.api(t), h.Status.ControlPlaneNamespace
	must(t, expect(h.etcd(t).Status.ReadyReplicas == 3 && len(podsOf(t, namespace, "kube-apiserver")) == 2, h.Status))

	putSecret(t, api, "kept", "yes")
	must(t, management.Client.Delete(t.Context(), &podsOf(t, namespace, "kube-apiserver")[0]))
	h.etcd(t).wipe(t, 0)
	eventually(t, func(ctx context.Context) error {
		_, err := api.CoreV1().Secrets("default").Get(ctx, "kept", metav1.GetOptions{})
		return err
	})
	h.etcd(t).awaitOperation(t, v1beta1.JoinOperation, "Done")
}
