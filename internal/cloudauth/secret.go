// Package cloudauth turns a Secret into cloud credentials. It acts only as the identity that the Secret names: it never
// falls back to the pod's or the node's, runs a program, or reads a file that the Secret points to. Its errors name keys
// and never quote values.
package cloudauth

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/ini.v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/cloudtoken"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const credentialsKey = "credentials"

// Pod is what credentials may use besides their Secret.
type Pod struct {
	// TokenDir is where the ServiceAccount's tokens are projected, for a Secret that names a federated identity.
	TokenDir string
	// Client reaches the clouds' sign-in services.
	Client *http.Client
}

// token reads the file anew each time, since the kubelet renews it.
func (p Pod) token(t cloudtoken.Token) ([]byte, error) {
	token, err := os.ReadFile(filepath.Join(p.TokenDir, t.File))
	if err != nil {
		return nil, fmt.Errorf("reading the ServiceAccount token for %s: %w", t.Audience, err)
	}
	return token, nil
}

// text is a key's value without the byte order mark, carriage returns, outer blanks and quotes that editors and shells add.
func text(secret *corev1.Secret, key string) []byte {
	data, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), secret.Data[key])
	return []byte(Unquote(strings.ReplaceAll(string(data), "\r", "\n")))
}

// Unquote drops outer blanks, and the pair of double quotes in which the az and aws programs print a value.
func Unquote(value string) string {
	value = strings.TrimSpace(value)
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

// parseINI has no error to return, since the parser's quotes the line at fault. The parser sees a comment only after
// a space, and would take a line of JSON for "key: value".
func parseINI(data []byte) (*ini.File, bool) {
	file, err := ini.LoadSources(ini.LoadOptions{Insensitive: true, SpaceBeforeInlineComment: true, IgnoreContinuation: true},
		bytes.ReplaceAll(data, []byte("\t"), []byte(" ")))
	return file, err == nil && !json.Valid(data)
}

func setting(section *ini.Section, name string) string {
	if key, err := section.GetKey(name); err == nil {
		return key.Value()
	}
	return ""
}

func origin(secret *corev1.Secret, key string) store.Origin {
	return store.Origin(fmt.Sprintf("key %q of Secret %q", key, secret.Name))
}
