package s3store_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

const (
	keyARN    = s3test.KMSKeyARN
	sseHeader = "X-Amz-Server-Side-Encryption"
	keyHeader = sseHeader + "-Aws-Kms-Key-Id"
)

// One size for a single request, and one for several parts.
var sizes = map[string]int{"small": 100, "multipart": 17 << 20}

func eachSize(t *testing.T, test func(t *testing.T, server *s3test.Fake, data []byte)) {
	t.Helper()
	for name, size := range sizes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, s3test.NewFake(t), storetest.Bytes(size))
		})
	}
}

func expectEmpty(t *testing.T, server *s3test.Fake) {
	t.Helper()
	if objects, uploads := server.Direct.Contents(t, ""); len(objects)+len(uploads) > 0 {
		t.Errorf("left objects %q and uploads %q", objects, uploads)
	}
}

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		return s3test.NewFake(t).Store(t, "/some//prefix", "")
	})
}

func TestRefusedWriteNamesTheCauseAndLeavesNothing(t *testing.T) {
	for code, status := range map[string]int{"AccessDenied": 403, "EntityTooLarge": 413, "SlowDown": 503} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			eachSize(t, func(t *testing.T, server *s3test.Fake, data []byte) {
				t.Helper()
				server.Inject(s3test.RefuseIf(status, code, func(r *http.Request) bool { return r.Method == http.MethodPut }))
				_, err := server.Store(t, "p", "").Put(t.Context(), "object", bytes.NewReader(data))
				if err == nil || !strings.Contains(err.Error(), code) || errors.Is(err, store.ErrUnavailable) != (status == 503) {
					t.Errorf("got %v", err)
				}
				expectEmpty(t, server)
			})
		})
	}
}

func TestWriteSucceedsOnAwkwardStores(t *testing.T) {
	for name, newFault := range map[string]func() s3test.Fault{
		"503 twice": func() s3test.Fault {
			var puts atomic.Int32
			return s3test.RefuseIf(503, "SlowDown", func(r *http.Request) bool { return r.Method == http.MethodPut && puts.Add(1) <= 2 })
		},
		"checksum headers and trailers are rejected": func() s3test.Fault {
			return s3test.RefuseIf(400, "InvalidArgument", func(r *http.Request) bool {
				for header := range r.Header {
					if strings.Contains(header, "Checksum") || header == "X-Amz-Trailer" {
						return true
					}
				}
				return strings.Contains(r.Header.Get("Content-Encoding"), "aws-chunked")
			})
		},
		"Object Lock demands a checksum": func() s3test.Fault {
			return s3test.RefuseIf(400, "InvalidRequest", func(r *http.Request) bool { return r.Method == http.MethodPut && r.Header.Get("Content-Md5") == "" })
		},
		"the writer may only write": func() s3test.Fault {
			return s3test.RefuseIf(403, "AccessDenied", func(r *http.Request) bool { return r.Method != http.MethodPut && r.Method != http.MethodPost })
		},
		"the response to the last request is lost": func() s3test.Fault {
			var lost atomic.Bool
			return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if r.Header.Get("If-None-Match") == "*" && !lost.Swap(true) {
					next.ServeHTTP(httptest.NewRecorder(), r)
					panic(http.ErrAbortHandler)
				}
				next.ServeHTTP(w, r)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachSize(t, func(t *testing.T, server *s3test.Fake, data []byte) {
				t.Helper()
				server.Inject(newFault())
				storetest.Put(t, server.Store(t, "p", ""), "object", data)
				storetest.Expect(t, server.Direct.Store(t, "p", ""), "object", data)
			})
		})
	}
}

// A server may refuse a write before it has read the body and hang up, which takes its answer with it.
func TestWriteThatTheServerHangsUpOn(t *testing.T) {
	for name, test := range map[string]struct {
		taken, firstLands bool
		want              error
	}{
		"the name is taken":        {taken: true, want: store.ErrExists},
		"the first attempt landed": {firstLands: true},
		"nothing landed":           {want: store.ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := s3test.NewFake(t)
			s := server.Store(t, "p", "")
			if test.taken {
				storetest.Put(t, s, "object", []byte("first"))
			}
			var puts atomic.Int32
			server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if r.Method != http.MethodPut {
					next.ServeHTTP(w, r)
					return
				}
				if puts.Add(1) == 1 && test.firstLands {
					next.ServeHTTP(httptest.NewRecorder(), r)
				}
				panic(http.ErrAbortHandler)
			})
			if _, err := s.Put(t.Context(), "object", bytes.NewReader(storetest.Bytes(1<<20))); !errors.Is(err, test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestReceiptHasTheKeyThatTheStoreConfirmed(t *testing.T) {
	eachSize(t, func(t *testing.T, server *s3test.Fake, data []byte) {
		t.Helper()
		server.Inject(s3test.RequireKMS)
		receipt, err := server.Store(t, "p", keyARN).Put(t.Context(), "object", bytes.NewReader(data))
		if err != nil || receipt.KMSKeyARN != keyARN {
			t.Errorf("got %+v, %v", receipt, err)
		}
		if objects, _ := server.Direct.Contents(t, ""); len(objects) != 1 {
			t.Errorf("the bucket holds %q", objects)
		}
	})
}

func TestStoreThatDoesNotUseTheKeyKeepsNothing(t *testing.T) {
	for name, test := range map[string]struct {
		tamper   func(*http.Request)
		cause    string
		seesData bool
	}{
		"headers ignored": {tamper: func(r *http.Request) { r.Header.Del(sseHeader); r.Header.Del(keyHeader) }, cause: "ignored SSE-KMS"},
		"another key":     {tamper: func(r *http.Request) { r.Header.Set(keyHeader, "aws/s3") }, cause: `"aws/s3"`},
		"headers ignored after the probe": {cause: "ignored SSE-KMS", seesData: true, tamper: func(r *http.Request) {
			if !strings.Contains(r.URL.Path, ".probe-") {
				r.Header.Del(sseHeader)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			eachSize(t, func(t *testing.T, server *s3test.Fake, data []byte) {
				t.Helper()
				server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
					if r.ContentLength > 0 && !test.seesData {
						t.Error("data was sent to a store that does not encrypt it")
					}
					test.tamper(r)
					next.ServeHTTP(w, r)
				})
				if _, err := server.Store(t, "p", keyARN).Put(t.Context(), "object", bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), test.cause) {
					t.Errorf("got %v", err)
				}
				expectEmpty(t, server)
			})
		})
	}
}

func TestDownloadResumesABrokenResponse(t *testing.T) {
	server, data := s3test.NewFake(t), storetest.Bytes(9<<20)
	s := server.Store(t, "p", "")
	storetest.Put(t, s, "object", data)
	var ranges atomic.Int32
	server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Header.Get("Range") != "" && ranges.Add(1) <= 2 {
			w.Header().Set("Content-Length", "4194304")
			_, _ = w.Write(make([]byte, 100<<10))
			panic(http.ErrAbortHandler)
		}
		next.ServeHTTP(w, r)
	})
	storetest.Expect(t, s, "object", data)
}

func TestWrongRegionNamesTheRightOne(t *testing.T) {
	server := s3test.NewFake(t)
	server.Inject(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.Header().Set("X-Amz-Bucket-Region", "eu-north-1")
		s3test.Refuse(w, r, http.StatusMovedPermanently, "PermanentRedirect")
	})
	if _, err := server.Store(t, "p", "").List(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "in region eu-north-1") {
		t.Errorf("got %v", err)
	}
}
