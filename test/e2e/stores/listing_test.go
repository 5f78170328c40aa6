//go:build e2e

package stores

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// endless answers with page after page of a listing. The format takes a page's entries and the next page's token.
func endless(format, entry string) http.HandlerFunc {
	const perPage = 1000
	var pages atomic.Int64
	entries := strings.Repeat(entry, perPage)
	return func(w http.ResponseWriter, _ *http.Request) {
		if page := pages.Add(1); page < store.MaxEntries/perPage+10 {
			_, _ = fmt.Fprintf(w, format, entries, page)
		} else {
			http.Error(w, "read past the limit", http.StatusBadRequest)
		}
	}
}

func TestListingWithoutAnEndIsRefused(t *testing.T) {
	if os.Getenv("FULL") == "" {
		t.Skip("FULL=1 runs it")
	}
	s3 := s3test.NewFake(t)
	pages := endless("<ListBucketResult>%s<IsTruncated>true</IsTruncated><NextContinuationToken>%d</NextContinuationToken></ListBucketResult>",
		"<Contents><Key>a</Key></Contents>")
	s3.Inject(func(w http.ResponseWriter, r *http.Request, _ http.Handler) { pages(w, r) })

	server := httptest.NewTLSServer(endless("<EnumerationResults><Blobs>%s</Blobs><NextMarker>%d</NextMarker></EnumerationResults>",
		"<Blob><Name>a</Name></Blob>"))
	t.Cleanup(server.Close)
	azure, err := azurestore.New(azurestore.Options{
		Endpoint: server.URL, Account: "account", Container: "c", Auth: azurestore.Auth{SAS: "sp=l&sig=s"}, Transport: server.Client(),
	})
	must(t, err)

	for name, s := range map[string]store.Store{"S3": s3.Store(t, "", ""), "Azure": azure} {
		t.Run(name, func(t *testing.T) {
			if _, err := s.List(t.Context(), ""); !errors.Is(err, store.ErrTooMany) || errors.Is(err, store.ErrUnavailable) {
				t.Errorf("got %v", err)
			}
		})
	}
}
