// Package azurestore keeps a repository under a prefix of an Azure Blob container.
package azurestore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/bloberror"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"

	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Options locates a repository.
type Options struct {
	// Endpoint is the URL of the account's Blob service.
	Endpoint                   string
	Account, Container, Prefix string
	Auth                       Auth
	// Origin is named when Auth is refused.
	Origin store.Origin
	// Transport may be nil.
	Transport policy.Transporter
}

// Auth is a way into an account. The first of these that is set is used.
type Auth struct {
	AccountKey string
	// SAS is a shared access signature: a URL's query.
	SAS      string
	Identity azcore.TokenCredential
}

// Store is a prefix in a container.
type Store struct {
	client *container.Client
	// address is the container's URL without a signature.
	address url.URL
	prefix  string
	origin  store.Origin
}

var _ store.Store = (*Store)(nil)

// New reads nothing from the environment, and sends no request.
func New(opts Options) (*Store, error) {
	prefix, err := store.CleanPrefix(opts.Prefix)
	if err != nil {
		return nil, err
	}
	endpoint, err := url.Parse(opts.Endpoint)
	if err != nil {
		return nil, err
	}
	s := &Store{address: *endpoint, prefix: prefix, origin: opts.Origin}
	s.address.Path, s.address.RawPath = strings.TrimSuffix(endpoint.Path, "/")+"/"+opts.Container, ""
	s.client, err = connect(s.address, opts)
	return s, s.origin.Blame(err)
}

func connect(address url.URL, opts Options) (*container.Client, error) {
	options := &container.ClientOptions{ClientOptions: azure.ClientOptions(opts.Transport)}
	switch auth := opts.Auth; {
	case auth.AccountKey != "":
		key, err := container.NewSharedKeyCredential(opts.Account, auth.AccountKey)
		if err != nil {
			return nil, errors.New("the account key is not base64")
		}
		return container.NewClientWithSharedKeyCredential(address.String(), key, options)
	case auth.SAS != "":
		query, err := ParseSAS(auth.SAS)
		if err != nil {
			return nil, err
		}
		issuer, named := azure.CloudOfURL(auth.SAS)
		if cloud, known := azure.CloudOf(address.Hostname()); named && known && issuer.Name != cloud.Name {
			return nil, fmt.Errorf("the shared access signature is for %s, but %s is in %s", issuer.Name, address.Host, cloud.Name)
		}
		address.RawQuery = query.Encode()
		return container.NewClientWithNoCredential(address.String(), options)
	case auth.Identity != nil:
		options.PerRetryPolicies = []policy.Policy{ignoreChallenge{}}
		return container.NewClient(address.String(), auth.Identity, options)
	}
	return nil, errors.New("there are no credentials for the storage account")
}

// ParseSAS reads a shared access signature, with or without the URL before it. Its error does not quote it. It
// refuses one that has expired, to which Azure gives the same code as to a wrong one.
func ParseSAS(sas string) (url.Values, error) {
	query, err := url.ParseQuery(sas[strings.IndexByte(sas, '?')+1:])
	if err != nil || query.Get("sig") == "" {
		return nil, errors.New("the shared access signature is not a query with a sig parameter")
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly} {
		if expiry, err := time.Parse(layout, query.Get("se")); err == nil && time.Now().After(expiry) {
			return nil, fmt.Errorf("the shared access signature expired at %s: make a new one", expiry.Format(time.RFC3339))
		}
	}
	return query, nil
}

// URL implements store.Store.
func (s *Store) URL(name string) string {
	address := s.address
	address.Path += "/" + s.prefix + name
	return address.String()
}

func (s *Store) blob(name string) *blockblob.Client {
	return s.client.NewBlockBlobClient(s.prefix + name)
}

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error) {
	out, err := s.blob(name).DownloadStream(ctx, &blob.DownloadStreamOptions{Range: blob.HTTPRange{Offset: offset, Count: length}})
	return out.Body, s.failure("reading", name, err)
}

// List implements store.Store.
func (s *Store) List(ctx context.Context, prefix string) ([]store.Entry, error) {
	var entries []store.Entry
	pages := s.client.NewListBlobsHierarchyPager("/", &container.ListBlobsHierarchyOptions{Prefix: new(s.prefix + prefix), MaxResults: new(int32(1000))})
	for pages.More() {
		page, err := pages.NextPage(ctx)
		if err == nil && page.Segment == nil {
			err = errors.New("the answer is not a listing")
		} else if len(entries) > store.MaxEntries {
			err = store.ErrTooMany
		}
		if err != nil {
			return nil, s.failure("listing", prefix, err)
		}
		for _, dir := range page.Segment.BlobPrefixes {
			entries = append(entries, store.Entry{Name: strings.TrimSuffix(s.name(dir.Name), "/"), Dir: true})
		}
		for _, item := range page.Segment.BlobItems {
			entry := store.Entry{Name: s.name(item.Name)}
			if item.Properties != nil {
				entry.Size, entry.Modified = value(item.Properties.ContentLength), value(item.Properties.LastModified)
			}
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func (s *Store) name(blobName *string) string {
	return strings.TrimPrefix(value(blobName), s.prefix)
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

// Delete implements store.Store.
func (s *Store) Delete(ctx context.Context, name string) error {
	_, err := s.blob(name).Delete(ctx, nil)
	if bloberror.HasCode(err, bloberror.BlobNotFound) {
		return nil
	}
	return s.failure("deleting", name, err)
}

func (s *Store) failure(doing, name string, err error) error {
	switch {
	case bloberror.HasCode(err, bloberror.BlobNotFound):
		return fmt.Errorf("%s: %w", s.URL(name), store.ErrNotFound)
	case bloberror.HasCode(err, bloberror.BlobAlreadyExists, bloberror.ConditionNotMet):
		return fmt.Errorf("%s: %w", s.URL(name), store.ErrExists)
	}
	return azure.Explain(doing+" "+s.URL(name), s.origin, err)
}
