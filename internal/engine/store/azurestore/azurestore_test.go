package azurestore_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
)

func serve(t *testing.T, auth azurestore.Auth, handler http.HandlerFunc) (*azurestore.Store, *httptest.Server) {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	s, err := azurestore.New(azurestore.Options{Endpoint: server.URL, Account: "account", Container: "c", Auth: auth, Transport: server.Client()})
	if err != nil {
		t.Fatal(err)
	}
	return s, server
}

// scopes is an identity that records what it is asked for.
type scopes []string

func (s *scopes) GetToken(_ context.Context, options policy.TokenRequestOptions) (azcore.AccessToken, error) {
	*s = append(*s, options.Scopes...)
	return azcore.AccessToken{Token: "token", ExpiresOn: time.Now().Add(time.Hour)}, nil
}

func TestServerCannotChooseTheScopeOfItsToken(t *testing.T) {
	for _, challenge := range []string{
		"Bearer authorization_uri=https://host/tenant resource_id=https://vault.azure.net",
		"Bearer authorization_uri=https://host",
	} {
		var asked scopes
		s, _ := serve(t, azurestore.Auth{Identity: &asked}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", challenge)
			w.WriteHeader(http.StatusUnauthorized)
		})
		_, err := s.List(t.Context(), "")
		if err == nil || !strings.Contains(err.Error(), "401") || !slices.Equal(asked, scopes{"https://storage.azure.com/.default"}) {
			t.Errorf("%s: asked for %q, and got %v", challenge, asked, err)
		}
	}
}

func TestServerErrorMakesEachCallUnavailable(t *testing.T) {
	s, _ := serve(t, signed, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	_, put := s.Put(t.Context(), "name", strings.NewReader("x"))
	_, get := s.Get(t.Context(), "name", 0, 1)
	_, list := s.List(t.Context(), "")
	for _, err := range []error{put, get, list, s.Delete(t.Context(), "name")} {
		if !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRefusedConnectionDoesNotQuoteTheSignature(t *testing.T) {
	s, server := serve(t, signed, nil)
	server.Close()
	_, err := s.List(t.Context(), "")
	if !errors.Is(err, store.ErrUnavailable) || !strings.Contains(err.Error(), "connection refused") || strings.Contains(err.Error(), "HUNTER2") {
		t.Errorf("got %v", err)
	}
}

func TestSignedURLIsRefusedForAnotherCloud(t *testing.T) {
	auth := azurestore.Auth{SAS: "https://a.blob.core.chinacloudapi.cn/c?sig=HUNTER2"}
	for endpoint, refused := range map[string]bool{
		"https://a.blob.core.windows.net": true, "https://a.blob.core.chinacloudapi.cn": false, "https://a.example.com": false,
	} {
		_, err := azurestore.New(azurestore.Options{Endpoint: endpoint, Container: "c", Auth: auth})
		if (err != nil) != refused || refused && strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("%s: got %v", endpoint, err)
		}
	}
}

func TestExpiredSignatureIsRefusedWithThatCause(t *testing.T) {
	for expiry, expired := range map[string]bool{
		"2020-01-02": true, "2020-01-02T03%3A04Z": true, "2020-01-02T03:04:05Z": true, "2020-01-02T03:04:05.0000000Z": true,
		"2999-01-02T03:04Z": false, "": false,
	} {
		_, err := azurestore.ParseSAS("sig=HUNTER2&se=" + expiry)
		if (err != nil) != expired || expired && !strings.Contains(err.Error(), "expired at 2020-01-02") {
			t.Errorf("se=%s: got %v", expiry, err)
		}
	}
}
