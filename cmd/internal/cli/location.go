package cli

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

var (
	// mangledURL is what joining paths makes of a URL.
	mangledURL = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]+:/?([^/]|$)`)
	signature  = regexp.MustCompile(`[?&]sig=`)
)

// CheckLocation refuses a URL whose scheme is damaged or missing. Taken for a path, it would put a backup on the local
// disk, and its signature into messages.
func CheckLocation(location string) error {
	switch {
	case mangledURL.MatchString(location):
		return Usagef("the location starts like a URL, but without '://'. For a file or directory of such a name, put ./ before it")
	case signature.MatchString(location) && !isAzure(location):
		return Usagef("the location has a shared access signature, but does not start with https://")
	}
	return nil
}

// IsURL tells a remote location from a path.
func IsURL(location string) bool {
	return strings.Contains(location, "://")
}

func isAzure(location string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(location), "://")
	return found && (scheme == "https" || scheme == "http")
}

// SplitBackup splits the address of one backup into a REPO argument and the backup. A signature stays with the first.
func SplitBackup(location string) (repository string, ref catalog.Ref, ok bool) {
	var query string
	if i := strings.IndexByte(location, '?'); i >= 0 && isAzure(location) {
		location, query = location[:i], location[i:]
	}
	repository, ref, ok = catalog.SplitLocation(location)
	return cmp.Or(repository, ".") + query, ref, ok
}
