package s3test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/hcp-holdfast/holdfast/internal/engine/store/s3store"
)

// Fault stands between a client and the server. It passes a request on by calling next.
type Fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Fake is gofakes3, in memory. It checks no signature and encrypts nothing: it only repeats the SSE-KMS headers that
// it was sent.
type Fake struct {
	Endpoint
	// Direct reaches the same objects without passing through a Fault.
	Direct Endpoint

	handler http.Handler
	fault   atomic.Pointer[Fault]
	servers []*httptest.Server
}

// NewFake starts a server that ends with the test.
func NewFake(t testing.TB) *Fake {
	t.Helper()
	f, err := StartFake()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Stop)
	return f
}

// StartFake starts a server.
func StartFake() (*Fake, error) {
	backend := s3mem.New()
	if err := backend.CreateBucket(Bucket); err != nil {
		return nil, err
	}
	return serve(gofakes3.New(backend).Server()), nil
}

// NewFront has a real server in the place of gofakes3, and ends with the test.
func NewFront(t testing.TB, server Endpoint) *Fake {
	t.Helper()
	target, err := url.Parse(string(server))
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	f := serve(forward)
	t.Cleanup(f.Stop)
	return f
}

func serve(handler http.Handler) *Fake {
	f := &Fake{handler: handler}
	f.servers = []*httptest.Server{httptest.NewServer(f), httptest.NewServer(f.handler)}
	f.Endpoint, f.Direct = Endpoint(f.servers[0].URL), Endpoint(f.servers[1].URL)
	return f
}

func (f *Fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if fault := f.fault.Load(); fault != nil && *fault != nil {
		(*fault)(w, r, f.handler)
		return
	}
	f.handler.ServeHTTP(w, r)
}

// Inject sends every later request through a Fault. Nil ends that.
func (f *Fake) Inject(fault Fault) {
	f.fault.Store(&fault)
}

// Stop ends the server.
func (f *Fake) Stop() {
	for _, s := range f.servers {
		s.CloseClientConnections()
		s.Close()
	}
}

// Refuse answers a request as S3 does an error.
func Refuse(w http.ResponseWriter, r *http.Request, status int, code string) {
	_, _ = io.Copy(io.Discard, r.Body)
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s</Message></Error>", code, http.StatusText(status))
}

// RefuseIf refuses the requests that match, and passes on the rest.
func RefuseIf(status int, code string, matches func(*http.Request) bool) Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if matches(r) {
			Refuse(w, r, status, code)
			return
		}
		next.ServeHTTP(w, r)
	}
}

// Store is a repository's store on the server.
func (e Endpoint) Store(t testing.TB, prefix, kmsKeyARN string) *s3store.Store {
	t.Helper()
	s, err := s3store.New(e.Config(), s3store.Options{Bucket: Bucket, Prefix: prefix, KMSKeyARN: kmsKeyARN})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Contents lists the objects and the unfinished uploads under a prefix.
func (e Endpoint) Contents(t testing.TB, prefix string) (objects, uploads []string) {
	t.Helper()
	objects, err := e.Keys(t.Context(), prefix)
	if err != nil {
		t.Fatal(err)
	}
	out, err := e.Client().ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: new(Bucket), Prefix: &prefix})
	if api, ok := errors.AsType[smithy.APIError](err); ok && api.ErrorCode() == "NoSuchUpload" {
		return objects, nil
	} else if err != nil {
		t.Fatal(err)
	}
	for _, upload := range out.Uploads {
		uploads = append(uploads, *upload.Key)
	}
	return objects, uploads
}

// Read returns an object.
func (e Endpoint) Read(t testing.TB, key string) []byte {
	t.Helper()
	out, err := e.Client().GetObject(t.Context(), &s3.GetObjectInput{Bucket: new(Bucket), Key: &key})
	if err != nil {
		t.Fatal(err)
	}
	defer out.Body.Close()
	data, err := io.ReadAll(out.Body)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Write creates or replaces an object.
func (e Endpoint) Write(t testing.TB, key string, data []byte) {
	t.Helper()
	if _, err := e.Client().PutObject(t.Context(), &s3.PutObjectInput{Bucket: new(Bucket), Key: &key, Body: bytes.NewReader(data)}); err != nil {
		t.Fatal(err)
	}
}
