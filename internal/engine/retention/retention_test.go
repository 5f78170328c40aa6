package retention

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
)

var epoch = time.Date(2030, 1, 7, 0, 30, 0, 0, time.UTC)

// model is a repository's inventory, growing by one revision and one segment an hour.
type model struct {
	catalog.Inventory
	now      time.Time
	revision int64
}

func newModel(cluster string) *model {
	m := &model{Cluster: cluster, Objects: map[string]store.Entry{}, now: epoch, revision: 1}
	m.newTimeline(true)
	return m
}

func (m *model) timeline() *catalog.Timeline { return &m.Timelines[len(m.Timelines)-1] }

func (m *model) newTimeline(exclusive bool) {
	m.revision += 10
	m.Timelines = append(m.Timelines, catalog.Timeline{
		Format: 1, Cluster: m.Cluster, ID: catalog.NewID(m.now, fmt.Sprint(m.revision)), StartedAt: m.now, Revision: m.revision, Exclusive: exclusive,
	})
}

func (m *model) snapshot(origin catalog.Origin) catalog.Manifest {
	s := catalog.Manifest{Format: 1, Cluster: m.Cluster, ID: catalog.NewID(m.now, fmt.Sprint(rand.Int())), Origin: origin, TakenAt: m.now, Revision: m.revision, Size: 1}
	if origin != "" {
		s.Timeline = m.timeline().ID
	}
	s.Object = catalog.Object{Name: s.Ref().NewObjectName(""), Size: 1, SHA256: strings.Repeat("0", 64), Compression: "none"}
	m.Snapshots, m.Objects[s.ObjectPath()] = append(m.Snapshots, s), store.Entry{Size: 1}
	return s
}

func (m *model) hour() {
	m.revision, m.now = m.revision+1, m.now.Add(time.Hour)
	s := catalog.Segment{First: m.revision, Last: m.revision, From: m.now, Until: m.now}
	s.Path = m.timeline().NewPath(s)
	m.timeline().Segments = append(m.timeline().Segments, s)
}

func (m *model) prune(policy Policy, holds ...catalog.Hold) {
	gone := map[string]bool{}
	for _, d := range Plan(m.Inventory, holds, policy, m.now) {
		for _, name := range slices.Concat(d.steps...) {
			gone[name] = !d.Keep
		}
	}
	m.Snapshots = slices.DeleteFunc(m.Snapshots, func(s catalog.Manifest) bool { return gone[s.Ref().ManifestPath()] })
	m.Timelines = slices.DeleteFunc(m.Timelines, func(t catalog.Timeline) bool { return gone[t.Path()] })
	for i := range m.Timelines {
		m.Timelines[i].Segments = slices.DeleteFunc(m.Timelines[i].Segments, func(s catalog.Segment) bool { return gone[s.Path] })
	}
}

func (m *model) restores(revision int64) bool {
	return slices.ContainsFunc(chain.Windows(m.Inventory), func(w chain.Window) bool { return w.From.Revision <= revision && revision <= w.To.Revision })
}

func TestExponentialKeepsHoursThenDaysThenWeeks(t *testing.T) {
	m := newModel("a")
	for range 60 * 24 {
		m.hour()
		m.snapshot(catalog.Policy)
		m.prune(Policy{Log: day})
	}
	older := func(age time.Duration) (n int) {
		for _, s := range m.Snapshots {
			if m.now.Sub(s.TakenAt) > age {
				n++
			}
		}
		return n
	}
	if all, days, weeks := len(m.Snapshots), older(day), older(7*day); all-days != 25 || days-weeks != 6 || weeks != 3 || older(28*day) != 0 || len(m.timeline().Segments) != 25 {
		t.Errorf("it keeps %d, of which %d are older than a day and %d than a week, and %d segments", all, days, weeks, len(m.timeline().Segments))
	}
}

