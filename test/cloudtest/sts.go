package cloudtest

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/hcp-holdfast/holdfast/test/s3test"
)

// The one role that STS knows. It is assumed with s3test's key, or with any federated token.
const (
	Role         = "arn:aws:iam::111122223333:role/backups"
	RoleKeyID    = "ASIAMADEUPROLEKEY"
	SessionToken = "made-up-session-token"
)

func (c *Cloud) assumeRole(w http.ResponseWriter, r *http.Request) {
	subject := federatedSubject(r.FormValue("WebIdentityToken"), "sts.amazonaws.com")
	signed := strings.Contains(r.Header.Get("Authorization"), "Credential="+s3test.AccessKeyID+"/")
	if r.FormValue("RoleArn") != Role || subject == "" && !signed {
		http.Error(w, "<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not authorized</Message></Error></ErrorResponse>", http.StatusForbidden)
		return
	}
	c.grant(SignIn{Host: r.Host, As: Role, Subject: subject})
	fmt.Fprintf(w, `<%[1]sResponse><%[1]sResult><Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>made-up</SecretAccessKey>`+
		`<SessionToken>%s</SessionToken><Expiration>%s</Expiration></Credentials></%[1]sResult></%[1]sResponse>`,
		r.FormValue("Action"), RoleKeyID, SessionToken, time.Now().Add(time.Hour).UTC().Format(time.RFC3339))
}
