package cli

import (
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
)

func TestContainerURLs(t *testing.T) {
	for _, test := range []struct {
		url, account string
		want         azurestore.Options
	}{
		{"https://acct.blob.core.windows.net/c", "", azurestore.Options{Endpoint: "https://acct.blob.core.windows.net", Account: "acct", Container: "c"}},
		{"https://acct.blob.core.chinacloudapi.cn/c/a%20b/d?sig=s", "other", azurestore.Options{
			Endpoint: "https://acct.blob.core.chinacloudapi.cn", Account: "acct", Container: "c", Prefix: "a b/d", Auth: azurestore.Auth{SAS: "sig=s"},
		}},
		{"https://127.0.0.1:10000/acct/c/p", "acct", azurestore.Options{Endpoint: "https://127.0.0.1:10000/acct", Account: "acct", Container: "c", Prefix: "p"}},
		{"http://localhost:10000/acct/c", "acct", azurestore.Options{Endpoint: "http://localhost:10000/acct", Account: "acct", Container: "c"}},
		{"https://acct.example.com/c/p", "acct", azurestore.Options{Endpoint: "https://acct.example.com", Account: "acct", Container: "c", Prefix: "p"}},
	} {
		if got, _, err := parseContainerURL(test.url, test.account); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v", test.url, got, err)
		}
	}
}

// Opening a store sends no request.
func TestCredentialsAreNotGivenToAStrangeHostOrInTheClear(t *testing.T) {
	t.Setenv("AZURE_STORAGE_KEY", "")
	t.Setenv("AZURE_STORAGE_SAS_TOKEN", "sig=HUNTER2")
	for _, test := range []struct{ url, account, cause string }{
		{"https://example.com/c", "", "AZURE_STORAGE_ACCOUNT"},
		{"https://example.com/c?sig=HUNTER2", "", "AZURE_STORAGE_ACCOUNT"},
		{"https://example.com/c", "acct", "first label"},
		{"https://127.0.0.1/other/c", "acct", "first segment"},
		{"http://acct.example.com/c", "acct", "give https://"},
		{"HTTP://acct.blob.core.windows.net/c?sig=HUNTER2", "", "give https://"},
	} {
		t.Setenv("AZURE_STORAGE_ACCOUNT", test.account)
		if _, err := openAzure(test.url); ExitCode(err) != ExitUsage || !strings.Contains(err.Error(), test.cause) || strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("%s: want %q, got %v", test.url, test.cause, err)
		}
	}
}
