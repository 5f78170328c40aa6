package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/azuretest"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

type azureServer struct {
	*azuretest.Azurite
	cloud *cloudtest.Cloud
}

func startAzurite(ctx context.Context, dir string) (objectStore, error) {
	dir = filepath.Join(dir, "azurite")
	cloud, err := cloudtest.Start(dir)
	if err != nil {
		return nil, err
	}
	server, err := azuretest.Start(ctx, dir, cloud)
	return azureServer{server, cloud}, err
}

func (s azureServer) upload(ctx context.Context, file *os.File, name string) error {
	_, err := s.Client.NewBlockBlobClient(name).UploadFile(ctx, file, nil)
	return err
}

func (s azureServer) download(ctx context.Context, name string, file *os.File) error {
	_, err := s.Client.NewBlobClient(name).DownloadFile(ctx, file, nil)
	return err
}

func (s azureServer) cli(prefix string) (string, []string) {
	return s.Client.URL() + "/" + prefix, append(s.cloud.Env(), "AZURE_STORAGE_ACCOUNT="+cloudtest.Account, "AZURE_STORAGE_KEY="+azuretest.AccountKey)
}

func (s azureServer) resource(namespace, prefix string) (hyperv1.HCPEtcdBackupStorage, client.Object) {
	storage := objects.AzureStorage(s.Endpoint, prefix)
	storage.AzureBlob.CABundle = hyperv1.CABundle(s.cloud.Certs.CA)
	return storage, objects.AzureSecret(namespace, "accountKey", []byte(azuretest.AccountKey))
}

func (s azureServer) clear(ctx context.Context) error {
	names, err := s.Names(ctx, "")
	for _, name := range names {
		_, deleteErr := s.Client.NewBlobClient(name).Delete(ctx, nil)
		err = errors.Join(err, deleteErr)
	}
	return err
}

func (s azureServer) stop() {
	s.Kill()
	s.cloud.Stop()
}
