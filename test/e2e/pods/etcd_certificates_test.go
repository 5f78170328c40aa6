//go:build e2e && linux

package pods

import (
	"bytes"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func TestManagedEtcdOwnCertificates(t *testing.T) {
	t.Parallel()
	ref := v1beta1.SecretReference{Name: "own"}
	e := draftEtcd(t, v1beta1.ManagedEtcdSpec{Replicas: new(int32(3)), TLS: v1beta1.ManagedEtcdTLS{ServerSecret: ref, ClientSecret: ref, PeerSecret: ref}})
	issue := func(hosts ...string) map[string][]byte {
		bundle, err := certs.New(hosts...)
		must(t, err)
		return bundle.SecretData()
	}
	create(t, e.HCPEtcdCluster)
	e.awaitError(t, v1beta1.CertificatesUnusableCode, `"own" not found`)
	own := &corev1.Secret{ObjectMeta: objects.Named(e.Namespace, ref.Name), Data: issue(e.names.ClientHost(), e.names.Host("*"))}
	create(t, own)
	e.settle(t)
	w := startWriter(t, e)

	step(t, "certificates for other names reach no member", func(t *testing.T) {
		pods := e.podUIDs(t)
		edit(t, own, func() { own.Data = issue("elsewhere") })
		e.awaitError(t, v1beta1.CertificatesUnusableCode, "not "+e.names.ClientHost())
		w.verify(t)
		must(t, expect(slices.Equal(pods, e.podUIDs(t)), "a pod was replaced"))
	})
	step(t, "another CA takes over without a loss of quorum", func(t *testing.T) {
		edit(t, own, func() { own.Data = issue(e.names.ClientHost(), e.names.Host("*")) })
		inUse := &corev1.Secret{ObjectMeta: objects.Named(e.Namespace, e.names.ClientSecret())}
		for _, key := range []string{corev1.TLSCertKey, "ca.crt"} {
			await(t, inUse, func() error { return expect(bytes.Equal(inUse.Data[key], own.Data[key]), key+" is the old one") })
		}
		e.await(t, func() error { return expect(e.Status.UpdatedReplicas < 3, e.Status) })
		e.settle(t)
		w.verify(t)
	})
}
