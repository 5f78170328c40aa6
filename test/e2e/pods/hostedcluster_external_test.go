//go:build e2e && linux

package pods

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/proxy"
)

func TestHostedClusterOnExternalEtcd(t *testing.T) {
	t.Parallel()
	bundle, err := certs.New(node.Address)
	must(t, err)
	etcd, namespace := etcdtest.New(t, etcdtest.Options{Members: 3, Certs: bundle}), newNamespace(t)
	var endpoints []string
	for _, endpoint := range etcd.Endpoints() {
		endpoints = append(endpoints, proxy.Expose(t, node.Address, endpoint))
	}
	credentials := objects.EtcdSecret(namespace, etcd)
	h := draftHosted(t, namespace, "first", v1beta1.HostedClusterSpec{Etcd: objects.EtcdSpec(endpoints)})
	create(t, credentials, h.HostedCluster)
	h.settle(t)
	api := h.api(t)
	must(t, expect(len(podsOf(t, h.Status.ControlPlaneNamespace, "etcd")) == 0, "an etcd was made"))

	step(t, "the API server outlasts the first endpoint", func(t *testing.T) {
		etcd.Members[0].Kill()
		awaitCondition(t, h.etcd(t).HCPEtcdCluster, v1beta1.AllMembersReady, metav1.ConditionFalse, "")
		putSecret(t, api, "kept", "yes")
		must(t, etcd.Resume(t.Context(), etcd.Members[0]))
	})
	step(t, "it is replaced when the credentials change, if they work", func(t *testing.T) {
		old := podsOf(t, h.Status.ControlPlaneNamespace, "kube-apiserver")[0]
		stranger, err := certs.New(node.Address)
		must(t, err)
		edit(t, credentials, func() { credentials.Data = stranger.SecretData() })
		h.await(t, v1beta1.EtcdAvailable, metav1.ConditionFalse, "")
		mounted := read(t, &corev1.Secret{ObjectMeta: objects.Named(h.Status.ControlPlaneNamespace, "kube-apiserver-etcd")})
		must(t, expect(slices.Equal(mounted.Data["ca.crt"], bundle.CA), "certificates that etcd refuses have reached the API server"))
		edit(t, credentials, func() {
			credentials.Data = bundle.SecretData()
			credentials.Data["ca.crt"] = slices.Concat(bundle.CA, stranger.CA)
		})
		must(t, management.AwaitGone(t.Context(), &old))
		h.settle(t)
		wantSecret(t, api, "kept", "yes")
	})
	step(t, "a second HostedCluster is refused", func(t *testing.T) {
		second := draftHosted(t, namespace, "second", v1beta1.HostedClusterSpec{Etcd: objects.EtcdSpec(endpoints[1:])})
		create(t, second.HostedCluster)
		message := second.await(t, v1beta1.Available, metav1.ConditionFalse, v1beta1.EtcdClaimedReason)
		must(t, expect(strings.Contains(message, namespace+"/first") && len(podsOf(t, second.Status.ControlPlaneNamespace, "kube-apiserver")) == 0, message))
	})
	step(t, "deletion leaves the data", func(t *testing.T) {
		remove(t, h.HostedCluster)
		must(t, management.AwaitGone(t.Context(), &corev1.Namespace{ObjectMeta: objects.Named("", h.Status.ControlPlaneNamespace)}))
		found, err := etcd.Client.Get(t.Context(), "/registry/secrets/default/kept")
		must(t, err)
		must(t, expect(found.Count == 1, found))
	})
}
