package keyvault_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyvault"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
)

const plaintext = "the marker"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(cloud *cloudtest.Cloud, secret string) keyvault.Vault {
	return connectIn(cloud, cloudtest.TenantID, secret)
}

func connectIn(cloud *cloudtest.Cloud, tenant, secret string) keyvault.Vault {
	return keyvault.Vault{Transport: cloud.Client, Credential: func(c azure.Cloud) (azcore.TokenCredential, error) {
		return azidentity.NewClientSecretCredential(tenant, cloudtest.ClientID, secret, &azidentity.ClientSecretCredentialOptions{
			Transport: cloud.Client, Cloud: c.Configuration(), DisableInstanceDiscovery: true,
		})
	}}
}

type stream struct {
	data []byte
	seal crypt.Seal
}

func newLock(t *testing.T, vault crypt.Vault, keyURL string, recipients ...string) crypt.Lock {
	t.Helper()
	lock, err := crypt.NewLock(recipients)
	must(t, err)
	lock, err = lock.WithVault(vault, keyURL)
	must(t, err)
	return lock
}

func encrypt(t *testing.T, lock crypt.Lock) stream {
	t.Helper()
	var out bytes.Buffer
	w, seal, err := lock.Encrypt(t.Context(), &out)
	must(t, err)
	_, err = io.WriteString(w, plaintext)
	must(t, errors.Join(err, w.Close()))
	return stream{out.Bytes(), seal}
}

func (s stream) open(t *testing.T, keys crypt.Keyring) error {
	t.Helper()
	r, err := keys.Decrypt(t.Context(), bytes.NewReader(s.data), s.seal)
	if err != nil {
		return err
	}
	if got, err := io.ReadAll(r); err != nil || string(got) != plaintext {
		t.Fatalf("read %q, error %v", got, err)
	}
	return nil
}

func keyring(vault crypt.Vault) (keys crypt.Keyring) {
	keys.UseVault(vault)
	return keys
}

func TestManyStreamsCallTheVaultOnceEachWay(t *testing.T) {
	cloud := cloudtest.New(t)
	vault := connect(cloud, cloudtest.ClientSecret)
	lock, keys := newLock(t, vault, cloud.Vault.NewKey()), keyring(vault)
	for range 100 {
		must(t, encrypt(t, lock).open(t, keys))
	}
	if calls := cloud.Vault.Calls(); calls != 2 {
		t.Errorf("the vault was called %d times", calls)
	}
}

func TestTenantMayBeInUpperCaseOrADomain(t *testing.T) {
	cloud := cloudtest.New(t)
	for _, tenant := range []string{strings.ToUpper(cloudtest.TenantID), cloudtest.TenantDomain} {
		if _, _, err := connectIn(cloud, tenant, cloudtest.ClientSecret).Wrap(t.Context(), cloud.Vault.NewKey(), []byte(plaintext)); err != nil {
			t.Errorf("%s: %v", tenant, err)
		}
	}
}

func TestStreamFromBeforeARotationOpens(t *testing.T) {
	cloud := cloudtest.New(t)
	vault := connect(cloud, cloudtest.ClientSecret)
	for _, host := range []string{"keys.vault.azure.net", "keys.managedhsm.azure.net", "keys.vault.usgovcloudapi.net"} {
		key := "https://" + host + "/keys/k"
		first := cloud.Vault.Rotate(key)
		old := encrypt(t, newLock(t, vault, key))
		second := cloud.Vault.Rotate(key)
		recent, pinned := encrypt(t, newLock(t, vault, key)), encrypt(t, newLock(t, vault, first))
		if old.seal.KeyVault.KeyURL != first || recent.seal.KeyVault.KeyURL != second || pinned.seal.KeyVault.KeyURL != first {
			t.Errorf("sealed to %s, %s and %s", old.seal, recent.seal, pinned.seal)
		}
		// A lone file has no manifest to give the seal.
		for _, s := range []stream{old, recent, pinned, {data: old.data}} {
			must(t, s.open(t, keyring(vault)))
		}
	}
}

