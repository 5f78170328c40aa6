// Package azuretest runs Azurite, Microsoft's emulator of Azure Blob Storage, on loopback.
package azuretest

import (
	"context"
	"encoding/base64"
	"net"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/sas"

	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// Container exists in cloudtest.Account.
const Container = "backups"

// AccountKey is the account's made-up key.
var AccountKey = base64.StdEncoding.EncodeToString([]byte("holdfast-test-account-key"))

// Azurite takes the account key, signatures made with it, and the tokens of its cloud's Entra.
type Azurite struct {
	*process.Process
	// Endpoint is the account's URL on loopback. Through the cloud's proxy it has its public names too.
	Endpoint string
	// Client is a plain SDK client of the container.
	Client *container.Client

	cloud *cloudtest.Cloud
}

// Start starts a server whose files are under dir.
func Start(ctx context.Context, dir string, cloud *cloudtest.Cloud) (*Azurite, error) {
	argv, err := tools.Azurite(ctx)
	if err != nil {
		return nil, err
	}
	address, err := process.FreeAddress()
	if err != nil {
		return nil, err
	}
	a := &Azurite{Endpoint: "https://" + address + "/" + cloudtest.Account, cloud: cloud}
	key, err := container.NewSharedKeyCredential(cloudtest.Account, AccountKey)
	if err != nil {
		return nil, err
	}
	if a.Client, err = container.NewClientWithSharedKeyCredential(a.Endpoint+"/"+Container, key,
		&container.ClientOptions{Transport: cloud.Client, Retry: policy.RetryOptions{MaxRetries: -1}}); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(address)
	cmd := exec.CommandContext(context.WithoutCancel(ctx), argv[0], append(argv[1:],
		"--blobHost", host, "--blobPort", port, "--location", dir, "--silent", "--skipApiVersionCheck", "--disableTelemetry",
		"--cert", cloud.Files.Cert, "--key", cloud.Files.Key, "--oauth", "basic")...)
	cmd.Env = []string{"HOME=" + dir, "AZURITE_ACCOUNTS=" + cloudtest.Account + ":" + AccountKey}
	if a.Process, err = process.Start(cmd, filepath.Join(dir, "azurite.log")); err != nil {
		return nil, err
	}
	if err := a.Await(ctx, func(ctx context.Context) error {
		_, _ = a.Client.Create(ctx, nil) // The read tells whether it exists.
		_, err := a.Client.GetProperties(ctx, nil)
		return err
	}); err != nil {
		a.Kill()
		return nil, err
	}
	cloud.RouteBlobs(address)
	return a, nil
}

// Store is a repository's store on the server.
func (a *Azurite) Store(prefix string) (*azurestore.Store, error) {
	return azurestore.New(azurestore.Options{
		Endpoint: a.Endpoint, Account: cloudtest.Account, Container: Container, Prefix: prefix,
		Auth: azurestore.Auth{AccountKey: AccountKey}, Transport: a.cloud.Client,
	})
}

// SignedURL is the container's URL with a signature that lets a backup be written and read.
func (a *Azurite) SignedURL() (string, error) {
	return a.Client.GetSASURL(sas.ContainerPermissions{Read: true, Write: true, List: true, Delete: true}, time.Now().Add(time.Hour), nil)
}

// Names lists every blob under a prefix, also those that have only uncommitted blocks.
func (a *Azurite) Names(ctx context.Context, prefix string) ([]string, error) {
	var names []string
	for pages := a.Client.NewListBlobsFlatPager(&container.ListBlobsFlatOptions{Prefix: &prefix, Include: container.ListBlobsInclude{UncommittedBlobs: true}}); pages.More(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, item := range page.Segment.BlobItems {
			names = append(names, *item.Name)
		}
	}
	return names, nil
}
