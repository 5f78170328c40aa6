package main

import (
	"os"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
)

func (s *shell) fails(code int, cause string, args ...string) {
	s.Helper()
	if got := s.run(args...); got.Code != code || !strings.Contains(got.Stderr, cause) || strings.Contains(got.Stderr, "HUNTER2") {
		s.Errorf("holdfast %q: want code %d and %q, got %+v", args, code, cause, got)
	}
}

func TestSlipsOfTheShellAreRefused(t *testing.T) {
	s := newShell(t, 0)
	s.fails(cli.ExitUsage, "--to ends in a carriage return", "backup", "--to", repository+"\r")
	s.fails(cli.ExitUsage, "--data-dir ends in a carriage return", "restore", "--from", repository, "--data-dir", "new\r")
	s.fails(cli.ExitUsage, "$HOME", "backup", "--to=~/backups")
	s.env = append(s.env, "AWS_SECRET_ACCESS_KEY=HUNTER2\r")
	s.fails(cli.ExitUsage, "AWS_SECRET_ACCESS_KEY ends in a carriage return", "list", "--from", repository)
}

func TestOneBackupIsNotTakenForAnEmptyRepository(t *testing.T) {
	s := newShell(t, 0)
	stored := report[cli.Backup](s, "backup", "--to", repository, "--cluster", "prod")
	for _, verb := range []string{"verify", "bundle", "list", "prune", "fold"} {
		s.fails(cli.ExitUsage, "from prod/snapshots/ on", verb, "--from", stored.URL)
		s.fails(cli.ExitUsage, "key.txt is a file", verb, "--from", "key.txt")
	}
}

func TestErrorsSayWhatToTry(t *testing.T) {
	s := newShell(t, 0)
	s.fails(cli.ExitUsage, "\n  list\n", "lsit")
	s.env = append(s.env, "ETCDCTL_CERT=", "ETCDCTL_KEY=", "KUBERNETES_SERVICE_HOST=")
	s.fails(cli.ExitFailure, "Set --kubeconfig", "status", "--kubeconfig", os.DevNull)
	secure := s.etcd.Members[0].ClientURL
	for _, endpoint := range []string{secure, strings.Replace(secure, "https", "http", 1)} {
		s.fails(cli.ExitUnavailable, "--cert and --key", "backup", "--to", "repo", "--endpoints", endpoint)
	}
}
