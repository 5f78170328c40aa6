// Package store defines what the engine needs from a place that keeps bytes. A store knows no format.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

var (
	// ErrNotFound marks a read of an object that does not exist.
	ErrNotFound = errors.New("not found")
	// ErrExists marks a write to a name that is taken.
	ErrExists = errors.New("already exists")
	// ErrUnavailable marks a failure that may pass by itself. Any other failure needs someone to act.
	ErrUnavailable = errors.New("temporarily unavailable")
)

// Store is one repository's objects. Names are relative and separated by slashes. A Store is safe for concurrent
// use, never waits without a time limit, and puts no credential into an error.
type Store interface {
	// Put stores all of body under name, in memory that does not depend on its length. The object appears whole
	// and durable or not at all: if body or the store fails, no part of it can be listed or read, and the name
	// stays free. Put never replaces an object; it returns ErrExists.
	Put(ctx context.Context, name string, body io.Reader) (Receipt, error)

	// Get reads up to length bytes from offset, which must lie within the object. It returns ErrNotFound.
	Get(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error)

	// List returns, in no set order, every object and directory whose name starts with prefix and has no slash
	// after it. It returns all of them or an error, never a part.
	List(ctx context.Context, prefix string) ([]Entry, error)

	// Delete removes an object. One that does not exist is no error.
	Delete(ctx context.Context, name string) error

	// AbortUploads discards what killed writers left of unfinished Puts, under names that start with prefix and have
	// no slash after it. Unless before is zero, it spares those that are not known to be older. A store whose server
	// expires such leftovers by itself may leave them to it.
	AbortUploads(ctx context.Context, prefix string, before time.Time) error

	// URL is an object's address for people and status fields. It carries no credentials.
	URL(name string) string
}

// Receipt is what the store confirmed about an object that it took.
type Receipt struct {
	// KMSKeyARN is the key under which the store encrypted the object, if it was asked to.
	KMSKeyARN string
}

// Entry is an object or a directory in a listing.
type Entry struct {
	// Name is the whole name within the store, with no trailing slash.
	Name string
	Size int64
	Dir  bool
	// Modified is when an object was written, by the store's clock.
	Modified time.Time
}

// Older reports whether a time is known to lie before another. Every time is older than zero.
func Older(t, before time.Time) bool {
	return before.IsZero() || !t.IsZero() && t.Before(before)
}

// MaxEntries bounds a listing. The longest log that a policy can keep, of a segment a second for 35 days, has three million.
const MaxEntries = 5_000_000

// ErrTooMany marks a listing past MaxEntries.
var ErrTooMany = fmt.Errorf("it has more than the limit of %d objects", MaxEntries)

// RequestTimeout bounds one attempt at one request to a remote store, which moves a part at most.
const RequestTimeout = 2 * time.Minute

// CleanupContext outlives a cancelled ctx for long enough to take back what was begun under it.
func CleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
}

// Size returns an object's length, or ErrNotFound.
func Size(ctx context.Context, s Store, name string) (int64, error) {
	entries, err := s.List(ctx, name)
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == name && !e.Dir })
	if i < 0 {
		return 0, fmt.Errorf("%s: %w", s.URL(name), ErrNotFound)
	}
	return entries[i].Size, nil
}

// maxPrefix leaves 256 of the 1,024 bytes that S3 and Azure allow in a name for the repository's own names.
const maxPrefix = 768

// CleanPrefix turns a user's key prefix into "a/b/", or "" for the top of the bucket. It refuses "." and "..", which
// some servers and proxies resolve, and which could then lead out of the bucket.
func CleanPrefix(prefix string) (string, error) {
	var clean strings.Builder
	for segment := range strings.FieldsFuncSeq(prefix, func(r rune) bool { return r == '/' }) {
		if segment == "." || segment == ".." {
			return "", fmt.Errorf("the prefix %q has a %q segment: leave it out", prefix, segment)
		}
		clean.WriteString(segment + "/")
	}
	if clean.Len() > maxPrefix {
		return "", fmt.Errorf("the prefix is %d bytes long: at most %d leave room for the names of backups", clean.Len()-1, maxPrefix-1)
	}
	return clean.String(), nil
}
