package catalog_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

var epoch = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)

// commit stores a manifest that was requested and taken at so many seconds after the epoch.
func commit(t *testing.T, repo catalog.Repository, cluster string, requested, taken int, revision int64) catalog.Manifest {
	t.Helper()
	at := func(seconds int) time.Time { return epoch.Add(time.Duration(seconds) * time.Second) }
	m := catalog.Manifest{
		Format: catalog.Format, Cluster: cluster, ID: catalog.NewID(at(requested), cluster), Source: "ns/" + cluster,
		TakenAt: at(taken), Revision: revision, Size: 1,
	}
	m.Object = catalog.Object{Name: m.Ref().NewObjectName(".zst"), Size: 1, SHA256: strings.Repeat("0", 64), Compression: "zstd"}
	if err := repo.Commit(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	return m
}

func choose(t *testing.T, repo catalog.Repository, want catalog.Ref) (chain.Chain, error) {
	t.Helper()
	return chain.Choose(t.Context(), repo, crypt.Keyring{}, chain.Target{Cluster: want.Cluster, Backup: want.ID})
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("want an error with %q, got %v", part, err)
		}
	}
}

func TestNewestIsByWhenTheSnapshotWasTaken(t *testing.T) {
	repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
	want := commit(t, repo, "a", 0, 90, 800) // Requested first, but delayed.
	commit(t, repo, "a", 10, 10, 700)
	storetest.Put(t, repo.Store, "a/snapshots/notes.json", []byte("someone else's"))
	storetest.Put(t, repo.Store, "stranger/file", []byte("someone else's"))
	got, err := choose(t, repo, catalog.Ref{})
	if err != nil || got.Base.ID != want.ID || got.HighestRevision() != 800 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBackupOfAnEtcdThatStartedEmptyIsNeverTheDefault(t *testing.T) {
	repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
	full, emptied := commit(t, repo, "a", 0, 0, 501), commit(t, repo, "a", 10, 10, 1)
	_, err := choose(t, repo, catalog.Ref{})
	expectError(t, err, full.ID, emptied.ID, "--backup")
	if got, err := choose(t, repo, emptied.Ref()); err != nil || got.Base.ID != emptied.ID || got.HighestRevision() != 501 {
		t.Errorf("naming it gave %+v, %v", got, err)
	}
}

func TestClustersAreKeptApart(t *testing.T) {
	repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
	a, neighbour := commit(t, repo, "a", 0, 0, 5), commit(t, repo, "a-2", 9, 9, 50)

	_, err := choose(t, repo, catalog.Ref{})
	expectError(t, err, "--cluster", `a  "ns/a"`, `a-2  "ns/a-2"`)
	for _, want := range []catalog.Ref{{Cluster: "a"}, {ID: a.ID}, {ID: strings.ToLower(a.ID)}} {
		if got, err := choose(t, repo, want); err != nil || got.Base.Ref() != a.Ref() || got.HighestRevision() != 5 {
			t.Errorf("%+v gave %+v, %v", want, got, err)
		}
	}
	for _, want := range []catalog.Ref{{Cluster: "b"}, {Cluster: "a", ID: neighbour.ID}, {ID: "../../x"}} {
		if _, err := choose(t, repo, want); !errors.Is(err, catalog.ErrNoBackup) {
			t.Errorf("%+v gave %v", want, err)
		}
	}
	_, err = choose(t, repo, catalog.Ref{Cluster: "../a"})
	expectError(t, err, "must be 1 to 128 letters")
}

func TestUnreadableManifestIsNeverPassedOver(t *testing.T) {
	for cause, edit := range map[string][2]string{
		"is in format 2":            {`"format": 1`, `"format": 2, "revision": "of another type"`},
		"is damaged":                {`"object"`, `"object`},
		"is not one of this backup": {`"name": "`, `"name": "../../`},
		"sizes are out of range":    {`"size": 1,`, `"size": 99999999999999,`},
		"unknown compression":       {`"zstd"`, `"brotli"`},
	} {
		t.Run(cause, func(t *testing.T) {
			repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
			older, newer := commit(t, repo, "a", 0, 0, 5), commit(t, repo, "a", 1, 1, 6)
			rewrite(t, repo, newer, edit[0], edit[1])

			_, err := choose(t, repo, catalog.Ref{})
			expectError(t, err, cause, newer.ID, "--backup")
			if got, err := choose(t, repo, older.Ref()); err != nil || got.Base.ID != older.ID {
				t.Errorf("naming the older backup gave %+v, %v", got, err)
			}
			if listing, err := catalog.Summarize(t.Context(), repo, "", func(inv catalog.Inventory) catalog.Inventory { return inv }); err != nil || len(listing[0].Snapshots) != 1 || len(listing[0].Unreadable) != 1 {
				t.Errorf("listed %+v, %v", listing, err)
			}
		})
	}
}

func TestManifestWithCRLFAndUnknownFieldsIsRead(t *testing.T) {
	repo := catalog.Repository{Store: dirstore.New(t.TempDir())}
	m := commit(t, repo, "a", 0, 0, 5)
	rewrite(t, repo, m, `"format": 1,`, `"format": 1, "added": true,`)
	rewrite(t, repo, m, "\n", "\r\n")
	if got, err := repo.Read(t.Context(), m.Ref()); err != nil || got.Object != m.Object {
		t.Errorf("got %+v, %v", got, err)
	}
}

func rewrite(t *testing.T, repo catalog.Repository, m catalog.Manifest, from, to string) {
	t.Helper()
	path := repo.Store.URL(m.Cluster + "/snapshots/" + m.Ref().ManifestName())
	data, err := os.ReadFile(path)
	if err := errors.Join(err, os.WriteFile(path, bytes.ReplaceAll(data, []byte(from), []byte(to)), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestListingOfManyPages(t *testing.T) {
	server := s3test.NewFake(t)
	repo := catalog.Repository{Store: server.Store(t, "repo", "")}
	var newest catalog.Manifest
	for i := range 1050 {
		newest = commit(t, repo, "a", i, i, int64(i+1))
	}
	if got, err := choose(t, repo, catalog.Ref{}); err != nil || got.Base.ID != newest.ID {
		t.Errorf("got %+v, %v", got, err)
	}

	server.Inject(s3test.RefuseIf(http.StatusForbidden, "ExpiredToken", func(r *http.Request) bool { return r.URL.Query().Has("continuation-token") }))
	_, err := choose(t, repo, catalog.Ref{})
	expectError(t, err, "cannot list", "ExpiredToken")
}

func TestSplitLocation(t *testing.T) {
	ref := catalog.Ref{Cluster: "prod", ID: catalog.NewID(epoch, "")}
	for _, repository := range []string{"s3://bucket/a/snapshots/b/", "/", "dir/", ""} {
		for _, name := range []string{ref.NewObjectName(".zst.age"), ref.ManifestName()} {
			location := fmt.Sprintf("%sprod/snapshots/%s", repository, name)
			if gotRepository, got, ok := catalog.SplitLocation(location); !ok || got != ref || gotRepository != repository {
				t.Errorf("%s gave %q, %+v", location, gotRepository, got)
			}
		}
	}
	if _, _, ok := catalog.SplitLocation("s3://bucket/prod/snapshots/mine.db"); ok {
		t.Error("a foreign name was taken for a backup's")
	}
}
