package pki

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"slices"
	"time"

	certutil "k8s.io/client-go/util/cert"
)

// Domain is the two ends of a kind of connection, and the CAs that both trust.
type Domain struct {
	Roots          []byte
	Server, Client Pair
}

// StoredDomain reads what Domain.Store wrote.
func StoredDomain(data map[string][]byte, name string) Domain {
	return Domain{Roots: data[name+"-ca.crt"], Server: Stored(data, name+"-server"), Client: Stored(data, name+"-client")}
}

// Store puts the domain into a Secret's data.
func (d Domain) Store(data map[string][]byte, name string) {
	data[name+"-ca.crt"] = d.Roots
	d.Server.Store(data, name+"-server")
	d.Client.Store(data, name+"-client")
}

// Domain makes sure of a CA and both ends, under the names that StoredDomain reads.
func (i *Issuer) Domain(name string, server, client Identity) Domain {
	i.CA(name + "-ca")
	i.Leaf(name+"-server", name+"-ca", server)
	i.Leaf(name+"-client", name+"-ca", client)
	return StoredDomain(i.data, name)
}

// Toward is the next state on the way from d, which is in use, to wanted. Each is safe while parties on the state
// before it remain: first all trust both CAs, then all show the new certificates, and only then is the old CA dropped.
// settled says that every party has loaded d.
func (d Domain) Toward(wanted Domain, settled bool, now time.Time) Domain {
	switch {
	case settled && d.trusts(wanted, now) && wanted.trusts(d, now) || !d.trusts(d, now):
		return wanted
	case !d.trusts(wanted, now):
		d.Roots = JoinRoots(d.Roots, wanted.Roots)
	case settled || sameIssuer(d.Server, wanted.Server) && sameIssuer(d.Client, wanted.Client):
		d.Server, d.Client = wanted.Server, wanted.Client
	}
	return d
}

func (d Domain) trusts(other Domain, now time.Time) bool {
	return other.Server.Verify(d.Roots, x509.ExtKeyUsageServerAuth, now) == nil && other.Client.Verify(d.Roots, x509.ExtKeyUsageClientAuth, now) == nil
}

// Verify reports why a peer that trusts roots would refuse the pair, in that role or under any of those names.
func (p Pair) Verify(roots []byte, usage x509.ExtKeyUsage, now time.Time, hosts ...string) error {
	pair, err := tls.X509KeyPair(p.Cert, p.Key)
	if err != nil {
		return err
	}
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), CurrentTime: now, KeyUsages: []x509.ExtKeyUsage{usage}}
	if !options.Roots.AppendCertsFromPEM(roots) {
		return errors.New("its CA is not a PEM certificate")
	}
	options.Intermediates.AppendCertsFromPEM(p.Cert)
	if _, err := pair.Leaf.Verify(options); err != nil {
		return err
	}
	for _, host := range hosts {
		if err := pair.Leaf.VerifyHostname(host); err != nil {
			return err
		}
	}
	return nil
}

func sameIssuer(a, b Pair) bool {
	x, errX := certutil.ParseCertsPEM(a.Cert)
	y, errY := certutil.ParseCertsPEM(b.Cert)
	return errX == nil && errY == nil && len(x[0].AuthorityKeyId) > 0 &&
		bytes.Equal(x[0].RawIssuer, y[0].RawIssuer) && bytes.Equal(x[0].AuthorityKeyId, y[0].AuthorityKeyId)
}

// JoinRoots lists the certificates of several bundles, each once. One that cannot be parsed adds nothing.
func JoinRoots(bundles ...[]byte) []byte {
	var all [][]byte
	for _, bundle := range bundles {
		certs, _ := certutil.ParseCertsPEM(bundle)
		for _, cert := range certs {
			if text := encode(cert.Raw); !slices.ContainsFunc(all, func(other []byte) bool { return bytes.Equal(other, text) }) {
				all = append(all, text)
			}
		}
	}
	return bytes.Join(all, nil)
}
