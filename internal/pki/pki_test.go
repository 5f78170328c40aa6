package pki

import (
	"bytes"
	"crypto/x509"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func issue(t *testing.T, data map[string][]byte, request string, now time.Time, hosts ...string) Domain {
	t.Helper()
	issuer := NewIssuer(data, request, now)
	domain := issuer.Domain("d", Identity{Hosts: append(hosts, "*.peers", "10.0.0.1")}, Identity{Name: "client"})
	if err := issuer.Err(); err != nil {
		t.Fatal(err)
	}
	return domain
}

func TestCertificatesAreRenewedOnlyForACause(t *testing.T) {
	const day = 24 * time.Hour
	start, first := time.Now(), map[string][]byte{}
	old := issue(t, first, "1", start)
	for name, c := range map[string]struct {
		request    string
		after      time.Duration
		hosts      []string
		leaf, root bool
	}{
		"nothing":                     {request: "1", after: 240 * day},
		"the request is taken back":   {},
		"two thirds of a leaf's life": {after: 245 * day, leaf: true},
		"two thirds of the CA's life": {after: 2500 * day, leaf: true, root: true},
		"a new host":                  {hosts: []string{"API.example.com"}, leaf: true},
		"a new request":               {request: "2", leaf: true, root: true},
	} {
		now := start.Add(c.after)
		got := issue(t, maps.Clone(first), c.request, now, c.hosts...)
		if bytes.Equal(got.Server.Cert, old.Server.Cert) == c.leaf || bytes.Equal(got.Roots, old.Roots) == c.root {
			t.Errorf("%s: want the leaf renewed %t, and the CA %t", name, c.leaf, c.root)
		}
		if err := got.Server.Verify(old.Roots, x509.ExtKeyUsageServerAuth, now, append(c.hosts, "a.peers")...); err != nil {
			t.Errorf("%s: a holder of the old CA gets %v", name, err)
		}
	}
}

func TestADamagedCAIsNotReplaced(t *testing.T) {
	data := map[string][]byte{}
	issue(t, data, "", time.Now())
	delete(data, "d-ca.key")
	issuer := NewIssuer(data, "", time.Now())
	if issuer.CA("d-ca"); issuer.Err() == nil || !strings.Contains(issuer.Err().Error(), "d-ca.key") {
		t.Errorf("got %v", issuer.Err())
	}
}

// Parties load the state in use at random moments, while what is wanted keeps changing.
func TestEveryTwoPartiesTrustEachOtherThroughout(t *testing.T) {
	now := time.Now()
	for seed := range uint64(10) {
		random, data := rand.New(rand.NewPCG(seed, 0)), map[string][]byte{}
		wanted := issue(t, data, "", now)
		inUse := Domain{}.Toward(wanted, false, now)
		parties := []Domain{inUse, inUse, inUse}
		same := func(a, b Domain) bool {
			return bytes.Equal(a.Roots, b.Roots) && bytes.Equal(a.Server.Cert, b.Server.Cert)
		}
		for step := range 120 {
			if dice := random.IntN(20); step < 60 && dice < 2 {
				if dice == 0 {
					clear(data) // Another CA.
				}
				wanted = issue(t, data, string(rune('a'+step)), now)
			}
			inUse = inUse.Toward(wanted, same(parties[0], inUse) && same(parties[1], inUse) && same(parties[2], inUse), now)
			loaded := random.IntN(len(parties))
			parties[loaded] = inUse
			// A running etcd keeps its CAs, but shows the files' newest certificates.
			for _, party := range parties {
				if !party.trusts(inUse, now) || !inUse.trusts(party, now) {
					t.Fatalf("seed %d, step %d: a party is shut out", seed, step)
				}
			}
		}
		if !same(inUse, wanted) {
			t.Errorf("seed %d: the wanted certificates are not reached", seed)
		}
	}
}
