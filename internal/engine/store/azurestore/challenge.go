package azurestore

import (
	"net/http"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
)

// ignoreChallenge hides a server's sign-in challenge from azblob, which would send it a token for any resource that it
// names, Key Vault too, and which panics on a malformed one.
type ignoreChallenge struct{}

func (ignoreChallenge) Do(request *policy.Request) (*http.Response, error) {
	response, err := request.Next()
	if err == nil {
		response.Header.Del("WWW-Authenticate")
	}
	return response, err
}
