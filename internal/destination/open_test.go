package destination_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRefusalNamesTheSecretAndTheKeyThatWasUsed(t *testing.T) {
	forbid := func(w http.ResponseWriter, r *http.Request) { s3test.Refuse(w, r, http.StatusForbidden, "Denied") }
	cloud, server := cloudtest.New(t), httptest.NewUnstartedServer(http.HandlerFunc(forbid))
	cloud.Vault.Inject(forbid)
	var err error
	server.TLS, err = cloud.Certs.TLS()
	must(t, err)
	server.StartTLS()
	defer server.Close()

	s3, blob := objects.S3Storage(s3test.Endpoint(server.URL), ""), objects.AzureStorage(server.URL, "")
	s3.S3.CABundle, blob.AzureBlob.CABundle = hyperv1.CABundle(cloud.Certs.CA), hyperv1.CABundle(cloud.Certs.CA)
	vault := blob
	vault.AzureBlob.EncryptionKeyURL = hyperv1.KeyVaultKeyURL(cloud.Vault.NewKey())
	type data = map[string][]byte
	identity, sas := cloudtest.AzureCredentials(), []byte("sig=s")
	stranger := []byte("AZURE_TENANT_ID=t\nAZURE_CLIENT_ID=c\nAZURE_CLIENT_SECRET=s")
	for name, test := range map[string]struct {
		storage    hyperv1.HCPEtcdBackupStorage
		data       data
		key, cause string
	}{
		"by S3":             {s3, data{"credentials": s3test.CredentialsFile()}, "credentials", "403"},
		"by STS":            {s3, data{"credentials": append(s3test.CredentialsFile(), "source_profile=default\nrole_arn="+cloudtest.Role+"-typo"...)}, "credentials", "AssumeRole"},
		"of an identity":    {blob, data{"credentials": identity}, "credentials", "403"},
		"of an account key": {blob, data{"accountKey": []byte("a2V5")}, "accountKey", "403"},
		"of a signature":    {blob, data{"credentials": identity, "sasToken": sas}, "sasToken", "403"},
		"by the vault":      {vault, data{"credentials": identity, "sasToken": sas}, "credentials", "wrapping"},
		"by Entra":          {blob, data{"cloud": stranger}, "cloud", "AADSTS"},
	} {
		t.Run(name, func(t *testing.T) {
			binding, err := destination.Bind(test.storage, hyperv1.HCPEtcdBackupConfig{})
			must(t, err)
			to, err := binding.Open(&corev1.Secret{ObjectMeta: objects.Named("ns", "store"), Data: test.data}, cloudauth.Pod{Client: cloud.Client})
			must(t, err)
			if !to.Lock.Empty() {
				_, _, err = to.Lock.Encrypt(t.Context(), io.Discard)
			}
			_, putErr := to.Repository.Store.Put(t.Context(), "name", strings.NewReader("x"))
			got := fmt.Sprint(cmp.Or(err, putErr))
			if !strings.HasPrefix(got, fmt.Sprintf(`key %q of Secret "store": `, test.key)) || !strings.Contains(got, test.cause) {
				t.Errorf("got %s", got)
			}
		})
	}
}
