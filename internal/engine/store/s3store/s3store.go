// Package s3store keeps a repository under a prefix of an S3 bucket.
package s3store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/logging"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// NewHTTPClient returns the client that belongs in the aws.Config given to New.
func NewHTTPClient() *awshttp.BuildableClient {
	return awshttp.NewBuildableClient().WithTimeout(store.RequestTimeout)
}

// Addressing says where the bucket's name goes in a request.
type Addressing int

const (
	// AutoAddressing is PathAddressing for a custom endpoint, and VirtualHostedAddressing for Amazon's.
	AutoAddressing Addressing = iota
	// PathAddressing is https://host/bucket/key.
	PathAddressing
	// VirtualHostedAddressing is https://bucket.host/key.
	VirtualHostedAddressing
)

// Options locates a repository.
type Options struct {
	Bucket, Prefix string
	Addressing     Addressing
	// KMSKeyARN, if set, is the key under which the store must encrypt every object that is written.
	KMSKeyARN string
	// Origin is named when the credentials are refused.
	Origin store.Origin
}

// Store is a prefix in a bucket.
type Store struct {
	client                    *s3.Client
	bucket, prefix, kmsKeyARN string
	origin                    store.Origin
	keyProven                 atomic.Bool
}

var _ store.Store = (*Store)(nil)

// New takes credentials, region, endpoint and HTTP client from cfg. It reads nothing from the environment.
func New(cfg aws.Config, opts Options) (*Store, error) {
	prefix, err := store.CleanPrefix(opts.Prefix)
	if err != nil {
		return nil, err
	}
	client := s3.NewFromConfig(cfg, func(o *s3.Options) {
		o.UsePathStyle = opts.Addressing == PathAddressing || opts.Addressing == AutoAddressing && o.BaseEndpoint != nil
		// Many servers reject the SDK's checksum headers and trailers. Each write carries Content-MD5 instead,
		// which they all check and which satisfies Object Lock.
		o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
		o.Logger = logging.Nop{}
		o.Retryer = retry.NewStandard(func(r *retry.StandardOptions) {
			r.MaxAttempts, r.MaxBackoff, r.RateLimiter = 5, 2*time.Second, ratelimit.None
		})
	})
	return &Store{client: client, bucket: opts.Bucket, prefix: prefix, kmsKeyARN: opts.KMSKeyARN, origin: opts.Origin}, nil
}

// URL implements store.Store.
func (s *Store) URL(name string) string {
	return "s3://" + s.bucket + "/" + s.prefix + name
}

func (s *Store) key(name string) *string {
	return new(s.prefix + name)
}

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	out, err := s.client.GetObject(ctx, &s3.GetObjectInput{
		Bucket: &s.bucket, Key: s.key(name), Range: new(fmt.Sprintf("bytes=%d-%d", offset, offset+length-1)),
	})
	if err != nil {
		return nil, s.failure("reading", name, err)
	}
	return out.Body, nil
}

// List implements store.Store.
func (s *Store) List(ctx context.Context, prefix string) ([]store.Entry, error) {
	var entries []store.Entry
	pages := s3.NewListObjectsV2Paginator(s.client, &s3.ListObjectsV2Input{Bucket: &s.bucket, Prefix: s.key(prefix), Delimiter: new("/")},
		func(o *s3.ListObjectsV2PaginatorOptions) { o.StopOnDuplicateToken = true })
	for truncated := true; truncated; {
		if !pages.HasMorePages() {
			return nil, s.failure("listing", prefix, errors.New("the server cut the listing short and gave no way to go on"))
		}
		page, err := pages.NextPage(ctx)
		if len(entries) > store.MaxEntries {
			err = store.ErrTooMany
		}
		if err != nil {
			return nil, s.failure("listing", prefix, err)
		}
		for _, dir := range page.CommonPrefixes {
			entries = append(entries, store.Entry{Name: strings.TrimSuffix(s.name(dir.Prefix), "/"), Dir: true})
		}
		for _, object := range page.Contents {
			// Consoles make an empty object to stand for a folder.
			if !strings.HasSuffix(aws.ToString(object.Key), "/") {
				entries = append(entries, store.Entry{Name: s.name(object.Key), Size: aws.ToInt64(object.Size), Modified: aws.ToTime(object.LastModified)})
			}
		}
		truncated = aws.ToBool(page.IsTruncated)
	}
	return entries, nil
}

func (s *Store) name(key *string) string {
	return strings.TrimPrefix(aws.ToString(key), s.prefix)
}

// Delete implements store.Store.
func (s *Store) Delete(ctx context.Context, name string) error {
	return s.deleteVersion(ctx, name, nil)
}

func (s *Store) deleteVersion(ctx context.Context, name string, version *string) error {
	_, err := s.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &s.bucket, Key: s.key(name), VersionId: version})
	if err = s.failure("deleting", name, err); errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// AbortUploads implements store.Store.
func (s *Store) AbortUploads(ctx context.Context, prefix string, before time.Time) error {
	pages := s3.NewListMultipartUploadsPaginator(s.client, &s3.ListMultipartUploadsInput{Bucket: &s.bucket, Prefix: s.key(prefix)})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if errorCode(err) == noSuchUpload {
			return nil
		} else if err != nil {
			return s.failure("listing unfinished uploads under", prefix, err)
		}
		for _, upload := range page.Uploads {
			if name := s.name(upload.Key); strings.HasPrefix(name, prefix) && !strings.Contains(name[len(prefix):], "/") && store.Older(aws.ToTime(upload.Initiated), before) {
				if err := s.abort(ctx, name, upload.UploadId); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *Store) abort(ctx context.Context, name string, uploadID *string) error {
	_, err := s.client.AbortMultipartUpload(ctx, &s3.AbortMultipartUploadInput{Bucket: &s.bucket, Key: s.key(name), UploadId: uploadID})
	if errorCode(err) == noSuchUpload {
		return nil
	}
	return s.failure("discarding the unfinished upload of", name, err)
}
