package s3store

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const noSuchUpload = "NoSuchUpload"

func errorCode(err error) string {
	if api, ok := errors.AsType[smithy.APIError](err); ok {
		return api.ErrorCode()
	}
	return ""
}

// hungUp says whether a connection was made, and broke before the response.
func hungUp(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op != "dial" || errors.Is(err, io.EOF)
}

// failure names the object in err, and marks it with the store error that it amounts to.
func (s *Store) failure(doing, name string, err error) error {
	if err == nil {
		return nil
	}
	var status int
	if response, ok := errors.AsType[*smithyhttp.ResponseError](err); ok && response.Response != nil {
		status = response.HTTPStatusCode()
		if region := response.Response.Header.Get("X-Amz-Bucket-Region"); status == http.StatusMovedPermanently && region != "" {
			err = fmt.Errorf("the bucket is in region %s: %w", region, err)
		}
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, retried := errors.AsType[*retry.MaxAttemptsError](err)
	switch code := errorCode(err); {
	case code == "NoSuchKey":
		return fmt.Errorf("%s: %w", s.URL(name), store.ErrNotFound)
	case status == http.StatusPreconditionFailed:
		return fmt.Errorf("%s: %w", s.URL(name), store.ErrExists)
	case store.Denied(status):
		return s.origin.Blame(fmt.Errorf("%s %s: %w", doing, s.URL(name), err))
	case untrusted:
	case retried, status == http.StatusTooManyRequests, code == "ConditionalRequestConflict", code == noSuchUpload:
		return fmt.Errorf("%w: %s %s: %w", store.ErrUnavailable, doing, s.URL(name), err)
	}
	return fmt.Errorf("%s %s: %w", doing, s.URL(name), err)
}
