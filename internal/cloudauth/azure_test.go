package cloudauth_test

import (
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/engine/azure"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
)

const variables = "AZURE_SUBSCRIPTION_ID=s\nAZURE_TENANT_ID=" + cloudtest.TenantID + "\nAZURE_CLIENT_ID=" + cloudtest.ClientID + "\n"

func TestAzureSecretSignsInAsTheIdentityThatItNames(t *testing.T) {
	pod, cloud := newPod(t)
	const public, government = "login.microsoftonline.com", "login.microsoftonline.us"
	sdkAuth := strings.Replace(string(cloudtest.AzureCredentials()), "{", `{"activeDirectoryEndpointUrl": "https://`+government+`", `, 1)
	for name, test := range map[string]struct{ key, file, host, subject string }{
		"a client secret":           {"credentials", string(cloudtest.AzureCredentials()), public, ""},
		"workload identity":         {"cloud", variables, public, subject},
		"a sovereign cloud":         {"cloud", variables + "azure_cloud_name = AzureUSGovernment", government, subject},
		"a sovereign authority":     {"cloud", variables + "AZURE_AUTHORITY_HOST=https://" + government + "/", government, subject},
		"the JSON of az --sdk-auth": {"credentials", sdkAuth, government, ""},
		"a shell file and a secret": {"cloud", variables + "export AZURE_CLIENT_SECRET=\"" + cloudtest.ClientSecret + "\"", public, ""},
	} {
		for form, file := range asSaved(test.file) {
			t.Run(name+"/"+form, func(t *testing.T) {
				access, err := pod.Azure(secretOf(test.key, file), azure.Public)
				if err != nil {
					t.Fatal(err)
				}
				if _, err := access.Identity.GetToken(t.Context(), policy.TokenRequestOptions{Scopes: []string{"https://storage.azure.com/.default"}}); err != nil {
					t.Fatal(err)
				}
				signIns := cloud.SignIns()
				if got, want := signIns[len(signIns)-1], (cloudtest.SignIn{Host: test.host, As: cloudtest.ClientID, Subject: test.subject}); got != want {
					t.Errorf("got %+v, want %+v", got, want)
				}
			})
		}
	}
}

func TestAccountKeyAndSignatureMayBeQuoted(t *testing.T) {
	for key, want := range map[string]string{"accountKey": "HUNTER2=", "storageKey": "HUNTER2=", "sasToken": "sp=rl&sig=HUNTER2"} {
		for form, file := range asSaved(`"` + want + `"`) {
			if got, err := new(cloudauth.Pod).Azure(secretOf(key, file), azure.Public); err != nil || got.AccountKey+got.SAS != want {
				t.Errorf("%s/%s: got %+v, %v", key, form, got.Auth, err)
			}
		}
	}
}

func TestSignedURLNamesItsCloud(t *testing.T) {
	got, err := new(cloudauth.Pod).Azure(secretOf("sasToken", "https://a.blob.core.chinacloudapi.cn/c?sig=s"), azure.Public)
	if err != nil || got.Cloud.Name != "AzureChinaCloud" {
		t.Errorf("got %s, %v", got.Cloud.Name, err)
	}
}

func TestUnusableAzureSecretNeverFallsBack(t *testing.T) {
	pod, _ := newPod(t)
	t.Setenv("AZURE_TENANT_ID", cloudtest.TenantID)
	t.Setenv("AZURE_CLIENT_SECRET", cloudtest.ClientSecret)
	for cause, data := range map[string][]string{
		"none of the keys":                {"azure.json", "HUNTER2"},
		`"credentials" of`:                {"credentials", "HUNTER2"},
		"JSON at byte 28":                 {"credentials", `{"clientSecret": "HUNTER2",}`},
		"no clientSecret":                 {"credentials", `{"tenantId": "t", "clientId": "c"}`},
		`"cloud" of`:                      {"cloud", "HUNTER2"},
		"no AZURE_TENANT_ID":              {"cloud", "AZURE_CLIENT_ID=c"},
		"not one of AzurePublicCloud":     {"cloud", variables + "AZURE_CLOUD_NAME=HUNTER2"},
		"one of Azure's clouds":           {"cloud", variables + "AZURE_AUTHORITY_HOST=https://HUNTER2"},
		"is in AzureChinaCloud":           {"cloud", variables + "AZURE_CLOUD_NAME=AzureCloud\nAZURE_AUTHORITY_HOST=https://login.chinacloudapi.cn"},
		"invalid tenantID":                {"cloud", "AZURE_CLIENT_ID=c\nAZURE_TENANT_ID=../HUNTER2"},
		`"accountKey" of`:                 {"accountKey", "AccountKey=HUNTER2;"},
		`"sasToken" of`:                   {"sasToken", "HUNTER2"},
		`both "accountKey" and "sasToken`: {"accountKey", "HUNTER2=", "sasToken", "sig=HUNTER2"},
	} {
		_, err := pod.Azure(secretOf(data...), azure.Public)
		wantRefusal(t, err, cause)
	}
}

func TestFileForAnotherSignInIsNotTakenForWorkloadIdentity(t *testing.T) {
	for _, line := range []string{
		"AZURE_CLIENT_SECRET=", `AZURE_CLIENT_SECRET=""`, "AZURE_CLIENT_CERTIFICATE_PATH=/HUNTER2", "AZURE_CLIENT_CERTIFICATE=HUNTER2",
		"AZURE_PASSWORD=HUNTER2", "AZURE_STORAGE_ACCOUNT_ACCESS_KEY=HUNTER2=",
	} {
		name, _, _ := strings.Cut(line, "=")
		_, err := new(cloudauth.Pod).Azure(secretOf("cloud", variables+line), azure.Public)
		wantRefusal(t, err, `key "cloud" of Secret "store": `+name+" is")
	}
}
