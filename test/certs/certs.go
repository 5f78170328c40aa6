// Package certs issues throwaway certificates for servers on loopback and their clients.
package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"
)

// Bundle is a new CA's certificate, and one key pair from it that serves for both ends of a connection.
type Bundle struct {
	CA, Cert, Key []byte
}

// Files is where a Bundle was written.
type Files struct {
	CA, Cert, Key string
}

// New issues a Bundle valid for localhost, 127.0.0.1 and any further names or addresses. Its common name is etcd's
// administrator, root.
func New(hosts ...string) (Bundle, error) {
	ca := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test CA " + rand.Text()}, IsCA: true, BasicConstraintsValid: true,
		KeyUsage: x509.KeyUsageCertSign,
	}
	caPEM, caKey, err := issue(ca, ca, nil)
	if err != nil {
		return Bundle{}, err
	}
	leaf := &x509.Certificate{
		Subject: pkix.Name{CommonName: "root"}, KeyUsage: x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	for _, host := range append([]string{"localhost", "127.0.0.1"}, hosts...) {
		if ip := net.ParseIP(host); ip != nil {
			leaf.IPAddresses = append(leaf.IPAddresses, ip)
		} else {
			leaf.DNSNames = append(leaf.DNSNames, host)
		}
	}
	certPEM, key, err := issue(leaf, ca, caKey)
	if err != nil {
		return Bundle{}, err
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	return Bundle{CA: caPEM, Cert: certPEM, Key: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})}, err
}

// issue signs template for a new key. With no signer, the certificate signs itself.
func issue(template, parent *x509.Certificate, signer *ecdsa.PrivateKey) ([]byte, *ecdsa.PrivateKey, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	if signer == nil {
		signer = key
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(1, 0, 0)
	der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), key, err
}

// Write puts the three PEM files into dir.
func (b Bundle) Write(dir string) (Files, error) {
	f := Files{CA: filepath.Join(dir, "ca.crt"), Cert: filepath.Join(dir, "tls.crt"), Key: filepath.Join(dir, "tls.key")}
	return f, errors.Join(os.MkdirAll(dir, 0o700),
		os.WriteFile(f.CA, b.CA, 0o600), os.WriteFile(f.Cert, b.Cert, 0o600), os.WriteFile(f.Key, b.Key, 0o600))
}

// SecretData is the Bundle as the data of a Kubernetes TLS Secret.
func (b Bundle) SecretData() map[string][]byte {
	return map[string][]byte{"ca.crt": b.CA, "tls.crt": b.Cert, "tls.key": b.Key}
}

// TLS is a configuration that presents the key pair and trusts only the CA.
func (b Bundle) TLS() (*tls.Config, error) {
	pair, err := tls.X509KeyPair(b.Cert, b.Key)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(b.CA)
	return &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: roots, MinVersion: tls.VersionTLS12}, err
}
