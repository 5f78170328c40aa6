package etcdtls_test

import (
	"bytes"
	"crypto/x509"
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/test/certs"
)

func TestConfig(t *testing.T) {
	good, err1 := certs.New()
	other, err2 := certs.New()
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	crlf := func(pem []byte) []byte { return append(bytes.ReplaceAll(pem, []byte("\n"), []byte("\r\n")), "\r\n"...) }
	type data = map[string][]byte
	for situation, c := range map[string]struct {
		data    data
		wantErr string
	}{
		"HyperShift's keys":         {data: data{"etcd-client-ca.crt": good.CA, "etcd-client.crt": good.Cert, "etcd-client.key": good.Key}},
		"a TLS Secret's keys":       {data: good.SecretData()},
		"files saved on Windows":    {data: certs.Bundle{CA: crlf(good.CA), Cert: crlf(good.Cert), Key: crlf(good.Key)}.SecretData()},
		"no keys":                   {wantErr: "no key etcd-client-ca.crt, etcd-client.crt, etcd-client.key"},
		"an empty CA":               {certs.Bundle{Cert: good.Cert, Key: good.Key}.SecretData(), "no key ca.crt"},
		"a private key as the CA":   {certs.Bundle{CA: good.Key, Cert: good.Cert, Key: good.Key}.SecretData(), "key ca.crt of Secret"},
		"another certificate's key": {certs.Bundle{CA: good.CA, Cert: good.Cert, Key: other.Key}.SecretData(), "does not match"},
		"swapped files":             {certs.Bundle{CA: good.CA, Cert: good.Key, Key: good.Cert}.SecretData(), "keys tls.crt and tls.key"},
	} {
		t.Run(situation, func(t *testing.T) {
			config, err := etcdtls.Config(&corev1.Secret{Data: c.data})
			if c.wantErr != "" {
				if keyLine := strings.Split(string(good.Key), "\n")[1]; err == nil || !strings.Contains(err.Error(), c.wantErr) || strings.Contains(err.Error(), keyLine) {
					t.Fatalf("got %v, want an error with %q and no key material", err, c.wantErr)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			want := x509.NewCertPool()
			want.AppendCertsFromPEM(good.CA)
			if !config.RootCAs.Equal(want) || len(config.Certificates) != 1 {
				t.Errorf("want only the Secret's CA and key pair, got %+v", config)
			}
		})
	}
}
