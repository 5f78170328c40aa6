// Package s3test runs S3 servers on loopback: gofakes3 in this process, with faults on demand, and SeaweedFS.
package s3test

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hcp-holdfast/holdfast/internal/engine/store/s3store"
)

// Every server has this bucket and takes these made-up credentials.
const (
	Bucket          = "backups"
	Region          = "us-east-1"
	AccessKeyID     = "holdfast-test"
	SecretAccessKey = "holdfast-test-secret-key"
	KMSKeyARN       = "arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
)

// Endpoint is the URL of a running server.
type Endpoint string

// CredentialsFile is an AWS credentials file for any of the servers.
func CredentialsFile() []byte {
	return fmt.Appendf(nil, "[default]\naws_access_key_id = %s\naws_secret_access_key = %s\n", AccessKeyID, SecretAccessKey)
}

// Config reaches the server, and consults no credential chain.
func (e Endpoint) Config() aws.Config {
	return aws.Config{
		Region: Region, BaseEndpoint: new(string(e)), HTTPClient: s3store.NewHTTPClient(),
		Credentials: credentials.NewStaticCredentialsProvider(AccessKeyID, SecretAccessKey, ""),
	}
}

// Client is a plain SDK client of the server.
func (e Endpoint) Client() *s3.Client {
	return s3.NewFromConfig(e.Config(), func(o *s3.Options) {
		o.UsePathStyle, o.RequestChecksumCalculation = true, aws.RequestChecksumCalculationWhenRequired
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	})
}

// Env is the variables that point a program at the server, and at nothing else.
func (e Endpoint) Env() []string {
	return []string{
		"AWS_ENDPOINT_URL=" + string(e), "AWS_REGION=" + Region,
		"AWS_ACCESS_KEY_ID=" + AccessKeyID, "AWS_SECRET_ACCESS_KEY=" + SecretAccessKey,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_CONFIG_FILE=/dev/null", "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
	}
}

// Keys lists every object under a prefix.
func (e Endpoint) Keys(ctx context.Context, prefix string) ([]string, error) {
	var keys []string
	for pages := s3.NewListObjectsV2Paginator(e.Client(), &s3.ListObjectsV2Input{Bucket: new(Bucket), Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			keys = append(keys, *object.Key)
		}
	}
	return keys, nil
}
