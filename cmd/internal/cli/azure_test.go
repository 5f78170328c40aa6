package cli

import (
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
		{"https://127.0.0.1:10000/acct/c/p", "", azurestore.Options{Endpoint: "https://127.0.0.1:10000/acct", Account: "acct", Container: "c", Prefix: "p"}},
		{"http://azurite:10000/acct/c", "acct", azurestore.Options{Endpoint: "http://azurite:10000/acct", Account: "acct", Container: "c"}},
		{"https://blobs.example.com/c/p", "acct", azurestore.Options{Endpoint: "https://blobs.example.com", Account: "acct", Container: "c", Prefix: "p"}},
	} {
		if got, _, err := parseContainerURL(test.url, test.account); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v", test.url, got, err)
		}
	}
}
