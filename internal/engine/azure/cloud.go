// Package azure is what the clients of Azure's services share: the clouds, the retry policy, and safe errors.
package azure

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
)

// Cloud is one of Azure's separate clouds.
type Cloud struct {
	Name          string
	authority     string
	blobSuffix    string
	vaultSuffixes []string
}

// Public is the default cloud.
var Public = Cloud{"AzurePublicCloud", "login.microsoftonline.com", ".blob.core.windows.net", vaults("azure.net")}

var clouds = []Cloud{
	Public,
	{"AzureUSGovernmentCloud", "login.microsoftonline.us", ".blob.core.usgovcloudapi.net", vaults("usgovcloudapi.net")},
	{"AzureChinaCloud", "login.chinacloudapi.cn", ".blob.core.chinacloudapi.cn", append(vaults("azure.cn"), ".managedhsm.chinacloudapi.cn")},
	{"AzureGermanCloud", "login.microsoftonline.de", ".blob.core.cloudapi.de", vaults("microsoftazure.de")},
	{"AzureBleuCloud", "login.sovcloud-identity.fr", ".blob.core.sovcloud-api.fr", vaults("sovcloud-api.fr")},
}

func vaults(domain string) []string {
	return []string{".vault." + domain, ".managedhsm." + domain}
}

// CloudNamed takes a name as Kubernetes or the az program spells it, in any letter case.
func CloudNamed(name string) (Cloud, error) {
	names := make([]string, len(clouds))
	for i, c := range clouds {
		names[i] = c.Name
		if strings.EqualFold(name, c.Name) || strings.EqualFold(name+"Cloud", c.Name) || i == 0 && strings.EqualFold(name, "AzureCloud") {
			return c, nil
		}
	}
	return Cloud{}, fmt.Errorf("the cloud is not one of %s", strings.Join(names, ", "))
}

// CloudAt returns the cloud whose sign-in service has the URL.
func CloudAt(authority string) (Cloud, error) {
	for _, c := range clouds {
		if strings.EqualFold(strings.TrimSuffix(authority, "/"), "https://"+c.authority) {
			return c, nil
		}
	}
	return Cloud{}, errors.New("the sign-in URL is not that of one of Azure's clouds")
}

// CloudOfURL is CloudOf for a URL's host.
func CloudOfURL(raw string) (Cloud, bool) {
	u, err := url.Parse(raw)
	if err != nil {
		return Cloud{}, false
	}
	return CloudOf(u.Hostname())
}

// CloudOf returns the cloud of a storage account's or a vault's host.
func CloudOf(host string) (Cloud, bool) {
	host = strings.ToLower(host)
	for _, c := range clouds {
		if strings.HasSuffix(host, c.blobSuffix) || c.HasVault(host) {
			return c, true
		}
	}
	return Cloud{}, false
}

// HasVault reports whether host is that of a Key Vault or Managed HSM in the cloud.
func (c Cloud) HasVault(host string) bool {
	dot := strings.IndexByte(host, '.')
	return dot > 0 && slices.Contains(c.vaultSuffixes, host[dot:])
}

// BlobEndpoint is the address of an account's Blob service.
func (c Cloud) BlobEndpoint(account string) string {
	return "https://" + account + c.blobSuffix
}

// Configuration tells a credential where to sign in.
func (c Cloud) Configuration() cloud.Configuration {
	return cloud.Configuration{ActiveDirectoryAuthorityHost: "https://" + c.authority + "/"}
}
