package controlplane

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
)

// Scrape reads an operator's metrics with a token, which may be empty.
func Scrape(ctx context.Context, address, token string) (code int, text string, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+address+"/metrics", nil)
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(request) //nolint:gosec // It makes its own certificate.
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return response.StatusCode, string(body), err
}
