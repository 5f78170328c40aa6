package hcpetcdcluster

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/pki"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

const clientDomain, peerDomain = "client", "peer"

var errNoCertificates = errors.New("there are no certificates yet")

// applyCertificates moves those in use one step towards the wanted ones. It leaves access empty if there are none.
func (p *pass) applyCertificates(ctx context.Context) error {
	var wanted etcdtls.Domains
	var refusal, err error
	if p.make.Spec.TLS != (v1beta1.ManagedEtcdTLS{}) {
		wanted, refusal = etcdtls.Supplied(ctx, p.client.Finder(), p.make.Etcd, p.make.Spec.TLS, p.view.Now)
		p.fault(v1beta1.CertificatesUnusableCode, refusal)
	} else if wanted, err = p.issueCertificates(ctx); err != nil {
		return err
	}
	var clients corev1.PodList
	if err := p.client.List(ctx, &clients, client.InNamespace(p.make.Namespace), client.MatchingLabels{naming.EtcdClientLabel: p.make.Name}); err != nil {
		return err
	}
	inUse, err := apply.Secret(ctx, p.client, p.owner, p.make.Meta(p.make.MemberSecret()), func(data map[string][]byte) error {
		if refusal == nil {
			settled := p.allHaveLoaded(data, clients.Items)
			pki.StoredDomain(data, clientDomain).Toward(wanted.Client, settled, p.view.Now).Store(data, clientDomain)
			pki.StoredDomain(data, peerDomain).Toward(wanted.Peer, settled, p.view.Now).Store(data, peerDomain)
		} else if len(data) == 0 {
			return errNoCertificates
		}
		return nil
	})
	if errors.Is(err, errNoCertificates) {
		return nil
	} else if err != nil {
		return err
	}
	forClients := clientSecret(inUse)
	forClients.ObjectMeta = p.make.Meta(p.make.ClientSecret())
	if _, err := apply.Object(ctx, p.client, p.owner, forClients.DeepCopy(), func(existing *corev1.Secret) { existing.Data = forClients.Data }); err != nil {
		return err
	}
	inClients, inPeers := pki.StoredDomain(inUse, clientDomain), pki.StoredDomain(inUse, peerDomain)
	p.certificates, p.expiry = membersHash(inUse), firstExpiry(inClients.Server.Cert, inClients.Client.Cert, inPeers.Server.Cert, inPeers.Client.Cert)
	p.access.TLS, err = etcdtls.Config(forClients)
	return err
}

func clientSecret(inUse map[string][]byte) *corev1.Secret {
	return etcdtls.ForClients(pki.StoredDomain(inUse, clientDomain))
}

// firstExpiry takes chains of certificates in PEM, and is nil if there are none.
func firstExpiry(chains ...[]byte) *metav1.Time {
	certificates, err := certutil.ParseCertsPEM(bytes.Join(chains, []byte("\n")))
	if err != nil {
		return nil
	}
	return &metav1.Time{Time: slices.MinFunc(certificates, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) }).NotAfter}
}

func membersHash(inUse map[string][]byte) string {
	return apply.HashKeys(inUse, etcd.MountedKeys...)
}

// allHaveLoaded goes by what each pod was started with, since etcd and the API server read their CAs only then.
func (p *pass) allHaveLoaded(inUse map[string][]byte, clients []corev1.Pod) bool {
	members, credentials := membersHash(inUse), etcdtls.Hash(clientSecret(inUse))
	return !slices.ContainsFunc(p.pods[:], func(pod *corev1.Pod) bool {
		return pod != nil && pod.Annotations[etcd.CertificatesAnnotation] != members
	}) &&
		!slices.ContainsFunc(clients, func(pod corev1.Pod) bool {
			return !podspec.Ended(&pod) && pod.Annotations[naming.EtcdCredentialsAnnotation] != credentials
		})
}

func (p *pass) issueCertificates(ctx context.Context) (issued etcdtls.Domains, err error) {
	service, members := p.make.ClientService(), p.make.Host("*")
	_, err = apply.Secret(ctx, p.client, p.owner, p.make.Meta(p.make.IssuerSecret()), func(data map[string][]byte) error {
		issuer := pki.NewIssuer(data, p.cluster.Annotations[v1beta1.RenewCertificatesAnnotation], p.view.Now)
		hosts := []string{
			service, service + "." + p.make.Namespace, p.make.ClientHost(), p.make.ClientHost() + ".cluster.local",
			members, members + ".cluster.local", "localhost", "127.0.0.1", "::1",
		}
		// Should someone turn on etcd's user authentication, the operator is its administrator.
		issued.Client = issuer.Domain(clientDomain, pki.Identity{Name: "etcd", Hosts: hosts}, pki.Identity{Name: "root"})
		issued.Peer = issuer.Domain(peerDomain, pki.Identity{Name: "etcd-peer", Hosts: []string{members}}, pki.Identity{Name: "etcd-peer"})
		return issuer.Err()
	})
	return issued, err
}