func TestPruningNeverTakesWhatThePolicyPromises(t *testing.T) {
	for seed := range uint64(100) {
		random, m := rand.New(rand.NewPCG(seed, 0)), newModel("a")
		policy := Policy{Limit: random.IntN(3), Log: time.Duration(random.IntN(48)) * time.Hour}
		promised, onDemand := map[int64]time.Time{}, 0
		var newest int64
		for range 150 {
			switch dice := random.IntN(40); {
			case dice < 5:
				m.snapshot([]catalog.Origin{catalog.Policy, catalog.Fold}[dice%2])
			case dice < 6:
				m.snapshot("")
				onDemand++
			case dice < 7:
				m.newTimeline(dice%2 == int(seed%2))
			case dice < 8:
				m.now = m.now.Add(40 * day) // Everything has failed for longer than anything is kept.
			default:
				m.hour()
			}
			if _, ok := chain.Reaching(m.Inventory, m.timeline().ID); ok {
				newest = m.revision
				if _, known := promised[newest]; !known {
					promised[newest] = m.now
				}
			}
			m.prune(policy)
			for revision, at := range promised {
				if (revision == newest || m.now.Sub(at) < policy.Log) && !m.restores(revision) {
					t.Fatalf("seed %d: revision %d, from %s ago, is lost under %+v", seed, revision, m.now.Sub(at), policy)
				}
			}
		}
		if kept := slices.DeleteFunc(slices.Clone(m.Snapshots), catalog.Manifest.Prunable); len(kept) != onDemand {
			t.Fatalf("seed %d: %d of %d on-demand backups are left", seed, len(kept), onDemand)
		}
	}
}

