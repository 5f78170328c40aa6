// Package pki makes and renews certificates, and moves a running cluster from one set of them to another.
package pki

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"k8s.io/client-go/util/keyutil"
)

const (
	caLife   = 10 * 365 * 24 * time.Hour
	leafLife = 365 * 24 * time.Hour
	// skew lets a machine whose clock is behind accept a new certificate.
	skew = time.Hour

	renewalKey = "renewal"
)

// Pair is a certificate and its key, in PEM.
type Pair struct {
	Cert, Key []byte
}

// Issuer keeps certificates in a Secret's data, as NAME.crt and NAME.key. It leaves alone those that are still good.
type Issuer struct {
	data  map[string][]byte
	now   time.Time
	renew bool
	err   error
}

// NewIssuer works on data in place. If request is not the one that it was last given, it renews everything.
func NewIssuer(data map[string][]byte, request string, now time.Time) *Issuer {
	i := &Issuer{data: data, now: now, renew: request != "" && request != string(data[renewalKey])}
	if i.renew {
		data[renewalKey] = []byte(request)
	}
	return i
}

// Err is whatever has gone wrong so far. After an error, the data must not be stored.
func (i *Issuer) Err() error { return i.err }

// Stored returns the pair of that name in a Secret's data.
func Stored(data map[string][]byte, name string) Pair {
	return Pair{Cert: data[name+".crt"], Key: data[name+".key"]}
}

// Store puts the pair into a Secret's data.
func (p Pair) Store(data map[string][]byte, name string) {
	data[name+".crt"], data[name+".key"] = p.Cert, p.Key
}

// CA makes sure of a certificate authority. It is renewed with the same name and key, so those who have only its
// earlier certificate go on trusting what it signs.
func (i *Issuer) CA(name string) {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name + " " + rand.Text()[:8]}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	stored := Stored(i.data, name)
	if stored.Cert == nil && stored.Key == nil {
		key := i.newKey()
		i.issue(name, template, caLife, key, template, key)
		return
	}
	old, err := tls.X509KeyPair(stored.Cert, stored.Key)
	if err != nil {
		// A new CA in its place would shut out every client.
		i.err = errors.Join(i.err, fmt.Errorf("%[1]s.crt and %[1]s.key: %w", name, err))
	} else if key, _ := old.PrivateKey.(crypto.Signer); i.due(old.Leaf) {
		template.RawSubject, template.SubjectKeyId = old.Leaf.RawSubject, old.Leaf.SubjectKeyId
		i.issue(name, template, caLife, key, template, key)
	}
}

// SigningKey makes sure of a key for ServiceAccount tokens, which is never renewed. It is RSA, since not every cloud
// that trusts such tokens takes another kind.
func (i *Issuer) SigningKey(name string) {
	if i.data[name+".key"] != nil {
		return
	}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err == nil {
		i.data[name+".key"], err = keyutil.MarshalPrivateKeyToPEM(key)
	}
	i.err = errors.Join(i.err, err)
}

// Identity is what a certificate says of its holder. One with hosts is for a server, and one without for a client.
type Identity struct {
	Name   string
	Groups []string
	Hosts  []string
}

// Leaf makes sure of a certificate from a CA of this Issuer.
func (i *Issuer) Leaf(name, ca string, id Identity) {
	stored := Stored(i.data, ca)
	parent, err := tls.X509KeyPair(stored.Cert, stored.Key)
	if err != nil {
		return // CA has reported it.
	}
	stored = Stored(i.data, name)
	if old, err := tls.X509KeyPair(stored.Cert, stored.Key); err == nil && !i.due(old.Leaf) && old.Leaf.CheckSignatureFrom(parent.Leaf) == nil &&
		!slices.ContainsFunc(id.Hosts, func(host string) bool {
			return !slices.Contains(old.Leaf.DNSNames, host) && old.Leaf.VerifyHostname(host) != nil
		}) {
		return
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: id.Name, Organization: id.Groups}, KeyUsage: x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	for _, host := range id.Hosts {
		template.ExtKeyUsage[0] = x509.ExtKeyUsageServerAuth
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	signer, _ := parent.PrivateKey.(crypto.Signer)
	i.issue(name, template, leafLife, i.newKey(), parent.Leaf, signer)
}

func (i *Issuer) due(cert *x509.Certificate) bool {
	return i.renew || i.now.After(cert.NotAfter.Add(-cert.NotAfter.Sub(cert.NotBefore)/3))
}

func (i *Issuer) newKey() crypto.Signer {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	i.err = errors.Join(i.err, err)
	return key
}

func (i *Issuer) issue(name string, template *x509.Certificate, life time.Duration, key crypto.Signer, parent *x509.Certificate, signer crypto.Signer) {
	template.NotBefore, template.NotAfter = i.now.Add(-skew), i.now.Add(life)
	der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	if i.err = errors.Join(i.err, err, keyErr); i.err == nil {
		Pair{Cert: encode(der), Key: keyPEM}.Store(i.data, name)
	}
}

func encode(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
