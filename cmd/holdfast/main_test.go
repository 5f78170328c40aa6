package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// shell is a user with an etcd, an S3 server and a key.
type shell struct {
	*testing.T
	dir  string
	env  []string
	etcd *etcdtest.Cluster
	s3   *s3test.Fake
	key  command.Key
}

func newShell(t *testing.T, size int) *shell {
	t.Helper()
	s := &shell{T: t, dir: t.TempDir(), etcd: etcdtest.New(t, etcdtest.Options{}), s3: s3test.NewFake(t)}
	var err error
	s.key, err = command.NewKey(s.dir)
	s.check(err)
	s.check(s.etcd.Fill(t.Context(), size, 1, etcdtest.Incompressible))
	s.env = append(s.s3.Env(), "ETCDCTL_ENDPOINTS="+s.etcd.Members[0].ClientURL,
		"ETCDCTL_CACERT="+s.etcd.Files.CA, "ETCDCTL_CERT="+s.etcd.Files.Cert, "ETCDCTL_KEY="+s.etcd.Files.Key)
	return s
}

func (s *shell) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shell) run(args ...string) command.Result {
	cmd := command.Holdfast(s.Context(), s.env, args...)
	cmd.Dir = s.dir
	return command.Run(cmd)
}

func report[T any](s *shell, args ...string) (value T) {
	s.Helper()
	result := s.run(append(args, "-o", "json")...)
	s.check(result.Err())
	s.check(json.Unmarshal([]byte(result.Stdout), &value))
	return value
}

func TestBackupListRestore(t *testing.T) {
	s := newShell(t, 1<<20)
	for i, repository := range []string{"a dir/with 100% #odd?names", "s3://backups/with 100% #odd?names/"} {
		older := report[cli.Backup](s, "backup", "--to", repository, "--compression", "none")
		s.check(s.etcd.Fill(t.Context(), 1<<10, uint64(i+2), etcdtest.KubernetesLike))
		newest := report[cli.Backup](s, "backup", "--to", repository, "--recipient", s.key.Recipient)
		want, err := s.etcd.Dump(t.Context(), 0)
		s.check(err)

		listed := report[struct{ Backups []cli.Backup }](s, "list", "--from", repository).Backups
		if len(listed) != 2 || listed[0].URL != older.URL || listed[1].URL != newest.URL || newest.Cluster != newest.Etcd.ClusterID {
			t.Errorf("listed %+v", listed)
		}
		if text := s.run("list", "--from", repository).Stdout; strings.Count(text, "\n") != 3 || !strings.Contains(text, newest.ID) {
			t.Errorf("listed\n%s", text)
		}

		dir := filepath.Join(t.TempDir(), "data")
		for _, source := range [][]string{{repository, "--backup", older.ID}, {older.URL}} {
			plan := report[restore.Result](s, append([]string{"restore", "--dry-run", "--data-dir", dir, "--from"}, source...)...)
			if _, err := os.Stat(dir); err == nil || plan.Manifest.ID != older.ID {
				t.Errorf("a dry run of %q planned %+v, or made the directory", source, plan)
			}
		}
		if result := report[restore.Result](s, "restore", "--from", repository, "--data-dir", dir, "--identity", "key.txt"); result.Bump < 1e15 {
			t.Errorf("the revision was raised by only %d", result.Bump)
		}
		s.check(etcdtest.New(t, etcdtest.From(tools.Etcd37, dir)).Holds(t.Context(), want))
	}
}

