package hcpetcdcluster

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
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

// domains has a CA for each kind of connection, so that no client can pass for a member.
type domains struct{ client, peer pki.Domain }

var errNoCertificates = errors.New("there are no certificates yet")

// applyCertificates moves those in use one step towards the wanted ones. It leaves access empty if there are none.
func (p *pass) applyCertificates(ctx context.Context) error {
	var wanted domains
	var refusal, err error
	if p.make.Spec.TLS != (v1beta1.ManagedEtcdTLS{}) {
		wanted, refusal = p.suppliedCertificates(ctx)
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
			pki.StoredDomain(data, clientDomain).Toward(wanted.client, settled, p.view.Now).Store(data, clientDomain)
			pki.StoredDomain(data, peerDomain).Toward(wanted.peer, settled, p.view.Now).Store(data, peerDomain)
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
	p.certificates = membersHash(inUse)
	p.access.TLS, err = etcdtls.Config(forClients)
	return err
}

func clientSecret(inUse map[string][]byte) *corev1.Secret {
	domain := pki.StoredDomain(inUse, clientDomain)
	return &corev1.Secret{Data: map[string][]byte{"ca.crt": domain.Roots, corev1.TLSCertKey: domain.Client.Cert, corev1.TLSPrivateKeyKey: domain.Client.Key}}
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

func (p *pass) issueCertificates(ctx context.Context) (issued domains, err error) {
	service, members := p.make.ClientService(), p.make.Host("*")
	_, err = apply.Secret(ctx, p.client, p.owner, p.make.Meta(p.make.IssuerSecret()), func(data map[string][]byte) error {
		issuer := pki.NewIssuer(data, p.cluster.Annotations[v1beta1.RenewCertificatesAnnotation], p.view.Now)
		hosts := []string{
			service, service + "." + p.make.Namespace, p.make.ClientHost(), p.make.ClientHost() + ".cluster.local",
			members, members + ".cluster.local", "localhost", "127.0.0.1", "::1",
		}
		// Should someone turn on etcd's user authentication, the operator is its administrator.
		issued.client = issuer.Domain(clientDomain, pki.Identity{Name: "etcd", Hosts: hosts}, pki.Identity{Name: "root"})
		issued.peer = issuer.Domain(peerDomain, pki.Identity{Name: "etcd-peer", Hosts: []string{members}}, pki.Identity{Name: "etcd-peer"})
		return issuer.Err()
	})
	return issued, err
}

// suppliedCertificates reads the user's Secrets, and checks each as the other end of its connections will.
func (p *pass) suppliedCertificates(ctx context.Context) (domains, error) {
	var faults []error
	read := func(field string, ref v1beta1.SecretReference, hosts []string, usages ...x509.ExtKeyUsage) (roots []byte, pair pki.Pair) {
		var secret corev1.Secret
		err := p.client.Find(ctx, client.ObjectKey{Namespace: p.make.Namespace, Name: ref.Name}, &secret)
		if err == nil {
			_, err = etcdtls.Config(&secret)
		}
		layout := etcdtls.LayoutOf(&secret)
		roots, pair = pki.JoinRoots(secret.Data[layout.CA]), pki.Pair{Cert: secret.Data[layout.Cert], Key: secret.Data[layout.Key]}
		for _, usage := range usages {
			if err == nil {
				err = pair.Verify(roots, usage, p.view.Now, hosts...)
			}
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("tls.%s %q: %w", field, ref.Name, err))
		}
		return roots, pair
	}
	tls, anyMember := p.make.Spec.TLS, p.make.Host(p.make.Pod(4))
	serverRoots, server := read("serverSecret", tls.ServerSecret, []string{p.make.ClientHost(), anyMember}, x509.ExtKeyUsageServerAuth)
	clientRoots, ownClient := read("clientSecret", tls.ClientSecret, nil, x509.ExtKeyUsageClientAuth)
	peerRoots, peer := read("peerSecret", tls.PeerSecret, []string{anyMember}, x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth)
	return domains{
		client: pki.Domain{Roots: pki.JoinRoots(serverRoots, clientRoots), Server: server, Client: ownClient},
		peer:   pki.Domain{Roots: peerRoots, Server: peer, Client: peer},
	}, errors.Join(faults...)
}
