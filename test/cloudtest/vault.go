package cloudtest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Vault is Key Vault's wrapKey and unwrapKey, with real RSA keys and the challenge that clients must answer.
type Vault struct {
	mu    sync.Mutex
	keys  map[string][]vaultKey
	calls int
	fault atomic.Pointer[http.HandlerFunc]
}

type vaultKey struct {
	version string
	*rsa.PrivateKey
}

// NewKey makes a key, and returns its URL in the public cloud with no version.
func (v *Vault) NewKey() string {
	url := "https://" + vaultHosts[0] + "/keys/" + rand.Text()
	v.Rotate(url)
	return url
}

// Rotate gives a key a new current version, and returns that version's URL.
func (v *Vault) Rotate(keyURL string) string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err) // It fails only for a size that is too small.
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	name := path.Base(keyURL)
	version := fmt.Sprintf("%032x", len(v.keys[name])+1)
	v.keys[name] = append(v.keys[name], vaultKey{version, key})
	return keyURL + "/" + version
}

// Purge destroys every version of a key.
func (v *Vault) Purge(keyURL string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.keys, path.Base(keyURL))
}

// Inject has fault answer every later request that comes with a valid token.
func (v *Vault) Inject(fault http.HandlerFunc) {
	v.fault.Store(&fault)
}

// Calls counts the requests that came with a valid token.
func (v *Vault) Calls() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.calls
}

func (v *Vault) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, domain, _ := strings.Cut(r.Host, ".")
	if claims := decodeToken[accessClaims](r.Header.Get("Authorization")); claims.Audience != "https://"+domain {
		w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer authorization="https://%s/%s", resource="https://%s"`, entraHosts[0], TenantID, domain))
		refuse(w, http.StatusUnauthorized, "Unauthorized")
		return
	}
	if fault := v.fault.Load(); fault != nil {
		(*fault)(w, r)
		return
	}
	// The path is /keys/NAME[/VERSION]/OPERATION.
	parts := strings.Split(strings.TrimPrefix(r.URL.Path, "/keys/"), "/")
	key, found := v.find(parts[0], strings.Join(parts[1:len(parts)-1], ""))
	if !found {
		refuse(w, http.StatusNotFound, "KeyNotFound")
		return
	}
	var in struct{ Alg, Value string }
	_ = json.NewDecoder(r.Body).Decode(&in)
	value, err := base64.RawURLEncoding.DecodeString(in.Value)
	if operation := parts[len(parts)-1]; err == nil && operation == "wrapkey" {
		value, err = rsa.EncryptOAEP(sha256.New(), rand.Reader, &key.PublicKey, value, nil)
	} else if err == nil {
		value, err = rsa.DecryptOAEP(sha256.New(), nil, key.PrivateKey, value, nil)
	}
	if err != nil || in.Alg != "RSA-OAEP-256" {
		refuse(w, http.StatusBadRequest, "BadParameter")
		return
	}
	fmt.Fprintf(w, `{"kid": "https://%s/keys/%s/%s", "value": %q}`, r.Host, parts[0], key.version, base64.RawURLEncoding.EncodeToString(value))
}

func (v *Vault) find(name, version string) (vaultKey, bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.calls++
	for _, key := range slices.Backward(v.keys[name]) {
		if version == "" || version == key.version {
			return key, true
		}
	}
	return vaultKey{}, false
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error": {"code": %q}}`, code)
}
