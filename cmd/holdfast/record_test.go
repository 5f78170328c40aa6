package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const repository = "s3://backups/etcd"

// record returns once the recorder has said what is awaited.
func (s *shell) record(awaited string, args ...string) command.Recorder {
	s.Helper()
	r, err := command.Record(s.Context(), s.env, s.TempDir(), awaited, append([]string{"--to", repository, "--interval", "1s"}, args...)...)
	s.check(err)
	return r
}

func (s *shell) stop(r command.Recorder, code int, mentions string) {
	s.Helper()
	if r.Stop(time.Minute); r.Cmd.ProcessState.ExitCode() != code || !strings.Contains(r.Log(), mentions) {
		s.Fatalf("want %d and %q, got %s: %s", code, mentions, r.Cmd.ProcessState, r.Log())
	}
}

func (s *shell) says(code int, mentions string, args ...string) {
	s.Helper()
	if result := s.run(args...); result.Code != code || !strings.Contains(result.Stdout+result.Stderr, mentions) {
		s.Errorf("%q: want %d and %q, got %+v", args, code, mentions, result)
	}
}

func (s *shell) write(seed uint64) etcdtest.Dump {
	s.Helper()
	s.check(s.etcd.Fill(s.Context(), 1<<20, seed, etcdtest.KubernetesLike))
	dump, err := s.etcd.Dump(s.Context(), 0)
	s.check(err)
	return dump
}

func (s *shell) restores(want etcdtest.Dump, args ...string) {
	s.Helper()
	dir := filepath.Join(s.TempDir(), "data")
	result := report[restore.Result](s, append([]string{"restore", "--from", repository, "--identity", s.key.IdentityFile, "--data-dir", dir}, args...)...)
	if result.DataRevision != want.Revision {
		s.Errorf("%q restores revision %d, not %d", args, result.DataRevision, want.Revision)
	}
	restored := etcdtest.New(s, etcdtest.From(tools.Etcd37, dir))
	defer restored.Stop()
	s.check(restored.Holds(s.Context(), want))
}

// awaitStored reads the metrics at address until they show a revision as stored.
func (s *shell) awaitStored(r command.Recorder, address string, revision int64) {
	s.Helper()
	want := regexp.MustCompile(fmt.Sprintf(`\nholdfast_recorder_stored_revision\{.*\} %d\n`, revision))
	s.check(r.Await(s.Context(), func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/metrics", nil)
		s.check(err)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if text, _ := io.ReadAll(response.Body); !want.Match(text) {
			return fmt.Errorf("the metrics are:\n%s", text)
		}
		return nil
	}))
}

