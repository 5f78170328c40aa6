package cloudtest

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// The one application that the tenant knows. It signs in with its secret, or with any federated token.
const (
	TenantID     = "72f988bf-0000-4000-8000-000000000001"
	TenantDomain = "holdfast.onmicrosoft.com"
	ClientID     = "04b07795-0000-4000-8000-000000000002"
	ClientSecret = "made~up.client_secret"
)

// AzureCredentials is the application's credentials as a JSON file.
func AzureCredentials() []byte {
	return fmt.Appendf(nil, `{"tenantId": %q, "clientId": %q, "clientSecret": %q}`, TenantID, ClientID, ClientSecret)
}

// AzureEnv is Env, and the variables that have the Azure SDK sign in as the application and try nothing else.
func (c *Cloud) AzureEnv() []string {
	return append(c.Env(), "AZURE_TOKEN_CREDENTIALS=EnvironmentCredential",
		"AZURE_TENANT_ID="+TenantID, "AZURE_CLIENT_ID="+ClientID, "AZURE_CLIENT_SECRET="+ClientSecret)
}

type accessClaims struct {
	Audience  string `json:"aud"`
	Issuer    string `json:"iss"`
	IssuedAt  int64  `json:"iat"`
	NotBefore int64  `json:"nbf"`
	Expiry    int64  `json:"exp"`
}

func describeTenant(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, `{"issuer": "%[1]s/v2.0", "authorization_endpoint": "%[1]s/oauth2/v2.0/authorize", "token_endpoint": "%[1]s/oauth2/v2.0/token"}`,
		"https://"+r.Host+"/"+r.PathValue("tenant"))
}

func (c *Cloud) issueToken(w http.ResponseWriter, r *http.Request) {
	subject := federatedSubject(r.FormValue("client_assertion"), "api://AzureADTokenExchange")
	known := strings.EqualFold(r.PathValue("tenant"), TenantID) || r.PathValue("tenant") == TenantDomain
	if !known || r.FormValue("client_id") != ClientID || subject == "" && r.FormValue("client_secret") != ClientSecret {
		http.Error(w, `{"error": "invalid_client", "error_description": "AADSTS7000215: Invalid client secret provided."}`, http.StatusUnauthorized)
		return
	}
	c.grant(SignIn{Host: r.Host, As: ClientID, Subject: subject})
	resource, _, _ := strings.Cut(r.FormValue("scope"), "/.default")
	fmt.Fprintf(w, `{"token_type": "Bearer", "expires_in": 3600, "access_token": %q}`, AccessToken(resource))
}

// AccessToken is what the application gets for a resource when it signs in.
func AccessToken(resource string) string {
	now := time.Now().Unix()
	return encodeToken(accessClaims{
		Audience: resource, Issuer: "https://sts.windows.net/" + TenantID + "/", IssuedAt: now - 60, NotBefore: now - 60, Expiry: now + 3600,
	})
}