func TestFailuresNameTheirCauseAndSetTheExitCode(t *testing.T) {
	s := newShell(t, 0)
	report[cli.Backup](s, "backup", "--to", "repo", "--cluster", "sealed", "--recipient", s.key.Recipient)
	s.check(os.Truncate(filepath.Join(s.dir, report[cli.Backup](s, "backup", "--to", "repo", "--cluster", "cut").URL), 10))
	closed, err := process.FreeAddress()
	s.check(err)
	s.env = slices.Concat(s.env, cloudtest.New(t).AzureEnv(), []string{"AZURE_STORAGE_ACCOUNT=account"})
	for _, test := range []struct {
		args  string
		code  int
		cause string
	}{
		{"bakup", cli.ExitUsage, "unknown command"},
		{"backup", cli.ExitUsage, `"to" not set`},
		{"backup --to repo -o yaml", cli.ExitUsage, "text and json"},
		{"backup --to repo --compression xz", cli.ExitUsage, "zstd, gzip"},
		{"backup --to repo --cluster ../up", cli.ExitUsage, "cluster name"},
		{"backup --to repo --recipient AGE-SECRET-KEY-1HUNTER2", cli.ExitUsage, "private key"},
		{"backup --to repo --kms-key-arn arn:aws:kms:r:1:key/k", cli.ExitUsage, "only to an s3"},
		{"backup --to gs://bucket?token=HUNTER2", cli.ExitUsage, "gs://"},
		{"backup --to https://" + closed + "/account/container?sv=HUNTER2", cli.ExitUsage, "sig parameter"},
		{"backup --to https://" + closed + "/container", cli.ExitUsage, "AZURE_STORAGE_ACCOUNT"},
		{"backup --to https://a.blob.core.windows.net?sig=HUNTER2", cli.ExitUsage, "CONTAINER"},
		{"list --from http://" + closed + "/account/container?sig=HUNTER2", cli.ExitUnavailable, "connection refused"},
		{"backup --to repo --encryption-key-url https://example.com/keys/k", cli.ExitUsage, "VAULT-SUFFIX"},
		{"backup --to s3:/backups/etcd", cli.ExitUsage, "without '://'"},
		{"restore --data-dir new --from https:/a.blob.core.windows.net/c?sig=HUNTER2", cli.ExitUsage, "without '://'"},
		{"restore --data-dir new --from a.blob.core.windows.net/c?sig=HUNTER2", cli.ExitUsage, "start with https://"},
		{"backup --to a.blob.core.windows.net/c?sv=1&sig=HUNTER2", cli.ExitUsage, "start with https://"},
		{"list --from https//a.blob.core.windows.net/c?sig=HUNTER2", cli.ExitUsage, "start with https://"},
		{"list --from s3://backups/c?sig=HUNTER2", cli.ExitUsage, "start with https://"},
		{"backup --to s3://backups --kms-key-arn=", cli.ExitUsage, "--kms-key-arn is empty"},
		{"backup --to s3://backups --kms-key-arn alias/k", cli.ExitUsage, "An alias"},
		{"backup --to repo --key=-----BEGIN-HUNTER2", cli.ExitUsage, "names of files"},
		{"backup --to repo --endpoints htps://" + closed, cli.ExitUsage, "not an http"},
		{"list --from repo --cluster typo", cli.ExitNoBackup, "sealed"},
		{"list --from repo/sealed", cli.ExitNoBackup, "give its parent"},
		{"restore --data-dir new --from repo --cluster cut --backup=", cli.ExitUsage, "--backup is empty"},
		{"backup --to s3://backups/../other", cli.ExitUsage, `".."`},
		{"backup --to repo --user root", cli.ExitUsage, "ETCDCTL_PASSWORD"},
		{"backup --to repo --cacert absent.crt", cli.ExitUsage, "absent.crt"},
		{"backup --to repo --endpoints https://" + closed, cli.ExitUnavailable, "connection refused"},
		{"backup --to s3://absent", cli.ExitFailure, "NoSuchBucket"},
		{"list --from absent", cli.ExitFailure, "no such file"},
		{"restore --data-dir new --from repo", cli.ExitFailure, "several clusters"},
		{"restore --data-dir new --from repo --cluster typo", cli.ExitNoBackup, "sealed"},
		{"restore --data-dir new --from s3://backups/empty", cli.ExitNoBackup, "no backup"},
		{"restore --data-dir new --from repo --cluster sealed", cli.ExitNoKey, s.key.Recipient},
		{"restore --data-dir new --from repo --cluster sealed --identity AGE-SECRET-KEY-1HUNTER2", cli.ExitUsage, "name of a file"},
		{"restore --data-dir new --from repo --cluster cut", cli.ExitDamaged, "cut short"},
		{"restore --data-dir new --from key.txt", cli.ExitDamaged, "does not start like"},
		{"restore --data-dir new --from key.txt --backup x", cli.ExitUsage, "is a file"},
		{"restore --data-dir repo --from repo --cluster cut", cli.ExitOccupied, "Move it aside"},
		{"restore --data-dir new --from repo --cluster cut --name a --initial-cluster a=http://a:1,b=http://b:1", cli.ExitUsage, "--bump-revision"},
	} {
		got := s.run(strings.Fields(test.args)...)
		if got.Code != test.code || !strings.Contains(got.Stderr, test.cause) || got.Stdout != "" || strings.Contains(got.Stderr, "HUNTER2") {
			t.Errorf("holdfast %s: want code %d and %q, got %+v", test.args, test.code, test.cause, got)
		}
	}
	if _, err := os.Stat(filepath.Join(s.dir, "new")); err == nil {
		t.Error("a failed restore left its directory")
	}
}

