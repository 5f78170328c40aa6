package azure_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

func TestFaultsAreClassifiedAndNeverQuoteASignature(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.URL.Path[1:])
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>TheCode</Code><Message>%s</Message></Error>", r.URL)
	}))
	defer server.Close()
	closed := httptest.NewServer(nil)
	closed.Close()
	for _, test := range []struct {
		client      *http.Client
		url, cause  string
		unavailable bool
	}{
		{server.Client(), server.URL + "/500", "500 TheCode", true},
		{server.Client(), server.URL + "/429", "429 TheCode", true},
		{server.Client(), server.URL + "/403", "403 TheCode", false},
		{closed.Client(), closed.URL, "connection refused", true},
		{closed.Client(), server.URL, "certificate", false},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, test.url+"?sig=HUNTER2", nil)
		if err != nil {
			t.Fatal(err)
		}
		response, err := test.client.Do(request)
		if err == nil {
			err = runtime.NewResponseError(response)
			_ = response.Body.Close()
		}
		err = azure.Explain("reading", "", err)
		if errors.Is(err, store.ErrUnavailable) != test.unavailable || !strings.Contains(err.Error(), test.cause) || strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("want %q, unavailable: %t; got %v", test.cause, test.unavailable, err)
		}
	}
}
