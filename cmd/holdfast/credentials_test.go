package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

func TestCredentialVariablesMayBeQuoted(t *testing.T) {
	cloud, token := cloudtest.New(t), filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(token, []byte(cloudtest.Token("user", "sts.amazonaws.com")), 0o600); err != nil {
		t.Fatal(err)
	}
	blobs := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("sig") != "s" && !strings.HasPrefix(r.Header.Get("Authorization"), "SharedKey account:") {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = w.Write([]byte("<EnumerationResults><Blobs/></EnumerationResults>"))
	}))
	defer blobs.Close()
	env := append(cloud.AzureEnv(), `AZURE_STORAGE_ACCOUNT="account"`,
		"AWS_REGION="+s3test.Region, "AWS_ENDPOINT_URL_S3="+string(s3test.NewFake(t).Endpoint), "AWS_WEB_IDENTITY_TOKEN_FILE="+token,
		"AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull)
	for variable, repository := range map[string]string{
		`AZURE_STORAGE_KEY="a2V5"`:              blobs.URL + "/account/c",
		`AZURE_STORAGE_SAS_TOKEN="sp=rl&sig=s"`: blobs.URL + "/account/c",
		`AWS_ROLE_ARN="` + cloudtest.Role + `"`: "s3://" + s3test.Bucket,
	} {
		if got := command.Run(command.Holdfast(t.Context(), append(env, variable), "list", "--from", repository)); got.Code != cli.ExitNoBackup {
			t.Errorf("%s: got %+v", variable, got)
		}
	}
}
