package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"

	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/s3store"
)

// RepositoryHelp says what a REPO argument can be.
const RepositoryHelp = "a directory, s3://BUCKET/PREFIX, or an Azure container's URL"

// OpenRepository opens a REPO argument, with the cloud SDKs' usual settings. kmsKeyARN may be empty.
func OpenRepository(ctx context.Context, location, kmsKeyARN string) (catalog.Repository, error) {
	s, err := openStore(ctx, location, kmsKeyARN)
	return catalog.Repository{Store: s}, err
}

func openStore(ctx context.Context, location, kmsKeyARN string) (store.Store, error) {
	if err := CheckLocation(location); err != nil {
		return nil, err
	}
	if _, ref, ok := SplitBackup(location); ok {
		return nil, Usagef("the location is that of backup %s, and a repository is needed: leave out everything from %s/snapshots/ on, and choose within it by flags", ref.ID, ref.Cluster)
	}
	if isFile(location) {
		return nil, Usagef(`%s is a file, and a repository is needed: %s. "holdfast restore --dry-run" checks a snapshot file`, location, RepositoryHelp)
	}
	scheme, rest, _ := strings.Cut(location, "://")
	switch {
	case IsURL(location) && strings.EqualFold(scheme, "s3"):
		return openS3(ctx, rest, kmsKeyARN)
	case kmsKeyARN != "":
		return nil, Usagef("--kms-key-arn applies only to an s3:// repository")
	case isAzure(location):
		return openAzure(location)
	case IsURL(location):
		// The rest is not quoted, since it may be a signed URL.
		return nil, Usagef("a repository cannot be a %s:// URL: give %s", scheme, RepositoryHelp)
	}
	return dirstore.New(location), nil
}

var kmsKeyPattern = regexp.MustCompile(`^arn:aws(-[a-z]+)*:kms:[a-z0-9-]+:[0-9]{12}:key/[a-zA-Z0-9-]+$`)

// openS3 takes the prefix as it is typed, like the AWS CLI: '%', '?' and '#' are part of the name.
func openS3(ctx context.Context, path, kmsKeyARN string) (store.Store, error) {
	bucket, prefix, _ := strings.Cut(path, "/")
	if bucket == "" || strings.ContainsAny(bucket, "@:?# ") {
		return nil, Usagef("an S3 repository is s3://BUCKET/PREFIX. Set AWS_ENDPOINT_URL for a server other than Amazon's")
	}
	if kmsKeyARN != "" && !kmsKeyPattern.MatchString(kmsKeyARN) {
		return nil, Usagef("--kms-key-arn must be arn:PARTITION:kms:REGION:ACCOUNT:key/ID. An alias will not do, since it can be pointed at another key")
	}
	// The SDK would report an outage or a wrong signature.
	for _, name := range []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_PROFILE", "AWS_REGION", "AWS_ENDPOINT_URL"} {
		if strings.HasSuffix(os.Getenv(name), "\r") {
			return nil, Usagef("%s %w", name, ErrCarriageReturn)
		}
	}
	cfg, err := config.LoadDefaultConfig(ctx, config.WithHTTPClient(s3store.NewHTTPClient()),
		config.WithWebIdentityRoleCredentialOptions(func(o *stscreds.WebIdentityRoleOptions) { o.RoleARN = cloudauth.Unquote(o.RoleARN) }))
	if err != nil {
		return nil, fmt.Errorf("reading the AWS settings: %w", err)
	}
	cfg.Region = cmp.Or(cfg.Region, "us-east-1")
	s, err := s3store.New(cfg, s3store.Options{Bucket: bucket, Prefix: prefix, KMSKeyARN: kmsKeyARN})
	if err != nil {
		return nil, UsageError{err}
	}
	return s, nil
}