func TestRecordRestoreVerifyFoldPrune(t *testing.T) {
	t.Parallel()
	s := newShell(t, 1<<20)
	from, key, scratch := "--from="+repository, "--identity="+s.key.IdentityFile, t.TempDir()
	address, err := process.FreeAddress()
	s.check(err)
	first := s.record("Stored snapshot", "--recipient", s.key.Recipient, "--metrics-address", address)
	early := s.write(2)
	s.awaitStored(first, address, early.Revision) // A write is dated by its arrival at the recorder.
	moment := time.Now().Format(time.RFC3339Nano)
	s.stop(first, 0, fmt.Sprint("Stopped at revision ", early.Revision))

	middle := s.write(3)
	second := s.record("Recording cluster", "--recipient", s.key.Recipient)
	last := s.write(4)
	s.stop(second, 0, "Stopped")
	if strings.Contains(second.Log(), "Stored snapshot") {
		t.Errorf("the second recorder took a snapshot: %s", second.Log())
	}

	s.restores(early, "--to-time", moment)
	s.restores(middle, "--to-revision", fmt.Sprint(middle.Revision))
	s.restores(last)
	s.says(0, fmt.Sprintf("-%d  ", last.Revision), "list", from)
	s.says(0, "Change log:", "restore", from, key, "--data-dir=planned", "--dry-run")
	s.says(cli.ExitNoBackup, fmt.Sprint("revision ", last.Revision), "restore", from, key, "--data-dir=no", "--to-revision=99999")
	s.says(cli.ExitNoBackup, "outside every window", "restore", from, key, "--data-dir=no", "--to-time=2d")
	s.says(cli.ExitUsage, "RFC 3339", "restore", from, key, "--data-dir=no", "--to-time=noon")
	s.says(cli.ExitUsage, "only one of", "restore", from, key, "--data-dir=no", "--to-time=1s", "--to-revision=5")

	s.says(0, "Checked only the digests", "verify", from)
	stranger, err := command.NewKey(t.TempDir())
	s.check(err)
	s.says(cli.ExitNoKey, s.key.Recipient, "verify", from, "--identity", stranger.IdentityFile)
	s.says(cli.ExitUsage, "--recipient", "fold", from)
	folded := report[cli.Backup](s, "fold", from, key, "--scratch-dir", scratch)
	if verified := report[drill.Report](s, "verify", from, key, "--scratch-dir", scratch); verified.Result != drill.Verified || verified.Backup != folded.ID || cli.Protection(folded.Encryption) != "age" {
		t.Errorf("the fold %+v is verified as %+v", folded, verified)
	}
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("scratch files are left: %v, %v", left, err)
	}

	s.wantListingsReadWhole(last, from, key)
	s.says(0, "would delete", "prune", from, "--keep-last=1", "--keep-log=0", "--dry-run")
	s.restores(early, "--to-time", moment)
	s.says(0, "deleted", "prune", from, "--keep-last=1", "--keep-log=0")
	s.says(cli.ExitNoBackup, folded.ID[:8], "restore", from, key, "--data-dir=no", "--to-time", moment)
	s.restores(last)
}

// wantListingsReadWhole has the store list one object a page, and then refuse every page but the first.
func (s *shell) wantListingsReadWhole(newest etcdtest.Dump, from, key string) {
	s.Helper()
	defer s.s3.Inject(nil)
	paginate := func(refuse bool) {
		s.s3.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			query := r.URL.Query()
			if refuse && query.Has("continuation-token") {
				s3test.Refuse(w, r, http.StatusForbidden, "ExpiredToken")
				return
			}
			if query.Has("list-type") {
				query.Set("max-keys", "1")
				r.URL.RawQuery = query.Encode()
			}
			next.ServeHTTP(w, r)
		})
	}
	paginate(false)
	s.restores(newest)

	paginate(true)
	before, _ := s.s3.Direct.Contents(s, "")
	s.says(cli.ExitFailure, "ExpiredToken", "restore", from, key, "--data-dir=no")
	s.says(cli.ExitFailure, "ExpiredToken", "prune", from, "--keep-last=1", "--keep-log=0")
	if after, _ := s.s3.Direct.Contents(s, ""); !slices.Equal(before, after) {
		s.Errorf("the bucket held %q, and holds %q", before, after)
	}
}

func TestRecordSaysWhenItCannotDoItsJob(t *testing.T) {
	t.Parallel()
	s := newShell(t, 1<<10)
	refuse := s3test.RefuseIf(http.StatusForbidden, "AccessDenied", func(r *http.Request) bool { return r.Method == http.MethodPut })
	s.says(cli.ExitUsage, "1s or more", "record", "--to", repository, "--interval=100ms")
	strangers, err := certs.New()
	s.check(err)
	files, err := strangers.Write(t.TempDir())
	s.check(err)
	s.says(cli.ExitUnavailable, "unknown authority", "record", "--to", repository, "--cacert", files.CA)
	s.s3.Inject(refuse)
	s.says(cli.ExitFailure, "AccessDenied", "record", "--to", repository)

	s.s3.Inject(nil)
	r := s.record("Stored snapshot", "--flush-timeout=2s")
	time.Sleep(500 * time.Millisecond)
	s.s3.Inject(refuse)
	s.write(2)
	s.stop(r, cli.ExitFailure, "may be incomplete")
}
