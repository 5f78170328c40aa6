package s3store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// encryption returns the SSE-KMS fields of a write.
func (s *Store) encryption() (types.ServerSideEncryption, *string) {
	if s.kmsKeyARN == "" {
		return "", nil
	}
	return types.ServerSideEncryptionAwsKms, &s.kmsKeyARN
}

// probeKey tries the key on an empty object before any data goes to a server other than Amazon's. If that server
// ignores SSE-KMS, the data would lie there in the clear until it was removed, and for good under Object Lock.
func (s *Store) probeKey(ctx context.Context, name string) error {
	if s.kmsKeyARN == "" || s.client.Options().BaseEndpoint == nil || s.keyProven.Load() {
		return nil
	}
	probe := s.newUpload(name)
	probe.name += ".probe-" + probe.writer
	if _, err := probe.put(ctx, strings.NewReader("")); err != nil {
		return err
	}
	s.keyProven.Store(true)
	ctx, done := store.CleanupContext(ctx)
	defer done()
	_ = s.Delete(ctx, probe.name) // A writer need not be allowed to delete, and the probe is empty.
	return nil
}

// confirmKey keeps an object only if the store says that it is encrypted under the key that was asked for.
func (u upload) confirmKey(ctx context.Context, result written) (store.Receipt, error) {
	if u.kmsKeyARN == "" {
		return store.Receipt{}, nil
	}
	ctx, done := store.CleanupContext(ctx)
	defer done()

	var err error
	if result.kmsKeyID == nil {
		// Some servers name the key only when they are asked about the object.
		if head, headErr := u.head(ctx); headErr != nil {
			err = u.failure("confirming the KMS key of", u.name, headErr)
		} else if strings.HasPrefix(string(head.ServerSideEncryption), string(types.ServerSideEncryptionAwsKms)) {
			result.kmsKeyID = head.SSEKMSKeyId
		}
	}
	switch confirmed := aws.ToString(result.kmsKeyID); {
	case err != nil:
	case confirmed == u.kmsKeyARN:
		return store.Receipt{KMSKeyARN: confirmed}, nil
	case confirmed == "":
		err = fmt.Errorf("the store behind %s ignored SSE-KMS: it did not encrypt with %s", u.URL(""), u.kmsKeyARN)
	default:
		err = fmt.Errorf("the store behind %s encrypted with the KMS key %q, not with %s", u.URL(""), confirmed, u.kmsKeyARN)
	}
	// In a versioned bucket only a delete that names the version removes the bytes.
	return store.Receipt{}, errors.Join(err, u.deleteVersion(ctx, u.name, result.version))
}