func TestVaultOutageIsNotAMissingKey(t *testing.T) {
	s, cloud := newShell(t, 0), cloudtest.New(t)
	s.env = append(s.env, cloud.AzureEnv()...)
	report[cli.Backup](s, "backup", "--to", "repo", "--encryption-key-url", cloud.Vault.NewKey())
	for status, code := range map[int]int{http.StatusServiceUnavailable: cli.ExitUnavailable, http.StatusForbidden: cli.ExitNoKey} {
		cloud.Vault.Inject(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After-Ms", "1")
			w.WriteHeader(status)
		})
		if got := s.run("restore", "--from", "repo", "--data-dir", "new"); got.Code != code {
			t.Errorf("after a %d, want code %d, got %+v", status, code, got)
		}
	}
}

func TestEtcdUserAndPassword(t *testing.T) {
	s := newShell(t, 0)
	ctx, admin := t.Context(), s.etcd.Client
	_, err := admin.RoleAdd(ctx, "root")
	s.check(err)
	for _, user := range []string{"root", "reader"} {
		_, err = admin.UserAdd(ctx, user, "pass:word")
		s.check(err)
	}
	_, err = admin.UserGrantRole(ctx, "root", "root")
	s.check(err)
	_, err = admin.AuthEnable(ctx)
	s.check(err)

	report[cli.Backup](s, "backup", "--to", "repo", "--user", "root:pass:word")
	for user, cause := range map[string]string{"root:wrong": "authentication failed", "reader:pass:word": "permission denied"} {
		if got := s.run("backup", "--to", "repo", "--user", user); got.Code != cli.ExitFailure || !strings.Contains(got.Stderr, cause) {
			t.Errorf("as %s: %+v", user, got)
		}
	}
}

func TestInterruptedCommandsLeaveNothing(t *testing.T) {
	s := newShell(t, 20<<20)
	interrupt := func(at func(*http.Request) bool, args ...string) {
		cmd := command.Holdfast(t.Context(), s.env, args...)
		reached := make(chan struct{}, 100)
		s.s3.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if !at(r) {
				next.ServeHTTP(w, r)
				return
			}
			reached <- struct{}{}
			s3test.Refuse(w, r, http.StatusServiceUnavailable, "SlowDown")
		})
		s.check(cmd.Start())
		<-reached
		s.check(cmd.Process.Signal(syscall.SIGTERM))
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != cli.ExitInterrupted {
			t.Errorf("%s ended with %v", args[0], cmd.ProcessState)
		}
		s.s3.Inject(nil)
	}

	interrupt(func(r *http.Request) bool { return r.URL.Query().Get("partNumber") == "2" }, "backup", "--to", "s3://backups")
	if stored, uploads := s.s3.Contents(t, ""); len(stored)+len(uploads) > 0 {
		t.Errorf("the bucket holds %q and the unfinished uploads %q", stored, uploads)
	}
	report[cli.Backup](s, "backup", "--to", "s3://backups")
	dir := filepath.Join(s.dir, "data")
	interrupt(func(r *http.Request) bool { return strings.HasPrefix(r.Header.Get("Range"), "bytes=8") }, "restore", "--from", "s3://backups", "--data-dir", dir)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the restore left its directory")
	}
}
