package cli

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyvault"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
)

// Vault reaches Key Vault with the Azure SDK's usual chain of credentials.
var Vault = keyvault.Vault{Credential: azureCredential}

func azureCredential(cloud azure.Cloud) (azcore.TokenCredential, error) {
	var options azidentity.DefaultAzureCredentialOptions
	if os.Getenv("AZURE_AUTHORITY_HOST") == "" {
		options.Cloud = cloud.Configuration()
	}
	credential, err := azidentity.NewDefaultAzureCredential(&options)
	if err != nil {
		return nil, fmt.Errorf("reading the Azure settings: %w", err)
	}
	return credential, nil
}

func variable(name string) string {
	return cloudauth.Unquote(os.Getenv(name))
}

func openAzure(location string) (store.Store, error) {
	opts, cloud, err := parseContainerURL(location, variable("AZURE_STORAGE_ACCOUNT"))
	if err != nil {
		return nil, err
	}
	// A signature in the URL comes first. The variables are those of the az program.
	if opts.Auth.SAS == "" {
		opts.Auth = azurestore.Auth{AccountKey: variable("AZURE_STORAGE_KEY"), SAS: variable("AZURE_STORAGE_SAS_TOKEN")}
	}
	if opts.Auth.AccountKey == "" && opts.Auth.SAS == "" {
		if opts.Auth.Identity, err = azureCredential(cloud); err != nil {
			return nil, err
		}
	}
	s, err := azurestore.New(opts)
	if err != nil {
		return nil, UsageError{err}
	}
	return s, nil
}

// parseContainerURL finds the account in the host or, as emulators have it, at the start of the path. Any https URL
// lands here, and credentials must not go to a stranger by a slip, so a host that is not Azure's must show the account
// that the user named. Errors do not quote the URL, which may be signed.
func parseContainerURL(location, account string) (opts azurestore.Options, _ azure.Cloud, _ error) {
	malformed := Usagef("an Azure repository is https://ACCOUNT.blob.core.windows.net/CONTAINER/PREFIX")
	u, err := url.Parse(location)
	if err != nil || u.Host == "" || u.User != nil || u.Fragment != "" {
		return opts, azure.Cloud{}, malformed
	}
	host, path := strings.ToLower(u.Hostname()), strings.TrimLeft(u.Path, "/")
	label, _, _ := strings.Cut(host, ".")
	first, rest, _ := strings.Cut(path, "/")
	opts = azurestore.Options{Endpoint: u.Scheme + "://" + u.Host, Account: label, Auth: azurestore.Auth{SAS: u.RawQuery}}
	cloud, known := azure.CloudOf(host)
	switch {
	case u.Scheme != "https" && host != "localhost" && !net.ParseIP(host).IsLoopback():
		return opts, cloud, Usagef("http:// would show the credentials and the backup to the network: give https://%s", u.Host)
	case known:
	case account == "" || account != first && account != label:
		return opts, cloud, Usagef("%s is not an Azure storage account's host. If it is one, set AZURE_STORAGE_ACCOUNT to the account, "+
			"which must be the host's first label or the path's first segment. For S3, give s3://BUCKET/PREFIX", host)
	case account == first:
		opts.Endpoint, opts.Account, path = opts.Endpoint+"/"+url.PathEscape(first), first, rest
	}
	if opts.Container, opts.Prefix, _ = strings.Cut(path, "/"); opts.Container == "" {
		return opts, cloud, malformed
	}
	if !known {
		cloud = azure.Public
	}
	return opts, cloud, nil
}
