// Package etcdtls reads the Secret that holds an etcd client's certificates.
package etcdtls

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/apply"
)

// Layout is the names under which a Secret holds the three PEM files.
type Layout struct {
	CA, Cert, Key string
}

var (
	hypershiftLayout = Layout{CA: "etcd-client-ca.crt", Cert: "etcd-client.crt", Key: "etcd-client.key"}
	kubernetesLayout = Layout{CA: "ca.crt", Cert: corev1.TLSCertKey, Key: corev1.TLSPrivateKeyKey}
)

// LayoutOf returns the layout that the Secret has, or the one that it is nearest to.
func LayoutOf(secret *corev1.Secret) Layout {
	if len(kubernetesLayout.Missing(secret)) < len(hypershiftLayout.Missing(secret)) {
		return kubernetesLayout
	}
	return hypershiftLayout
}

// Keys lists the layout's key names.
func (l Layout) Keys() []string {
	return []string{l.CA, l.Cert, l.Key}
}

// Missing lists the layout's keys that are absent or empty in the Secret.
func (l Layout) Missing(secret *corev1.Secret) []string {
	var missing []string
	for _, key := range l.Keys() {
		if len(secret.Data[key]) == 0 {
			missing = append(missing, key)
		}
	}
	return missing
}

// Hash changes when the Secret's certificates do.
func Hash(secret *corev1.Secret) string {
	return apply.HashKeys(secret.Data, LayoutOf(secret).Keys()...)
}

// Config builds a client configuration that trusts only the Secret's CA. Errors name keys and never quote them.
func Config(secret *corev1.Secret) (*tls.Config, error) {
	layout := LayoutOf(secret)
	if missing := layout.Missing(secret); len(missing) > 0 {
		return nil, fmt.Errorf("the Secret %q has no key %s", secret.Name, strings.Join(missing, ", "))
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(secret.Data[layout.CA]) {
		return nil, fmt.Errorf("key %s of Secret %q holds no PEM certificate", layout.CA, secret.Name)
	}
	pair, err := tls.X509KeyPair(secret.Data[layout.Cert], secret.Data[layout.Key])
	if err != nil {
		return nil, fmt.Errorf("keys %s and %s of Secret %q: %w", layout.Cert, layout.Key, secret.Name, err)
	}
	return &tls.Config{RootCAs: roots, Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, nil
}
