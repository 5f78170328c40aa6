package cloudauth

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"gopkg.in/ini.v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
)

const (
	cloudKey      = "cloud"
	accountKeyKey = "accountKey"
	sasKey        = "sasToken"
	// druidAccountKey is etcd-druid's name for accountKeyKey.
	druidAccountKey = "storageKey"
)

var exportPattern = regexp.MustCompile(`(?m)^\s*export\s+`)

// Azure is the ways in that a Secret gives. An account key or a signature is used for the store if there is one. Only
// an identity reaches Key Vault.
type Azure struct {
	azurestore.Auth
	Cloud azure.Cloud
	// StoreOrigin is the key that is used for the store, and IdentityOrigin the one that has the identity.
	StoreOrigin, IdentityOrigin store.Origin
}

// azureIdentity is an application in a tenant. With no secret, it is federated with the ServiceAccount.
type azureIdentity struct {
	TenantID     string `json:"tenantId"`
	ClientID     string `json:"clientId"`
	ClientSecret string `json:"clientSecret"`
	Cloud        string `json:"cloud"`
	Authority    string `json:"activeDirectoryEndpointUrl"`
}

// cloud is the one that the identity names or signs in to, or else likely.
func (id azureIdentity) cloud(likely azure.Cloud) (cloud azure.Cloud, err error) {
	if cloud = likely; id.Cloud != "" {
		cloud, err = azure.CloudNamed(id.Cloud)
	}
	if err != nil || id.Authority == "" {
		return cloud, err
	}
	signsInTo, err := azure.CloudAt(id.Authority)
	if err == nil && id.Cloud != "" && signsInTo.Name != cloud.Name {
		err = fmt.Errorf("it names %s, but its sign-in URL is in %s", cloud.Name, signsInTo.Name)
	}
	return signsInTo, err
}

// Azure reads the Secret's keys "cloud" or "credentials", and "accountKey" or "sasToken". likely is the cloud to use
// if the Secret names none.
func (p Pod) Azure(secret *corev1.Secret, likely azure.Cloud) (a Azure, err error) {
	accountKeyKey := accountKeyKey
	if len(text(secret, accountKeyKey)) == 0 && len(text(secret, druidAccountKey)) > 0 {
		accountKeyKey = druidAccountKey
	}
	a = Azure{AccountKey: string(text(secret, accountKeyKey)), SAS: string(text(secret, sasKey)), Cloud: likely}
	if a.AccountKey != "" && a.SAS != "" {
		return Azure{}, fmt.Errorf("the Secret %q has both %q and %q: keep one", secret.Name, accountKeyKey, sasKey)
	}
	if _, err := base64.StdEncoding.DecodeString(a.AccountKey); err != nil {
		return Azure{}, origin(secret, accountKeyKey).Blame(errors.New("it is not base64, as an account key is"))
	}
	if _, err := azurestore.ParseSAS(a.SAS); a.SAS != "" && err != nil {
		return Azure{}, origin(secret, sasKey).Blame(err)
	}
	if cloud, ok := azure.CloudOfURL(a.SAS); ok {
		a.Cloud = cloud
	}

	key, parse := cloudKey, parseVariables
	if len(text(secret, key)) == 0 {
		key, parse = credentialsKey, parseJSON
	}
	a.StoreOrigin, a.IdentityOrigin = origin(secret, key), origin(secret, key)
	if a.AccountKey != "" {
		a.StoreOrigin = origin(secret, accountKeyKey)
	} else if a.SAS != "" {
		a.StoreOrigin = origin(secret, sasKey)
	}
	data := text(secret, key)
	if len(data) == 0 {
		if a.AccountKey == "" && a.SAS == "" {
			return Azure{}, fmt.Errorf("the Secret %q has none of the keys %q, %q, %q and %q", secret.Name, credentialsKey, cloudKey, accountKeyKey, sasKey)
		}
		return a, nil
	}
	id, err := parse(data)
	if err == nil {
		a.Cloud, err = id.cloud(a.Cloud)
	}
	if err == nil {
		a.Identity, err = p.signIn(id, a.Cloud)
	}
	return a, a.IdentityOrigin.Blame(err)
}

func parseJSON(data []byte) (id azureIdentity, _ error) {
	err := json.Unmarshal(data, &id)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return id, fmt.Errorf("it stops being valid JSON at byte %d", syntax.Offset)
	} else if err != nil {
		return id, errors.New("it is not a JSON object of strings")
	}
	return id, cmp.Or(require("tenantId", id.TenantID), require("clientId", id.ClientID), require("clientSecret", id.ClientSecret))
}

func parseVariables(data []byte) (azureIdentity, error) {
	file, ok := parseINI(exportPattern.ReplaceAll(data, nil))
	if !ok {
		return azureIdentity{}, errors.New("it is not lines of NAME=VALUE")
	}
	variables := file.Section("")
	id := azureIdentity{
		TenantID: setting(variables, "AZURE_TENANT_ID"), ClientID: setting(variables, "AZURE_CLIENT_ID"),
		ClientSecret: setting(variables, "AZURE_CLIENT_SECRET"), Cloud: setting(variables, "AZURE_CLOUD_NAME"),
		Authority: setting(variables, "AZURE_AUTHORITY_HOST"),
	}
	if id.ClientSecret == "" {
		if err := checkFederated(variables); err != nil {
			return id, err
		}
	}
	return id, cmp.Or(require("AZURE_CLIENT_ID", id.ClientID), require("AZURE_TENANT_ID", id.TenantID))
}

// checkFederated keeps a file that was meant to sign in some other way from being taken for workload identity.
func checkFederated(variables *ini.Section) error {
	const noSupport = "is not supported: give AZURE_CLIENT_SECRET, or leave it out for workload identity"
	for _, v := range []struct{ name, fault string }{
		{"AZURE_CLIENT_CERTIFICATE_PATH", noSupport},
		{"AZURE_CLIENT_CERTIFICATE", noSupport},
		{"AZURE_PASSWORD", noSupport},
		{"AZURE_STORAGE_ACCOUNT_ACCESS_KEY", fmt.Sprintf("is not read: move its value to the key %q", accountKeyKey)},
		{"AZURE_CLIENT_SECRET", "is empty: give it a value, or leave it out for workload identity"},
	} {
		if variables.HasKey(v.name) {
			return fmt.Errorf("%s %s", v.name, v.fault)
		}
	}
	return nil
}

func require(name, value string) error {
	if value == "" {
		return fmt.Errorf("it has no %s", name)
	}
	return nil
}

// signIn skips instance discovery, which asks the public cloud about an authority that comes from a fixed list anyway.
func (p Pod) signIn(id azureIdentity, cloud azure.Cloud) (azcore.TokenCredential, error) {
	options := azure.ClientOptions(p.Client)
	options.Cloud = cloud.Configuration()
	if id.ClientSecret != "" {
		return azidentity.NewClientSecretCredential(id.TenantID, id.ClientID, id.ClientSecret,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	}
	return azidentity.NewClientAssertionCredential(id.TenantID, id.ClientID, func(context.Context) (string, error) {
		token, err := p.token(cloudtoken.Azure)
		return string(token), err
	}, &azidentity.ClientAssertionCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
}
