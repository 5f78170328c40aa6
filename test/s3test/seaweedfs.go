package s3test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// SeaweedFS is a real S3 server, which checks signatures and keeps objects on disk.
type SeaweedFS struct {
	Endpoint
	*process.Process

	dir, program string
	args         []string
}

// StartSeaweedFS starts a server whose files are under dir.
func StartSeaweedFS(ctx context.Context, dir string) (*SeaweedFS, error) {
	weed, err := tools.SeaweedFS(ctx)
	if err != nil {
		return nil, err
	}
	users := filepath.Join(dir, "users.json")
	if err := os.WriteFile(users, fmt.Appendf(nil,
		`{"identities": [{"name": "test", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin", "Read", "Write", "List"]}]}`,
		AccessKeyID, SecretAccessKey), 0o600); err != nil {
		return nil, err
	}
	args := []string{
		"-logtostderr", "server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=4096", "-volume.max=64", "-s3", "-s3.config=" + users, "-s3.port.iceberg=0",
	}
	var address string
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc", "s3.port"} {
		if address, err = process.FreeAddress(); err != nil {
			return nil, err
		}
		_, port, _ := net.SplitHostPort(address)
		args = append(args, "-"+flag+"="+port)
	}
	s := &SeaweedFS{Endpoint: Endpoint("http://" + address), dir: dir, program: weed, args: args}
	return s, s.Resume(ctx)
}

// Resume starts a stopped server on its files, and waits until it takes writes.
func (s *SeaweedFS) Resume(ctx context.Context) (err error) {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), s.program, s.args...)
	cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + s.dir, "AWS_EC2_METADATA_DISABLED=true"}
	if s.Process, err = process.Start(cmd, filepath.Join(s.dir, "weed.log")); err != nil {
		return err
	}
	if err = s.Await(ctx, s.takesWrites); err != nil {
		s.Kill()
	}
	return err
}

func (s *SeaweedFS) takesWrites(ctx context.Context) error {
	client, once := s.Client(), func(o *s3.Options) { o.Retryer = aws.NopRetryer{} }
	_, _ = client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: new(Bucket)}, once) // The write tells whether it exists.
	_, err := client.PutObject(ctx, &s3.PutObjectInput{Bucket: new(Bucket), Key: new("ready"), Body: strings.NewReader(strings.Repeat("x", 4096))}, once)
	return err
}
