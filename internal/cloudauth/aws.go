package cloudauth

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"gopkg.in/ini.v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const sessionName = "holdfast"

// druidKeyID is in a Secret of the form that etcd-druid reads.
const druidKeyID = "accessKeyID"

var (
	rolePattern = regexp.MustCompile(`^arn:aws[a-z-]*:iam::[0-9]{12}:role/[!-~]+$`)
	// A key ID and a session token go into headers.
	printablePattern = regexp.MustCompile(`^[ -~]*$`)
)

// AWS reads the Secret's key "credentials": a credentials file, or the ARN of a role to assume by web identity. Roles
// are assumed at Amazon's STS in the region.
func (p Pod) AWS(secret *corev1.Secret, region string) (aws.CredentialsProvider, error) {
	data := text(secret, credentialsKey)
	if len(data) == 0 && len(text(secret, druidKeyID)) > 0 {
		provider, err := keyPair(string(text(secret, druidKeyID)), string(text(secret, "secretAccessKey")), "", druidKeyID+" and secretAccessKey")
		if err != nil {
			return nil, AWSOrigin(secret).Blame(err)
		}
		return provider, nil
	}
	if len(data) == 0 {
		return nil, fmt.Errorf("the Secret %q has no key %q, or it is empty", secret.Name, credentialsKey)
	}
	reader := awsReader{Pod: p, region: region}
	provider, err := reader.read(data)
	if err != nil {
		return nil, AWSOrigin(secret).Blame(err)
	}
	return aws.NewCredentialsCache(provider), nil
}

// AWSOrigin names the key that AWS reads.
func AWSOrigin(secret *corev1.Secret) store.Origin {
	if len(text(secret, credentialsKey)) == 0 && len(text(secret, druidKeyID)) > 0 {
		return origin(secret, druidKeyID)
	}
	return origin(secret, credentialsKey)
}

type awsReader struct {
	Pod
	region string
}

func (r awsReader) read(data []byte) (aws.CredentialsProvider, error) {
	if strings.HasPrefix(string(data), "arn:") {
		return r.assume(string(data), nil, "")
	}
	file, ok := parseINI(data)
	if !ok {
		return nil, errors.New("it is neither an AWS credentials file nor a role's ARN")
	}
	profiles := slices.DeleteFunc(file.Sections(), func(s *ini.Section) bool { return len(s.Keys()) == 0 })
	profile := findProfile(profiles, "default")
	if profile == nil && len(profiles) == 1 {
		profile = profiles[0]
	}
	if profile == nil {
		return nil, errors.New("it needs a [default] profile, or just one profile")
	}
	for _, name := range []string{"credential_process", "credential_source", "sso_session", "sso_start_url", "mfa_serial"} {
		if profile.HasKey(name) {
			return nil, fmt.Errorf("%s is not allowed: give keys, or a role", name)
		}
	}

	role := setting(profile, "role_arn")
	switch {
	case role == "":
		return staticKeys(profile)
	case profile.HasKey("source_profile"):
		source := findProfile(profiles, setting(profile, "source_profile"))
		if source == nil || source != profile && source.HasKey("role_arn") {
			return nil, errors.New("source_profile must name a profile of this file that has keys and no role")
		}
		keys, err := staticKeys(source)
		if err != nil {
			return nil, err
		}
		return r.assume(role, keys, setting(profile, "external_id"))
	case profile.HasKey("web_identity_token_file"):
		// The path is that of some other pod's token. The operator has its own.
		return r.assume(role, nil, "")
	}
	return nil, errors.New("role_arn needs source_profile or web_identity_token_file")
}

func findProfile(profiles []*ini.Section, name string) *ini.Section {
	for _, p := range profiles {
		if strings.EqualFold(strings.TrimPrefix(strings.TrimSpace(p.Name()), "profile "), name) {
			return p
		}
	}
	return nil
}

func staticKeys(profile *ini.Section) (aws.CredentialsProvider, error) {
	return keyPair(setting(profile, "aws_access_key_id"), setting(profile, "aws_secret_access_key"), setting(profile, "aws_session_token"),
		"aws_access_key_id and aws_secret_access_key in its profile")
}

func keyPair(id, key, token, names string) (aws.CredentialsProvider, error) {
	if id == "" || key == "" {
		return nil, errors.New("it needs " + names)
	}
	if !printablePattern.MatchString(id + key + token) {
		return nil, errors.New("one of its keys has a character that is not printable ASCII")
	}
	return credentials.NewStaticCredentialsProvider(id, key, token), nil
}

// assume takes a role with keys, or with the ServiceAccount's token if there are none.
func (r awsReader) assume(role string, keys aws.CredentialsProvider, externalID string) (aws.CredentialsProvider, error) {
	if !rolePattern.MatchString(role) {
		return nil, errors.New("the role is not one ARN of the form arn:PARTITION:iam::ACCOUNT:role/NAME")
	}
	client := sts.New(sts.Options{Region: r.region, HTTPClient: r.Client, Credentials: keys})
	if keys == nil {
		return stscreds.NewWebIdentityRoleProvider(client, role, r, func(o *stscreds.WebIdentityRoleOptions) { o.RoleSessionName = sessionName }), nil
	}
	return stscreds.NewAssumeRoleProvider(client, role, func(o *stscreds.AssumeRoleOptions) {
		if o.RoleSessionName = sessionName; externalID != "" {
			o.ExternalID = &externalID
		}
	}), nil
}

// GetIdentityToken implements stscreds.IdentityTokenRetriever.
func (r awsReader) GetIdentityToken() ([]byte, error) {
	return r.token(cloudtoken.AWS)
}
