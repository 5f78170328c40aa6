package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// FromObject is a snapshot in a store, without its manifest.
func FromObject(s store.Store, name string) Source {
	return Source{location: s.URL(name), open: func(ctx context.Context) (io.ReadCloser, int64, error) {
		size, err := store.Size(ctx, s, name)
		if err != nil {
			return nil, 0, err
		}
		return store.Download(ctx, s, name, size), size, nil
	}}
}

// FromURL is a snapshot behind a URL that may be signed. No error shows more of it than its host and path.
func FromURL(transport http.RoundTripper, address *url.URL) Source {
	location := (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
	// A redirect would pass the signature on as the referrer, and could leave TLS.
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return Source{location: location, open: func(ctx context.Context) (io.ReadCloser, int64, error) {
		response, err := client.Do((&http.Request{Method: http.MethodGet, URL: address, Header: http.Header{}}).WithContext(ctx))
		if err != nil {
			return nil, 0, fmt.Errorf("reading %s: %w", location, errors.Unwrap(err))
		}
		if response.StatusCode != http.StatusOK {
			return nil, 0, errors.Join(fmt.Errorf("%s answers %d %s: see that the URL is right, and its signature has not expired",
				location, response.StatusCode, http.StatusText(response.StatusCode)), response.Body.Close())
		}
		return response.Body, response.ContentLength, nil
	}}
}