func TestWhatOutlivesItsAge(t *testing.T) {
	for name, c := range map[string]struct {
		after func(m *model, old catalog.Manifest) []catalog.Hold
		kept  bool
	}{
		"not a timeline that another has taken over from": {func(m *model, _ catalog.Manifest) []catalog.Hold { m.snapshot(catalog.Policy); return nil }, false},
		"one whose successor has no snapshot":             {func(*model, catalog.Manifest) []catalog.Hold { return nil }, true},
		"one whose successor has lost its object": {func(m *model, _ catalog.Manifest) []catalog.Hold {
			delete(m.Objects, m.snapshot(catalog.Policy).ObjectPath())
			return nil
		}, true},
		"one whose successor may be another etcd": {func(m *model, _ catalog.Manifest) []catalog.Hold {
			m.timeline().Exclusive = false
			m.snapshot(catalog.Policy)
			return nil
		}, true},
		"one that is being restored": {func(m *model, old catalog.Manifest) []catalog.Hold {
			m.snapshot(catalog.Policy)
			return []catalog.Hold{{Snapshot: old.ID, Until: m.now.Add(time.Hour)}}
		}, true},
	} {
		m := newModel("a")
		old := m.snapshot(catalog.Policy)
		m.hour()
		end := m.revision
		m.now = m.now.Add(100 * day)
		m.newTimeline(true)
		if m.prune(Policy{Log: day}, c.after(m, old)...); m.restores(end) != c.kept || (len(m.Timelines) == 2) != c.kept {
			t.Errorf("%s: got %+v", name, m.Inventory)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stored has three policy snapshots of each cluster, a day apart.
func stored(t *testing.T, clusters ...string) (*s3test.Fake, catalog.Repository) {
	t.Helper()
	server := s3test.NewFake(t)
	repo := catalog.Repository{Store: server.Store(t, "repo", "")}
	for _, cluster := range clusters {
		for m := newModel(cluster); len(m.Snapshots) < 3; m.now = m.now.Add(day) {
			s := m.snapshot(catalog.Policy)
			s.Timeline = ""
			storetest.Put(t, repo.Store, s.ObjectPath(), []byte("x"))
			must(t, repo.Commit(t.Context(), s))
		}
	}
	return server, repo
}

func prune(t *testing.T, repo catalog.Repository, now time.Time) error {
	t.Helper()
	inv, err := repo.Inventory(t.Context(), "a")
	must(t, err)
	_, err = Prune(t.Context(), repo, inv, Policy{Limit: 1}, now, false)
	return err
}

func wantObjects(t *testing.T, server *s3test.Fake, prefix string, want int) {
	t.Helper()
	if keys, err := server.Direct.Keys(t.Context(), "repo/"+prefix); err != nil || len(keys) != want {
		t.Errorf("under %s: want %d objects, got %q, %v", prefix, want, keys, err)
	}
}

func TestPruneTakesOnlyItsOwnAndClearsAbandonedUploads(t *testing.T) {
	server, repo := stored(t, "a", "a-2")
	orphan := "a/snapshots/" + catalog.Ref{ID: catalog.NewID(epoch, "")}.NewObjectName(".zst")
	for _, name := range []string{orphan, "a/snapshots/theirs.db", "a/log/notes.txt", "a/holds/readme"} {
		storetest.Put(t, repo.Store, name, []byte("x"))
	}
	client := server.Client()
	for _, key := range []string{"repo/" + orphan + "2", "repo/a-2/snapshots/theirs"} {
		_, err := client.CreateMultipartUpload(t.Context(), &s3.CreateMultipartUploadInput{Bucket: new(s3test.Bucket), Key: &key})
		must(t, err)
	}
	for _, c := range []struct {
		after            time.Duration
		objects, uploads int
	}{{time.Hour, 6, 2}, {2 * day, 5, 1}} {
		must(t, prune(t, repo, time.Now().Add(c.after)))
		wantObjects(t, server, "a/", c.objects)
		wantObjects(t, server, "a-2/", 6)
		if list, err := client.ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: new(s3test.Bucket)}); err != nil || len(list.Uploads) != c.uploads {
			t.Errorf("after %s: the uploads are %+v, %v", c.after, list, err)
		}
	}
}

func TestPruneSparesWhatAReaderHoldsUntilItLetsGo(t *testing.T) {
	server, repo := stored(t, "a")
	inv, err := repo.Inventory(t.Context(), "a")
	must(t, err)
	release := repo.Hold(t.Context(), inv.Snapshots[0])
	must(t, prune(t, repo, time.Now()))
	wantObjects(t, server, "a/snapshots/", 4)
	release()
	must(t, prune(t, repo, time.Now()))
	wantObjects(t, server, "a/", 2)
}

func TestPruneStopsAtARefusalOrAnUnreadableManifest(t *testing.T) {
	server, repo := stored(t, "a")
	server.Inject(s3test.RefuseIf(http.StatusForbidden, "AccessDenied", func(r *http.Request) bool {
		return r.Method == http.MethodDelete && strings.HasSuffix(r.URL.Path, ".json")
	}))
	if err := prune(t, repo, time.Now()); err == nil || !strings.Contains(err.Error(), "AccessDenied") {
		t.Errorf("got %v", err)
	}
	server.Inject(nil)
	storetest.Put(t, repo.Store, catalog.Ref{Cluster: "a", ID: catalog.NewID(epoch, "")}.ManifestPath(), []byte(`{"format": 2}`))
	if err := prune(t, repo, time.Now()); err == nil || !strings.Contains(err.Error(), "nothing is pruned") {
		t.Errorf("got %v", err)
	}
	wantObjects(t, server, "a/", 7)
}

func TestAListingThatFailsStopsPruning(t *testing.T) {
	for _, part := range []string{"snapshots/", "log/", "holds/"} {
		server, repo := stored(t, "a")
		server.Inject(s3test.RefuseIf(http.StatusForbidden, "ExpiredToken", func(r *http.Request) bool { return strings.HasSuffix(r.URL.Query().Get("prefix"), part) }))
		inv, err := repo.Inventory(t.Context(), "a")
		if err == nil {
			_, err = Prune(t.Context(), repo, inv, Policy{Limit: 1}, time.Now(), false)
		}
		if err == nil || !strings.Contains(err.Error(), "ExpiredToken") {
			t.Errorf("%s: got %v", part, err)
		}
		wantObjects(t, server, "a/snapshots/", 6)
	}
}
