//go:build e2e

package stores

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/azuretest"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

var wrongKey = base64.StdEncoding.EncodeToString([]byte("a key of another account"))

// signatures returns a container's signed query, and that with a signature that does not match.
func signatures(t *testing.T) (good, bad, sig string) {
	t.Helper()
	signed, err := servers.azurite.SignedURL()
	must(t, err)
	_, good, _ = strings.Cut(signed, "?")
	query, err := url.ParseQuery(good)
	must(t, err)
	sig = query.Get("sig")
	query.Set("sig", wrongKey)
	return good, query.Encode(), sig
}

// One operator serves every case, so each is also a rotation of the Secret.
func TestEachFormOfAzureSecret(t *testing.T) {
	s := newSource(t, 100<<10, etcdtest.KubernetesLike)
	namespace := s.register(t)
	sas, badSAS, sig := signatures(t)
	federated := "AZURE_TENANT_ID=" + cloudtest.TenantID + "\r\nAZURE_CLIENT_ID=" + cloudtest.ClientID + "\r\n"
	for _, test := range []struct{ name, key, value, endpoint, keyURL, url, failure string }{
		{name: "a client secret", key: "credentials", value: string(cloudtest.AzureCredentials()), url: publicContainer},
		{name: "workload identity", key: "cloud", value: federated, keyURL: servers.cloud.Vault.NewKey(), url: publicContainer},
		{name: "a sovereign cloud", key: "cloud", value: federated + "AZURE_CLOUD_NAME=AzureUSGovernmentCloud", url: "https://holdfast.blob.core.usgovcloudapi.net/"},
		{name: "an account key and an endpoint", key: "accountKey", value: azuretest.AccountKey + "\n", endpoint: servers.azurite.Endpoint, url: servers.azurite.Endpoint},
		{name: "a signature", key: "sasToken", value: "?" + sas + "\n", url: publicContainer},
		{name: "a wrong client secret", key: "cloud", value: federated + "AZURE_CLIENT_SECRET=" + wrongKey, failure: "AADSTS7000215"},
		{name: "a wrong account key", key: "accountKey", value: wrongKey, failure: "the server answered 40"},
		{name: "a wrong signature", key: "sasToken", value: badSAS, failure: "403"},
		{name: "an account key for a vault", key: "accountKey", value: azuretest.AccountKey, keyURL: servers.cloud.Vault.NewKey(), failure: "cannot reach Key Vault"},
		{name: "an absent vault key", key: "cloud", value: federated, keyURL: "https://keys.vault.azure.net/keys/absent", failure: "KeyNotFound"},
	} {
		t.Run(test.name, func(t *testing.T) {
			must(t, servers.cp.Client.Update(t.Context(), objects.AzureSecret(namespace, test.key, []byte(test.value))))
			storage := objects.AzureStorage(test.endpoint, newName())
			storage.AzureBlob.EncryptionKeyURL = hyperv1.KeyVaultKeyURL(test.keyURL)
			b := request(t, namespace, storage)
			names, err := servers.azurite.Names(t.Context(), storage.AzureBlob.KeyPrefix)
			must(t, err)
			if test.failure != "" {
				if b.Succeeded() || !strings.Contains(b.Status.Conditions[0].Message, test.failure) || len(names) > 0 {
					t.Errorf("want a failure with %q; got %v, and the blobs %q", test.failure, b.Status.Conditions, names)
				}
			} else if url := string(succeeds(t, b).SnapshotURL); !strings.HasPrefix(url, test.url) || !slices.Contains(names, url[strings.Index(url, storage.AzureBlob.KeyPrefix):]) {
				t.Errorf("the status has %s, and the container %q", url, names)
			}
		})
	}

	subject := "system:serviceaccount:" + namespace + ":" + naming.ControlPlaneOperator
	if want := (cloudtest.SignIn{Host: "login.microsoftonline.us", As: cloudtest.ClientID, Subject: subject}); !slices.Contains(servers.cloud.SignIns(), want) {
		t.Errorf("%+v is not among the sign-ins", want)
	}
	public := servers.cp.Log(namespace, naming.ControlPlaneOperator)
	for _, list := range []client.ObjectList{&eventsv1.EventList{}, &hyperv1.HCPEtcdBackupList{}, &hyperv1.HCPEtcdClusterList{}} {
		must(t, servers.cp.Client.List(t.Context(), list, client.InNamespace(namespace)))
		text, err := json.Marshal(list)
		must(t, err)
		public += string(text)
	}
	for _, secret := range []string{cloudtest.ClientSecret, azuretest.AccountKey, wrongKey, sig, "sig=", "eyJ"} {
		if strings.Contains(public, secret) {
			t.Errorf("%q is in a log, status or event:\n%s", secret, public)
		}
	}
}

func TestEachWayOfTheCLIIntoAStore(t *testing.T) {
	s := newSource(t, 100<<10, etcdtest.KubernetesLike)
	sas, badSAS, _ := signatures(t)
	noIdentity, account := "AZURE_CLIENT_SECRET=wrong", "AZURE_STORAGE_ACCOUNT="+cloudtest.Account
	for name, test := range map[string]struct {
		container, query string
		env              []string
		failure          string
	}{
		"an account key":         {container: servers.azurite.Endpoint + "/" + azuretest.Container, env: []string{noIdentity, account, "AZURE_STORAGE_KEY=" + azuretest.AccountKey}},
		"a signature":            {container: publicContainer, env: []string{noIdentity, "AZURE_STORAGE_SAS_TOKEN=" + sas}},
		"a signed URL":           {container: publicContainer, query: "?" + sas, env: []string{noIdentity}},
		"a sovereign cloud":      {container: "https://holdfast.blob.core.usgovcloudapi.net/" + azuretest.Container},
		"a wrong signature":      {container: publicContainer, query: "?" + badSAS, failure: "403"},
		"a wrong client secret":  {container: publicContainer, env: []string{noIdentity}, failure: "AADSTS7000215"},
		"an absent container":    {container: publicContainer + "-typo", failure: "ContainerNotFound"},
		"a wrong AWS secret key": {container: "s3://backups", env: []string{"AWS_SECRET_ACCESS_KEY=wrong"}, failure: "SignatureDoesNotMatch"},
	} {
		t.Run(name, func(t *testing.T) {
			repository := test.container + "/" + newName() + test.query
			if test.failure != "" {
				got := holdfast(t, test.env, append(s.etcd.ClientFlags(), "backup", "--to", repository)...)
				if got.Code != 1 || !strings.Contains(got.Stderr, test.failure) || strings.Contains(got.Stderr, "sig=") {
					t.Errorf("want %q and no signature, got %+v", test.failure, got)
				}
				return
			}
			backup := s.backUp(t, test.env, "--to", repository)
			if listed := holdfast(t, test.env, "list", "-o", "json", "--from", repository); !strings.Contains(listed.Stdout, backup.URL) || strings.Contains(listed.Stdout, "sig=") {
				t.Errorf("listed %+v", listed)
			}
			s.restores(t, test.env, "--from", backup.URL+test.query)
		})
	}
}
