package backup_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/proxy"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

type fixture struct {
	*testing.T
	etcd   *etcdtest.Cluster
	server *s3test.Fake
	req    backup.Request
}

// setup starts an etcd with size bytes that do not compress, so that 6 MiB or more take a multipart upload.
func setup(t *testing.T, members, size int) *fixture {
	t.Helper()
	// On a busy disk, a sync can outlast an election timeout, or pass for a stalled stream.
	f := &fixture{T: t, etcd: etcdtest.New(t, etcdtest.Options{Members: members, Flags: []string{"--unsafe-no-fsync"}}), server: s3test.NewFake(t)}
	f.check(f.etcd.Fill(t.Context(), size, 1, etcdtest.Incompressible))
	f.req = backup.Request{
		Etcd:       member.Config{Endpoints: f.etcd.Endpoints(), TLS: f.etcd.TLS},
		Repository: catalog.Repository{Store: f.server.Store(t, "repo", "")},
		Codec:      codec.Zstd, Cluster: "test", ID: catalog.NewID(time.Now(), t.Name()),
	}
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// succeeds runs the backup, restores it, and compares a real etcd on the result with the source at that revision.
func (f *fixture) succeeds() catalog.Manifest {
	f.Helper()
	m, err := backup.Run(f.Context(), f.req)
	f.check(err)
	f.server.Inject(nil)
	if objects, uploads := f.server.Contents(f, ""); len(objects) != 2 || len(uploads) != 0 {
		f.Errorf("want an object and a manifest, got objects %q and uploads %q", objects, uploads)
	}
	want, err := f.etcd.Dump(f.Context(), m.Revision)
	f.check(err)
	dir := filepath.Join(f.TempDir(), "data")
	_, err = restore.Run(f.Context(), restore.Request{Source: restore.FromChain(chain.Chain{Repository: f.req.Repository, Base: m}), DataDir: dir})
	f.check(err)
	f.check(etcdtest.New(f, etcdtest.From(tools.Etcd37, dir)).Holds(f.Context(), want))
	return m
}

func (f *fixture) fails(ctx context.Context, cause string) error {
	f.Helper()
	_, err := backup.Run(ctx, f.req)
	if err == nil || !strings.Contains(err.Error(), cause) {
		f.Fatalf("want an error with %q, got %v", cause, err)
	}
	if objects, uploads := f.server.Direct.Contents(f, ""); len(objects)+len(uploads) > 0 {
		f.Errorf("left objects %q and uploads %q", objects, uploads)
	}
	return err
}

// followers returns the members that a backup prefers.
func (f *fixture) followers() (followers []*etcdtest.Member) {
	all := f.req.Etcd
	all.Patient = true
	for i, m := range all.Probe(f.Context()) {
		if f.check(m.Err); !m.Leader {
			followers = append(followers, f.etcd.Members[i])
		}
	}
	return followers
}

func (f *fixture) put(key string) int64 {
	f.Helper()
	put, err := f.etcd.Client.Put(f.Context(), key, "value")
	f.check(err)
	return put.Header.Revision
}

func TestEmptyEtcdIsAtRevisionOne(t *testing.T) {
	if m := setup(t, 1, 0).succeeds(); m.Revision != 1 {
		t.Errorf("revision %d", m.Revision)
	}
}

func TestRevisionIsExactWhileWritesGoOn(t *testing.T) {
	f := setup(t, 1, 10<<20)
	ctx, stop := context.WithCancel(t.Context())
	var writers sync.WaitGroup
	defer writers.Wait()
	defer stop()
	for w := range 4 {
		writers.Go(func() {
			for i := 0; ctx.Err() == nil; i++ {
				_, _ = f.etcd.Client.Put(ctx, fmt.Sprint("busy/", w, "/", i%50), fmt.Sprint(i))
			}
		})
	}
	acknowledged := f.put("before")
	if m := f.succeeds(); m.Revision < acknowledged {
		t.Errorf("revision %d lacks write %d", m.Revision, acknowledged)
	}
}

func TestOneMemberOfThreeIsNoObstacle(t *testing.T) {
	for name, signals := range map[string][]syscall.Signal{
		"down": {syscall.SIGKILL}, "frozen": {syscall.SIGSTOP}, "lagging": {syscall.SIGSTOP, syscall.SIGCONT},
	} {
		t.Run(name, func(t *testing.T) {
			f := setup(t, 3, 1<<20)
			followers := f.followers()
			client, err := f.etcd.Dial(followers[1].ClientURL)
			f.check(err)
			f.check(f.etcd.Client.Close())
			f.etcd.Client = client

			followers[0].Signal(signals[0])
			f.check(f.etcd.Fill(t.Context(), 8<<20, 2, etcdtest.Incompressible))
			acknowledged := f.put("last")
			followers[0].Signal(signals[len(signals)-1])
			if m := f.succeeds(); m.Revision != acknowledged {
				t.Errorf("revision %d, want %d", m.Revision, acknowledged)
			}
		})
	}
}

func TestMemberWithoutQuorumGivesNoBackup(t *testing.T) {
	f := setup(t, 3, 0)
	f.etcd.Members[1].Kill()
	f.etcd.Members[2].Kill()
	f.req.Etcd.Timeout = time.Second
	if err := f.fails(t.Context(), "connection refused"); !errors.Is(err, member.ErrUnhealthy) {
		t.Errorf("got %v", err)
	}
}

func TestEndpointsOfTwoClustersGiveNoBackup(t *testing.T) {
	f := setup(t, 1, 0)
	other := etcdtest.New(t, etcdtest.Options{Certs: f.etcd.Certs})
	f.req.Etcd.Endpoints = append(f.req.Etcd.Endpoints, other.Endpoints()...)
	if err := f.fails(t.Context(), other.Members[0].ClientURL); !errors.Is(err, member.ErrMixedClusters) {
		t.Errorf("got %v", err)
	}
}

func TestUntrustedCertificateIsNamedAsTheCause(t *testing.T) {
	f := setup(t, 1, 0)
	f.req.Etcd.TLS = &tls.Config{Certificates: f.etcd.TLS.Certificates, RootCAs: x509.NewCertPool()}
	_ = f.fails(t.Context(), "unknown authority")
}

func TestEtcdKilledInMidStreamLeavesNothing(t *testing.T) {
	f := setup(t, 1, 40<<20)
	m := f.etcd.Members[0]
	f.req.Etcd.Endpoints = []string{proxy.Start(t, m.ClientURL, 20<<20, func() bool { m.Kill(); return true })}
	if err := f.fails(t.Context(), "the snapshot from"); !errors.Is(err, member.ErrUnhealthy) {
		t.Errorf("got %v", err)
	}
}

func TestStalledStreamMovesToAnotherMember(t *testing.T) {
	f := setup(t, 3, 20<<20)
	followers := f.followers()
	f.req.Etcd.Endpoints = []string{proxy.Start(t, followers[0].ClientURL, 15<<20, func() bool { return false }), followers[1].ClientURL}
	f.req.Etcd.StallTimeout = 2 * time.Second
	f.req.Etcd.Patient = true // Otherwise the first could be left out for answering later than the second.
	var warnings []string
	f.req.Warn = func(err error) { warnings = append(warnings, err.Error()) }
	f.succeeds()
	if len(warnings) != 1 || !strings.Contains(warnings[0], "sent nothing for 2s") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestSlowStoreIsNotTakenForAStall(t *testing.T) {
	f := setup(t, 1, 50<<20)
	f.req.Etcd.StallTimeout = 2 * time.Second
	until := time.Now().Add(4 * time.Second)
	f.server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(time.Until(until))
		next.ServeHTTP(w, r)
	})
	f.succeeds()
}

