// Package storetest holds every store to the obligations that store.Store states.
package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Sizes lie on both sides of the points at which the stores change how they upload and download.
var sizes = []int{1, 64 << 10, 4<<20 + 1, 5 << 20, 5<<20 + 1, 10 << 20, 41 << 20}

// Run tests the stores that open returns, each of which must be empty and apart from the others.
func Run(t *testing.T, open func(t *testing.T) store.Store) {
	t.Helper()
	for _, test := range []struct {
		name string
		run  func(*testing.T, store.Store)
	}{
		{"objects of any size come back whole", roundTrip},
		{"an object is never replaced", noOverwrite},
		{"of racing writers one wins", racingWriters},
		{"a failed or cancelled write leaves no object, and its name free", failedWrite},
		{"a range is cut at the end of the object", ranges},
		{"a missing object is not found", missing},
		{"a listing has one level", listLevels},
		{"a listing of many pages is complete", listPages},
		{"names are text", oddNames},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, open(t)) })
	}
}

// Bytes returns data that is the same for the same size.
func Bytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size), byte(size >> 20)}).Read(data)
	return data
}

// Put writes an object.
func Put(t *testing.T, s store.Store, name string, data []byte) {
	t.Helper()
	if _, err := s.Put(t.Context(), name, bytes.NewBuffer(data)); err != nil {
		t.Fatalf("writing %s: %v", name, err)
	}
}

// Expect checks an object's length and content.
func Expect(t *testing.T, s store.Store, name string, want []byte) {
	t.Helper()
	size, err := store.Size(t.Context(), s, name)
	if err != nil {
		t.Fatal(err)
	}
	body := store.Download(t.Context(), s, name, size)
	defer body.Close()
	if got, err := io.ReadAll(body); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s: read %d bytes that are not the %d written, error %v", name, len(got), len(want), err)
	}
}

func names(t *testing.T, s store.Store, prefix string) []string {
	t.Helper()
	entries, err := s.List(t.Context(), prefix)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, e := range entries {
		if e.Dir {
			e.Name += "/"
		}
		all = append(all, e.Name)
	}
	slices.Sort(all)
	return all
}

func roundTrip(t *testing.T, s store.Store) {
	t.Helper()
	for _, size := range sizes {
		name := fmt.Sprint("a/b/", size)
		Put(t, s, name, Bytes(size))
		Expect(t, s, name, Bytes(size))
	}
}

func noOverwrite(t *testing.T, s store.Store) {
	t.Helper()
	Put(t, s, "taken", []byte("first"))
	for _, size := range sizes {
		if _, err := s.Put(t.Context(), "taken", bytes.NewBuffer(Bytes(size))); !errors.Is(err, store.ErrExists) {
			t.Errorf("writing %d bytes over an object: %v", size, err)
		}
		Expect(t, s, "taken", []byte("first"))
	}
}

func racingWriters(t *testing.T, s store.Store) {
	t.Helper()
	Put(t, s, "other", []byte("x"))
	errs := make([]error, 4)
	var writers errgroup.Group
	for i := range errs {
		writers.Go(func() error {
			_, errs[i] = s.Put(t.Context(), "contended", strings.NewReader(fmt.Sprint("writer ", i)))
			return nil
		})
	}
	_ = writers.Wait()
	winner := slices.Index(errs, nil)
	for i, err := range errs {
		if i != winner && !errors.Is(err, store.ErrExists) {
			t.Fatalf("the writers got %v", errs)
		}
	}
	Expect(t, s, "contended", fmt.Append(nil, "writer ", winner))
}

type readerFunc func() error

func (f readerFunc) Read([]byte) (int, error) { return 0, f() }

func failedWrite(t *testing.T, s store.Store) {
	t.Helper()
	Put(t, s, "dir/kept", []byte("x"))
	for _, size := range []int{10, 20 << 20} {
		// This error is the one most easily mistaken for the end of the data.
		broken := io.MultiReader(bytes.NewReader(Bytes(size)), iotest.ErrReader(io.ErrUnexpectedEOF))
		if _, err := s.Put(t.Context(), "dir/broken", broken); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("a body that fails after %d bytes gave %v", size, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		interrupted := io.MultiReader(bytes.NewReader(Bytes(size)), readerFunc(func() error { cancel(); return io.EOF }))
		if _, err := s.Put(ctx, "dir/cancelled", interrupted); !errors.Is(err, context.Canceled) {
			t.Errorf("a write cancelled after %d bytes gave %v", size, err)
		}
	}
	if err := s.AbortUploads(t.Context(), "dir/", time.Time{}); err != nil {
		t.Error(err)
	}
	if got := names(t, s, "dir/"); !slices.Equal(got, []string{"dir/kept"}) {
		t.Errorf("the store holds %q", got)
	}
	Put(t, s, "dir/broken", Bytes(6<<20))
	Expect(t, s, "dir/broken", Bytes(6<<20))
}

func ranges(t *testing.T, s store.Store) {
	t.Helper()
	Put(t, s, "digits", []byte("0123456789"))
	for want, r := range map[string][2]int64{"0": {0, 1}, "345": {3, 3}, "789": {7, 1 << 20}} {
		body, err := s.Get(t.Context(), "digits", r[0], r[1])
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(body); err != nil || string(got) != want {
			t.Errorf("range %v is %q, error %v", r, got, err)
		}
		_ = body.Close()
	}
}

func missing(t *testing.T, s store.Store) {
	t.Helper()
	Put(t, s, "a/gone", []byte("x"))
	for range 2 {
		if err := s.Delete(t.Context(), "a/gone"); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a/gone", "never/was"} {
		if _, err := s.Get(t.Context(), name, 0, 1); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("reading %s: %v", name, err)
		}
		if _, err := store.Size(t.Context(), s, name); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the size of %s: %v", name, err)
		}
	}
}

func listLevels(t *testing.T, s store.Store) {
	t.Helper()
	for _, name := range []string{"top", "a/x1", "a/x2", "a/y", "a/deep/z", "a-2/x"} {
		Put(t, s, name, []byte(name))
	}
	for prefix, want := range map[string][]string{
		"": {"a-2/", "a/", "top"}, "a/": {"a/deep/", "a/x1", "a/x2", "a/y"}, "a/x": {"a/x1", "a/x2"}, "b/": nil,
	} {
		if got := names(t, s, prefix); !slices.Equal(got, want) {
			t.Errorf("under %q: got %q, want %q", prefix, got, want)
		}
	}
}

func listPages(t *testing.T, s store.Store) {
	t.Helper()
	var want []string
	var writers errgroup.Group
	writers.SetLimit(16)
	for i := range 1100 {
		name := fmt.Sprintf("many/%04d", i)
		want = append(want, name)
		writers.Go(func() error {
			_, err := s.Put(t.Context(), name, strings.NewReader("x"))
			return err
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := names(t, s, "many/"); !slices.Equal(got, want) {
		t.Errorf("listed %d of %d objects", len(got), len(want))
	}
}

func oddNames(t *testing.T, s store.Store) {
	t.Helper()
	for _, dir := range []string{"!*'()", "a b+c", "50%2F?x=1#y&z", "größe"} {
		Put(t, s, dir+"/object", []byte(dir))
		Expect(t, s, dir+"/object", []byte(dir))
	}
}
