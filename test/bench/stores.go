package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/proxy"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// objectStore is a server as each contender uses it.
type objectStore interface {
	// upload and download are the plain transfers of the etcdctl route: the cloud SDK's own, with its defaults.
	upload(ctx context.Context, file *os.File, name string) error
	download(ctx context.Context, name string, file *os.File) error
	// cli is a REPO argument and the environment that it needs.
	cli(prefix string) (repository string, env []string)
	// resource is the storage of an HCPEtcdBackup and the Secret that it needs.
	resource(namespace, prefix string) (hyperv1.HCPEtcdBackupStorage, client.Object)
	// clear deletes every object.
	clear(ctx context.Context) error
	stop()
}

func startStore(ctx context.Context, name, dir string) (objectStore, error) {
	switch name {
	case "gofakes3":
		server, err := s3test.StartFake()
		if err != nil {
			return nil, err
		}
		return s3Server{server.Direct, server.Stop}, nil
	case "seaweedfs":
		server, err := s3test.StartSeaweedFS(ctx, dir)
		if err != nil {
			return nil, err
		}
		return s3Server{server.Endpoint, server.Kill}, nil
	case "azurite":
		return startAzurite(ctx, dir)
	}
	return nil, fmt.Errorf("unknown --store %q", name)
}

type s3Server struct {
	s3test.Endpoint
	kill func()
}

func (s s3Server) transfers() *transfermanager.Client {
	client := s.Client()
	return transfermanager.New(client, func(o *transfermanager.Options) {
		o.RequestChecksumCalculation = client.Options().RequestChecksumCalculation
		o.GetObjectType = "RANGE" // Neither server serves an object by part number.
	})
}

func (s s3Server) upload(ctx context.Context, file *os.File, name string) error {
	_, err := s.transfers().UploadObject(ctx, &transfermanager.UploadObjectInput{Bucket: new(s3test.Bucket), Key: &name, Body: file})
	return err
}

func (s s3Server) download(ctx context.Context, name string, file *os.File) error {
	_, err := s.transfers().DownloadObject(ctx, &transfermanager.DownloadObjectInput{Bucket: new(s3test.Bucket), Key: &name, WriterAt: file})
	return err
}

func (s s3Server) cli(prefix string) (string, []string) {
	return "s3://" + s3test.Bucket + "/" + prefix, s.Env()
}

func (s s3Server) resource(namespace, prefix string) (hyperv1.HCPEtcdBackupStorage, client.Object) {
	return objects.S3Storage(s.Endpoint, prefix), objects.S3Secret(namespace)
}

func (s s3Server) clear(ctx context.Context) error {
	keys, err := s.Keys(ctx, "")
	for _, key := range keys {
		_, deleteErr := s.Client().DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: new(s3test.Bucket), Key: &key})
		err = errors.Join(err, deleteErr)
	}
	return err
}

func (s s3Server) stop() { s.kill() }

var slowLink = proxy.Shape{Delay: 10 * time.Millisecond, BytesPerSecond: 1e9 / 8}

func behindLink(ctx context.Context, store objectStore, host string, shape proxy.Shape) (objectStore, error) {
	server, ok := store.(s3Server)
	if !ok {
		return nil, errors.New("--slow-link and --pods need an S3 store")
	}
	link, err := proxy.NewLinkAt(ctx, host, string(server.Endpoint), shape)
	if err == nil {
		server.Endpoint = s3test.Endpoint(link.URL)
	}
	return server, err
}
