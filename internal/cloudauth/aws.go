// Package cloudauth turns a Secret into cloud credentials. It uses what the Secret holds and nothing else: never the
// pod's own identity, a local file or a program. Its errors name keys and never quote values.
package cloudauth

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"gopkg.in/ini.v1"
	corev1 "k8s.io/api/core/v1"
)

const credentialsKey = "credentials"

// AWS reads the credentials file in the Secret's key "credentials".
func AWS(secret *corev1.Secret) (aws.CredentialsProvider, error) {
	data, ok := secret.Data[credentialsKey]
	if !ok {
		return nil, fmt.Errorf("the Secret %q has no key %q", secret.Name, credentialsKey)
	}
	provider, err := parseAWS(data)
	if err != nil {
		return nil, fmt.Errorf("key %q of Secret %q: %w", credentialsKey, secret.Name, err)
	}
	return provider, nil
}

func parseAWS(data []byte) (aws.CredentialsProvider, error) {
	file, err := ini.LoadSources(ini.LoadOptions{Insensitive: true, SpaceBeforeInlineComment: true, KeyValueDelimiters: "="}, data)
	if err != nil {
		return nil, errors.New("it is not an AWS credentials file")
	}
	profiles := slices.DeleteFunc(file.Sections(), func(s *ini.Section) bool { return len(s.Keys()) == 0 })
	i := slices.IndexFunc(profiles, func(s *ini.Section) bool { return s.Name() == "default" })
	if i < 0 && len(profiles) != 1 {
		return nil, errors.New("it needs a [default] profile, or just one profile")
	}
	profile := profiles[max(i, 0)]
	id, key := profile.Key("aws_access_key_id").String(), profile.Key("aws_secret_access_key").String()
	if id == "" || key == "" {
		return nil, errors.New("its profile needs aws_access_key_id and aws_secret_access_key")
	}
	return credentials.NewStaticCredentialsProvider(id, key, profile.Key("aws_session_token").String()), nil
}
