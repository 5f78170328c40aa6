package cloudauth_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

const (
	subject = "system:serviceaccount:ns:operator"
	keys    = "aws_access_key_id = " + s3test.AccessKeyID + "\naws_secret_access_key = HUNTER2\n"
)

func newPod(t *testing.T) (cloudauth.Pod, *cloudtest.Cloud) {
	t.Helper()
	cloud := cloudtest.New(t)
	pod := cloudauth.Pod{TokenDir: t.TempDir(), Client: cloud.Client}
	for _, token := range []cloudtoken.Token{cloudtoken.AWS, cloudtoken.Azure} {
		if err := os.WriteFile(filepath.Join(pod.TokenDir, token.File), []byte(cloudtest.Token(subject, token.Audience)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return pod, cloud
}

func secretOf(pairs ...string) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: objects.Named("ns", "store"), Data: map[string][]byte{}}
	for i := 0; i < len(pairs); i += 2 {
		secret.Data[pairs[i]] = []byte(pairs[i+1])
	}
	return secret
}

// asSaved is a file as editors and shells leave it.
func asSaved(text string) map[string]string {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string]string{
		"clean": text, "CRLF": strings.ReplaceAll(text+"\n", "\n", "\r\n"), "BOM": "\ufeff" + text, "UTF-16": string(wide),
		"blank lines": "\n\n" + strings.ReplaceAll(text, "\n", " \n\n") + "\n", "CR": strings.ReplaceAll(text+"\n", "\n", "\r"),
	}
}

func wantRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), `"store"`) || strings.Contains(err.Error(), "HUNTER2") {
		t.Errorf("want an error with the Secret's name and %q, and no secret; got %v", cause, err)
	}
}

func TestAWSSecretActsAsTheIdentityThatItNames(t *testing.T) {
	pod, cloud := newPod(t)
	for name, test := range map[string]struct{ file, keyID, subject string }{
		"keys":              {file: "[default]\n" + keys, keyID: s3test.AccessKeyID},
		"no profile":        {file: keys, keyID: s3test.AccessKeyID},
		"the only profile":  {file: "# backups\n[profile backups]\n" + keys + "region = eu-north-1", keyID: s3test.AccessKeyID},
		"default of two":    {file: "[other]\naws_access_key_id=x\naws_secret_access_key=y\n[default]\n" + keys, keyID: s3test.AccessKeyID},
		"upper case":        {file: "[DEFAULT]\nAWS_ACCESS_KEY_ID=" + s3test.AccessKeyID + "\nAWS_SECRET_ACCESS_KEY=HUNTER2", keyID: s3test.AccessKeyID},
		"tabs and comments": {file: "[default]\n" + strings.ReplaceAll(keys, "\n", "\t# ours\n"), keyID: s3test.AccessKeyID},
		"colons":            {file: "[default]\n" + strings.ReplaceAll(keys, " =", ":"), keyID: s3test.AccessKeyID},
		"a bare role":       {file: cloudtest.Role, keyID: cloudtest.RoleKeyID, subject: subject},
		"a quoted role":     {file: `"` + cloudtest.Role + `"`, keyID: cloudtest.RoleKeyID, subject: subject},
		"a role by keys":    {file: "[default]\nrole_arn=" + cloudtest.Role + "\nsource_profile=base\n[base]\n" + keys, keyID: cloudtest.RoleKeyID},
		"a role by a token file, which is not read": {
			file: "[default]\nrole_arn = " + cloudtest.Role + "\nweb_identity_token_file = /absent", keyID: cloudtest.RoleKeyID, subject: subject,
		},
	} {
		for form, file := range asSaved(test.file) {
			t.Run(name+"/"+form, func(t *testing.T) {
				provider, err := pod.AWS(secretOf("credentials", file), s3test.Region)
				if err != nil {
					t.Fatal(err)
				}
				got, err := provider.Retrieve(t.Context())
				if err != nil || got.AccessKeyID != test.keyID {
					t.Fatalf("got key %q, error %v", got.AccessKeyID, err)
				}
				if signIns := cloud.SignIns(); test.keyID != cloudtest.RoleKeyID && got.SecretAccessKey != "HUNTER2" {
					t.Errorf("got the secret key %q", got.SecretAccessKey)
				} else if test.keyID == cloudtest.RoleKeyID && signIns[len(signIns)-1].Subject != test.subject {
					t.Errorf("signed in as %+v", signIns[len(signIns)-1])
				}
			})
		}
	}
}

func TestUnusableAWSSecretNeverFallsBack(t *testing.T) {
	pod, cloud := newPod(t)
	ran := filepath.Join(t.TempDir(), "ran")
	t.Setenv("AWS_ACCESS_KEY_ID", "ambient")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "ambient")
	for file, cause := range map[string]string{
		"":                                     `no key "credentials"`,
		"HUNTER2":                              "neither",
		`{"AccessKeyId": "HUNTER2"}`:           "neither",
		"[default]\naws_access_key_id=HUNTER2": "aws_secret_access_key",
		"[a]\n" + keys + "[b]\n" + keys:        "[default]",
		"[default]\ncredential_process = touch " + ran + "\n" + keys:                  "credential_process",
		"[default]\nrole_arn=" + cloudtest.Role + "\ncredential_source = Environment": "credential_source",
		"[default]\nrole_arn=" + cloudtest.Role:                                       "source_profile",
		"[default]\nrole_arn=" + cloudtest.Role + "\nsource_profile=absent":           "source_profile",
		"arn:aws:iam::111122223333:user/HUNTER2":                                      "role/NAME",
		cloudtest.Role + "\n" + cloudtest.Role:                                        "one ARN",
	} {
		_, err := pod.AWS(secretOf("credentials", file), s3test.Region)
		wantRefusal(t, err, cause)
		wantRefusal(t, err, `"credentials"`)
	}
	if _, err := os.Stat(ran); err == nil || len(cloud.SignIns()) > 0 {
		t.Errorf("the program ran, or there were the sign-ins %v", cloud.SignIns())
	}
}
