package etcdtls

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/pki"
)

// Domains has a CA for each kind of connection, so that no client can pass for a member.
type Domains struct{ Client, Peer pki.Domain }

// Supplied reads the Secrets that a managed etcd's spec names, and checks each as the other end of its connections will.
func Supplied(ctx context.Context, from client.Reader, names naming.Etcd, spec v1beta1.ManagedEtcdTLS, now time.Time) (Domains, error) {
	var faults []error
	read := func(field string, ref v1beta1.SecretReference, ca v1beta1.CAReference, hosts []string, usages ...x509.ExtKeyUsage) (roots []byte, pair pki.Pair) {
		secret, err := withCA(ctx, from, client.ObjectKey{Namespace: names.Namespace, Name: ref.Name}, ca)
		if err == nil {
			_, err = Config(secret)
		}
		layout := LayoutOf(secret)
		roots, pair = pki.JoinRoots(secret.Data[layout.CA]), pki.Pair{Cert: secret.Data[layout.Cert], Key: secret.Data[layout.Key]}
		for _, usage := range usages {
			if err == nil {
				err = pair.Verify(roots, usage, now, hosts...)
			}
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("tls.%s %q: %w", field, ref.Name, err))
		}
		return roots, pair
	}
	anyMember := names.Host(names.Pod(4)) // The last that there can be.
	serverRoots, server := read("serverSecret", spec.ServerSecret, spec.ClientCA, []string{names.ClientHost(), anyMember}, x509.ExtKeyUsageServerAuth)
	clientRoots, ownClient := read("clientSecret", spec.ClientSecret, spec.ClientCA, nil, x509.ExtKeyUsageClientAuth)
	peerRoots, peer := read("peerSecret", spec.PeerSecret, spec.PeerCA, []string{anyMember}, x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth)
	return Domains{
		Client: pki.Domain{Roots: pki.JoinRoots(serverRoots, clientRoots), Server: server, Client: ownClient},
		Peer:   pki.Domain{Roots: peerRoots, Server: peer, Client: peer},
	}, errors.Join(faults...)
}

// withCA reads a Secret, and gives it the CA from another if one is named.
func withCA(ctx context.Context, from client.Reader, key client.ObjectKey, ca v1beta1.CAReference) (*corev1.Secret, error) {
	secret, authority := &corev1.Secret{}, &corev1.Secret{}
	if err := from.Get(ctx, key, secret); err != nil || ca.Name == "" {
		return secret, err
	}
	if err := from.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: ca.Name}, authority); err != nil {
		return secret, err
	}
	if len(authority.Data[ca.Key]) == 0 {
		return secret, fmt.Errorf("its CA's Secret %q has no key %s", ca.Name, ca.Key)
	}
	layout := LayoutOf(secret)
	secret.Data = map[string][]byte{layout.CA: authority.Data[ca.Key], layout.Cert: secret.Data[layout.Cert], layout.Key: secret.Data[layout.Key]}
	return secret, nil
}

// ForClients is the Secret that a client of the domain needs.
func ForClients(domain pki.Domain) *corev1.Secret {
	return &corev1.Secret{Data: map[string][]byte{"ca.crt": domain.Roots, corev1.TLSCertKey: domain.Client.Cert, corev1.TLSPrivateKeyKey: domain.Client.Key}}
}
