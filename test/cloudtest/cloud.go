// Package cloudtest stands in for the cloud services that cannot run on one machine: Microsoft Entra, Key Vault and AWS
// STS. They speak enough of each protocol for the real SDKs, under their real host names, behind a proxy on loopback.
// The proxy refuses every other host, so nothing that is pointed at it can reach a real cloud.
package cloudtest

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hcp-holdfast/holdfast/test/certs"
)

// Account is the storage account whose hosts RouteBlobs serves.
const Account = "holdfast"

var (
	entraHosts = []string{"login.microsoftonline.com", "login.microsoftonline.us"}
	vaultHosts = []string{"keys.vault.azure.net", "keys.managedhsm.azure.net", "keys.vault.usgovcloudapi.net"}
	stsHosts   = []string{"sts.us-east-1.amazonaws.com"}
	blobHosts  = []string{Account + ".blob.core.windows.net", Account + ".blob.core.usgovcloudapi.net"}
)

// Cloud is the running services.
type Cloud struct {
	// Certs are valid for every host here, and for loopback.
	Certs certs.Bundle
	Files certs.Files
	// Client goes through the proxy, unless the host is loopback.
	Client *http.Client
	Vault  *Vault

	services, proxy *httptest.Server

	mu      sync.Mutex
	routes  map[string]string
	signIns []SignIn
}

// SignIn is one grant of a token or a role.
type SignIn struct {
	Host string
	// As is the client ID or the role.
	As string
	// Subject is that of the federated token, or empty if a secret was shown.
	Subject string
}

// New starts services that end with the test.
func New(t testing.TB) *Cloud {
	t.Helper()
	c, err := Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Stop)
	return c
}

// Start writes the certificates into dir, and starts the services.
func Start(dir string) (c *Cloud, err error) {
	c = &Cloud{Vault: &Vault{keys: map[string][]vaultKey{}}, routes: map[string]string{}}
	if c.Certs, err = certs.New(slices.Concat(entraHosts, vaultHosts, stsHosts, blobHosts)...); err != nil {
		return nil, err
	}
	if c.Files, err = c.Certs.Write(dir); err != nil {
		return nil, err
	}
	config, err := c.Certs.TLS()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	c.services = httptest.NewUnstartedServer(mux)
	for _, host := range entraHosts {
		mux.HandleFunc("GET "+host+"/{tenant}/v2.0/.well-known/openid-configuration", describeTenant)
		mux.HandleFunc("POST "+host+"/{tenant}/oauth2/v2.0/token", c.issueToken)
	}
	for _, host := range vaultHosts {
		mux.Handle(host+"/keys/", c.Vault)
	}
	for _, host := range stsHosts {
		mux.HandleFunc("POST "+host+"/", c.assumeRole)
	}
	c.route(c.services.Listener.Addr().String(), slices.Concat(entraHosts, vaultHosts, stsHosts))
	c.services.TLS = config.Clone()
	c.services.StartTLS()
	c.proxy = httptest.NewServer(http.HandlerFunc(c.tunnel))
	c.Client = &http.Client{Transport: &http.Transport{Proxy: c.proxyFor, TLSClientConfig: config, MaxIdleConnsPerHost: 16}}
	return c, nil
}

func (c *Cloud) proxyFor(r *http.Request) (*url.URL, error) {
	if net.ParseIP(r.URL.Hostname()).IsLoopback() {
		return nil, nil
	}
	return url.Parse(c.proxy.URL)
}

// Stop ends the services.
func (c *Cloud) Stop() {
	c.proxy.Close()
	c.services.CloseClientConnections()
	c.services.Close()
}

// Env sends a program's requests, other than those to loopback, through the proxy.
func (c *Cloud) Env() []string {
	return []string{"HTTPS_PROXY=" + c.proxy.URL, "HTTP_PROXY=" + c.proxy.URL, "SSL_CERT_FILE=" + c.Files.CA}
}

// RouteBlobs leads Account's hosts to a server that presents Certs.
func (c *Cloud) RouteBlobs(address string) {
	c.route(address, blobHosts)
}

func (c *Cloud) route(address string, hosts []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, host := range hosts {
		c.routes[host+":443"] = address
	}
}

func (c *Cloud) tunnel(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	address := c.routes[r.Host]
	c.mu.Unlock()
	if r.Method != http.MethodConnect || address == "" {
		http.Error(w, "no such host in this test", http.StatusForbidden)
		return
	}
	server, err := new(net.Dialer).DialContext(r.Context(), "tcp", address)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

// SignIns lists the grants so far.
func (c *Cloud) SignIns() []SignIn {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.signIns)
}

func (c *Cloud) grant(s SignIn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.signIns = append(c.signIns, s)
}

// Token is an unsigned stand-in for a ServiceAccount's token.
func Token(subject, audience string) string {
	return encodeToken(serviceAccountClaims{Subject: subject, Audiences: []string{audience}})
}

type serviceAccountClaims struct {
	Subject   string   `json:"sub"`
	Audiences []string `json:"aud"`
}

// federatedSubject is empty unless the token is for the audience. No signature is checked.
func federatedSubject(token, audience string) string {
	if claims := decodeToken[serviceAccountClaims](token); slices.Contains(claims.Audiences, audience) {
		return claims.Subject
	}
	return ""
}

func encodeToken[Claims any](claims Claims) string {
	body, _ := json.Marshal(claims)
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"RS256","typ":"JWT"}`)) + "." + encode(body) + "." + encode([]byte("unsigned"))
}

func decodeToken[Claims any](token string) (claims Claims) {
	if parts := strings.Split(token, "."); len(parts) == 3 {
		body, _ := base64.RawURLEncoding.DecodeString(parts[1])
		_ = json.Unmarshal(body, &claims)
	}
	return claims
}