func TestCancelledBackupLeavesNothing(t *testing.T) {
	f := setup(t, 1, 40<<20)
	ctx, cancel := context.WithCancel(t.Context())
	f.req.Progress = func(done, _ int64) {
		if done > 30<<20 {
			cancel()
		}
	}
	_ = f.fails(ctx, "canceled")
}

func onManifest(handle s3test.Fault) s3test.Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, ".json") {
			handle(w, r, next)
			return
		}
		next.ServeHTTP(w, r)
	}
}

func TestRefusedManifestTakesItsObjectBack(t *testing.T) {
	f := setup(t, 1, 0)
	f.server.Inject(onManifest(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		s3test.Refuse(w, r, http.StatusForbidden, "AccessDenied")
	}))
	_ = f.fails(t.Context(), "AccessDenied")
}

func TestManifestThatLandedWithoutAnAnswerIsASuccess(t *testing.T) {
	f := setup(t, 1, 0)
	f.server.Inject(onManifest(func(_ http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	}))
	f.succeeds()
}

func TestResumeClearsWhatKilledAttemptsLeft(t *testing.T) {
	f := setup(t, 1, 0)
	prefix := "repo/test/snapshots/" + f.req.ID
	f.server.Write(t, prefix+".00000001.db.zst", []byte("an object with no manifest"))
	_, err := f.server.Client().CreateMultipartUpload(t.Context(), &s3.CreateMultipartUploadInput{Bucket: new(s3test.Bucket), Key: new(prefix + ".00000002.db.zst")})
	f.check(err)
	f.req.Resume = true
	f.succeeds()
}

func TestResumeAdoptsAFinishedAttemptOnlyIfItsObjectIsThere(t *testing.T) {
	f := setup(t, 1, 0)
	first := f.succeeds()
	f.etcd.Stop()
	f.req.Resume = true
	if again, err := backup.Run(t.Context(), f.req); err != nil || again.Object != first.Object {
		t.Errorf("got %+v, %v", again, err)
	}
	f.check(f.req.Repository.Store.Delete(t.Context(), first.ObjectPath()))
	if _, err := backup.Run(t.Context(), f.req); !errors.Is(err, catalog.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestWriterThatWasGivenUpForDeadYieldsToItsSuccessor(t *testing.T) {
	f := setup(t, 1, 0)
	var successor catalog.Manifest
	f.server.Inject(onManifest(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		req := f.req
		req.Resume, req.Repository.Store = true, f.server.Direct.Store(t, "repo", "")
		var err error
		if successor, err = backup.Run(t.Context(), req); err != nil {
			t.Error(err)
		}
		next.ServeHTTP(w, r)
	}))
	m := f.succeeds()
	if objects, _ := f.server.Contents(t, ""); m.Object != successor.Object || !slices.Contains(objects, "repo/"+m.ObjectPath()) {
		t.Errorf("reported %s, the successor %s, and the bucket holds %q", m.Object.Name, successor.Object.Name, objects)
	}
}
