package azure

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// ClientOptions retries as the S3 store does. A nil transport is the SDK's own.
func ClientOptions(transport policy.Transporter) azcore.ClientOptions {
	return azcore.ClientOptions{Transport: transport, Retry: policy.RetryOptions{
		MaxRetries: 4, TryTimeout: store.RequestTimeout, RetryDelay: 200 * time.Millisecond, MaxRetryDelay: 2 * time.Second,
	}}
}

// Explain rewrites an SDK error as one line that is safe to show, and marks it store.ErrUnavailable if it may pass.
// The SDK's own errors quote URLs, which may be signed, and response bodies, which may quote a signature. If the
// credentials were refused, it names their origin.
func Explain(doing string, origin store.Origin, err error) error {
	if err == nil {
		return nil
	}
	var temporary, denied bool
	if signIn, ok := errors.AsType[*azidentity.AuthenticationFailedError](err); ok {
		temporary = signIn.RawResponse == nil || mayPass(signIn.RawResponse.StatusCode)
		denied = !temporary
		err = errors.New(strings.Join(strings.Fields(strings.ReplaceAll(signIn.Error(), "----", "")), " "))
	} else if response, ok := errors.AsType[*azcore.ResponseError](err); ok {
		temporary, denied = mayPass(response.StatusCode), store.Denied(response.StatusCode)
		err = fmt.Errorf("the server answered %d %s", response.StatusCode, response.ErrorCode)
	} else {
		if request, ok := errors.AsType[*url.Error](err); ok {
			err, temporary = request.Err, true
		}
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
		lookup, _ := errors.AsType[*net.DNSError](err)
		temporary = errors.Is(err, context.DeadlineExceeded) ||
			temporary && !untrusted && !errors.Is(err, context.Canceled) && (lookup == nil || !lookup.IsNotFound)
	}
	if temporary {
		return fmt.Errorf("%w: %s: %w", store.ErrUnavailable, doing, err)
	}
	if err = fmt.Errorf("%s: %w", doing, err); denied {
		return origin.Blame(err)
	}
	return err
}

func mayPass(status int) bool {
	return status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
}
