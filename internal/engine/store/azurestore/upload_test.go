package azurestore_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"testing"
	"testing/iotest"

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
	if err := s.AbortUploads(t.Context(), "name"); err != nil {
		t.Error(err)
	}
}