func TestOfflineKeyOpensWhatTheVaultNoLongerCan(t *testing.T) {
	cloud := cloudtest.New(t)
	vault, key := connect(cloud, cloudtest.ClientSecret), cloud.Vault.NewKey()
	identity, err := age.GenerateX25519Identity()
	must(t, err)
	s := encrypt(t, newLock(t, vault, key, identity.Recipient().String()))

	for cause, keys := range map[string]crypt.Keyring{"AADSTS7000215": keyring(connect(cloud, "HUNTER2")), "KeyNotFound": keyring(vault)} {
		cloud.Vault.Purge(key)
		if err := s.open(t, keys); !errors.Is(err, crypt.ErrNoKey) || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), key) || strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("want %s and the key's URL, got %v", cause, err)
		}
	}
	calls, keys := cloud.Vault.Calls(), keyring(vault)
	must(t, keys.AddIdentities(strings.NewReader(identity.String())))
	must(t, s.open(t, keys))
	if cloud.Vault.Calls() != calls {
		t.Error("the vault was asked although a key at hand fits")
	}
}

func TestRefusalGivesItsCauseInShortAndNoSecret(t *testing.T) {
	cloud := cloudtest.New(t)
	cloud.Vault.Inject(func(w http.ResponseWriter, r *http.Request) {
		var in struct{ Value string }
		_ = json.NewDecoder(r.Body).Decode(&in)
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, `{"error": {"code": "Forbidden", "innererror": {"code": "ForbiddenByRbac"}, "message": %q}}`, fmt.Sprintf(
			"No role.\r\nCaller: appid=%s %s %s%s", cloudtest.ClientID, r.Header.Get("Authorization"), in.Value, strings.Repeat(" more", 1000)))
	})
	identity, err := age.GenerateX25519Identity()
	must(t, err)
	vault, key, secret := connect(cloud, cloudtest.ClientSecret), cloud.Vault.NewKey(), []byte(identity.String())
	_, _, wrapErr := vault.Wrap(t.Context(), key, secret)
	_, unwrapErr := vault.Unwrap(t.Context(), key, secret)
	for _, err := range []error{wrapErr, unwrapErr} {
		got := fmt.Sprint(err)
		if !strings.Contains(got, "ForbiddenByRbac No role. Caller: appid="+cloudtest.ClientID) || len(got) > 1000 ||
			strings.Contains(got, "eyJ") || strings.Contains(got, base64.RawURLEncoding.EncodeToString(secret)) {
			t.Errorf("got %s", got)
		}
	}
}

func TestHeaderCannotLeadElsewhere(t *testing.T) {
	cloud := cloudtest.New(t)
	vault := connect(cloud, cloudtest.ClientSecret)
	s := encrypt(t, newLock(t, vault, cloud.Vault.NewKey()))
	s.data = bytes.Replace(s.data, []byte("keys.vault.azure.net"), []byte("keys.vault.azure.org"), 1)
	signIns := len(cloud.SignIns())
	for cause, s := range map[string]stream{"disagree": s, "one of Azure's clouds": {data: s.data}} {
		if err := s.open(t, keyring(vault)); err == nil || !strings.Contains(err.Error(), cause) || len(cloud.SignIns()) != signIns {
			t.Errorf("want %q and no sign-in, got %v", cause, err)
		}
	}
}

func TestKeyURLs(t *testing.T) {
	for url, cloud := range map[string]string{
		"https://v.vault.azure.net/keys/k":                 "AzurePublicCloud",
		"https://V.Vault.Azure.net:443/keys/k/0a1b/":       "AzurePublicCloud",
		"https://v.managedhsm.chinacloudapi.cn/keys/k":     "AzureChinaCloud",
		"https://v.vault.sovcloud-api.fr/keys/k":           "AzureBleuCloud",
		"http://v.vault.azure.net/keys/k":                  "",
		"https://v.vault.azure.net/secrets/k":              "",
		"https://v.vault.azure.net.example.com/keys/k":     "",
		"https://example.com/.vault.azure.net/keys/k":      "",
		"https://v.vault.azure.net@example.com/keys/k":     "",
		"https://v.blob.core.windows.net/keys/k":           "",
		"https://v.vault.azure.net/keys/k/../../secrets/s": "",
	} {
		if key, err := keyvault.ParseKey(url); key.Cloud.Name != cloud || (err == nil) != (cloud != "") {
			t.Errorf("%s: got %+v, %v", url, key, err)
		}
	}
}
