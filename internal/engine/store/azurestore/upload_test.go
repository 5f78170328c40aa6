package azurestore_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/azurestore"
)

var signed = azurestore.Auth{SAS: "sp=rwl&sig=HUNTER2"}

func stagesBlock(r *http.Request) bool {
	return r.URL.Query().Get("comp") == "block"
}

func TestFailedUploadCommitsNothing(t *testing.T) {
	s, _ := serve(t, signed, func(w http.ResponseWriter, r *http.Request) {
		if _, _ = io.Copy(io.Discard, r.Body); !stagesBlock(r) {
			t.Errorf("got %s %s", r.Method, r.URL)
		}
		w.WriteHeader(http.StatusCreated)
	})
	broken := io.MultiReader(bytes.NewReader(make([]byte, 2*store.PartSize)), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := s.Put(t.Context(), "name", broken); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	if err := s.AbortUploads(t.Context(), "name", time.Time{}); err != nil {
		t.Error(err)
	}
}

func TestWriteWhoseResponseIsLostSucceedsOnlyIfItLanded(t *testing.T) {
	const writerHeader = "X-Ms-Meta-Holdfastwriter"
	for _, size := range []int{1, store.PartSize + 1} {
		var writer atomic.Pointer[string]
		s, _ := serve(t, signed, func(w http.ResponseWriter, r *http.Request) {
			switch _, _ = io.Copy(io.Discard, r.Body); {
			case stagesBlock(r):
				w.WriteHeader(http.StatusCreated)
			case r.Method == http.MethodHead:
				w.Header().Set(writerHeader, *writer.Load())
			case writer.CompareAndSwap(nil, new(r.Header.Get(writerHeader))):
				panic(http.ErrAbortHandler)
			default:
				w.Header().Set("X-Ms-Error-Code", "BlobAlreadyExists")
				w.WriteHeader(http.StatusConflict)
			}
		})
		for _, want := range []error{nil, store.ErrExists} {
			if _, err := s.Put(t.Context(), "name", bytes.NewReader(make([]byte, size))); !errors.Is(err, want) {
				t.Errorf("writing %d bytes: want %v, got %v", size, want, err)
			}
		}
	}
}
