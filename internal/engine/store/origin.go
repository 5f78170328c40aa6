package store

import (
	"fmt"
	"net/http"
)

// Origin tells a person where credentials came from. It may be empty.
type Origin string

// Blame names the origin in err.
func (o Origin) Blame(err error) error {
	if o == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", o, err)
}

// Denied reports whether an HTTP status refuses the credentials.
func Denied(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}
