package crypt_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"filippo.io/age"
	"golang.org/x/text/encoding/unicode"

	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func roundTrip(t *testing.T, recipients []string, identityFile string) {
	t.Helper()
	var sealed bytes.Buffer
	w, seal, err := must(crypt.NewLock(recipients)).Encrypt(t.Context(), &sealed)
	if err != nil {
		t.Fatal(err)
	}
	must(io.WriteString(w, "the data"))
	var keys crypt.Keyring
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if err := keys.AddIdentities(strings.NewReader(identityFile)); err != nil {
		t.Fatal(err)
	}
	if got := must(io.ReadAll(must(keys.Decrypt(t.Context(), &sealed, seal)))); string(got) != "the data" {
		t.Errorf("got %q", got)
	}
}

func TestIdentityFilesWorkAsPeopleSaveThem(t *testing.T) {
	id, other := must(age.GenerateX25519Identity()), must(age.GenerateX25519Identity())
	clean := "# public key: " + id.Recipient().String() + "\n" + id.String() + "\n"
	for name, file := range map[string]string{
		"clean":            clean,
		"no final newline": id.String(),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"lower case":       strings.ToLower(clean),
		"blanks":           "\n\n  " + id.String() + " \t\n\n",
		"several keys":     other.String() + "\n" + clean,
	} {
		t.Run(name, func(t *testing.T) { roundTrip(t, []string{id.Recipient().String()}, file) })
	}
}

func TestAnyOneRecipientOpens(t *testing.T) {
	a, b := must(age.GenerateX25519Identity()), must(age.GenerateX25519Identity())
	for _, id := range []*age.X25519Identity{a, b} {
		roundTrip(t, []string{a.Recipient().String() + "\r\n", strings.ToUpper(b.Recipient().String())}, id.String())
	}
	hybrid := must(age.GenerateHybridIdentity())
	roundTrip(t, []string{hybrid.Recipient().String()}, hybrid.String())
}

func TestBadKeysAreRefusedWithoutBeingQuoted(t *testing.T) {
	id := must(age.GenerateX25519Identity())
	secret, public := id.String(), id.Recipient().String()
	identity := func(file string) error { return new(crypt.Keyring).AddIdentities(strings.NewReader(file)) }
	recipients := func(keys ...string) error { _, err := crypt.NewLock(keys); return err }
	for cause, err := range map[string]error{
		"line 2 is not a valid":        identity("\nx" + secret),
		"line 1 is a public key":       identity(public),
		"holds no age private key":     identity("# nothing\n"),
		"itself encrypted":             identity("age-encryption.org/v1\n"),
		"larger than":                  identity(strings.Repeat("\n", 2<<20)),
		"recipient 2 is a private key": recipients(public, secret),
		"recipient 1 is not one valid": recipients(public[:len(public)-1]),
		"cannot be used together":      recipients(public, must(age.GenerateHybridIdentity()).Recipient().String()),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(strings.ToUpper(err.Error()), secret[20:40]) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
