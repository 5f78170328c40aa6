package cloudauth_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
)

// The secret is put in after the mutation, so that it is whole. No credential is used, and the client can send nothing.
func FuzzSecret(f *testing.F) {
	for _, parts := range [][2]string{
		{"[default]\naws_access_key_id=a\naws_secret_access_key=", "\n"},
		{"[default]\nrole_arn=" + cloudtest.Role + "\nsource_profile=b\n[b]\naws_access_key_id=a\naws_secret_access_key=", ""},
		{`{"tenantId":"t","clientId":"c","clientSecret":"`, `"}`}, {"AZURE_TENANT_ID=t\nAZURE_CLIENT_ID=c\nAZURE_CLIENT_SECRET=", ""}, {"sp=rl&se=2999-01-01&sig=", ""},
	} {
		f.Add(parts[0], parts[1])
	}
	pod := cloudauth.Pod{Client: &http.Client{Transport: http.NewFileTransport(http.Dir(f.TempDir()))}}
	f.Fuzz(func(t *testing.T, before, after string) {
		const secret = "hunter2hunter2"
		file := before + secret + after
		provider, err := pod.AWS(secretOf("credentials", file), "us-east-1")
		if err == nil && provider == nil {
			t.Error("there is neither a credential nor an error")
		}
		said := fmt.Sprint(err)
		for _, key := range []string{"credentials", "cloud", "accountKey", "sasToken"} {
			_, err := pod.Azure(secretOf(key, file), azure.Public)
			said += fmt.Sprintln(err)
		}
		if strings.Contains(said, secret) {
			t.Errorf("an error quotes it: %s", said)
		}
	})
}
