package main

import (
	"strings"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
)

func TestRawKeysFromBackupsAlone(t *testing.T) {
	t.Parallel()
	s := newShell(t, 0)
	from := "--from=" + repository
	do := func(op clientv3.Op) {
		_, err := s.etcd.Client.Do(t.Context(), op)
		s.check(err)
	}
	do(clientv3.OpPut("app/colour", "red"))
	do(clientv3.OpPut("app/\x1b[2J\xff", "\x00\xff"))
	first := report[cli.Backup](s, "backup", "--to", repository)
	do(clientv3.OpPut("app/colour", "blue"))
	do(clientv3.OpDelete("app/colour"))
	do(clientv3.OpPut("other", ""))
	second := report[cli.Backup](s, "backup", "--to", repository)

	s.says(cli.ExitUsage, "--raw", "history", from)
	s.says(0, "-red\n+blue\n", "history", from, "--raw", "--patch", "app/c")
	s.says(0, `"app/\x1b[2J\xff"`, "history", from, "--raw")
	s.says(0, "1 added, 0 changed, 1 removed", "diff", from, "--raw", "--at", strings.ToLower(first.ID))
	s.says(0, "0 added, 1 changed, 0 removed", "diff", "--from", second.URL, "--raw", "--at=3", "--against=4")
	s.says(0, "value: blue", "extract", from, "--raw", "--at=4")
	s.says(0, "value: !!binary AP8=", "extract", from, "--raw")
	s.says(cli.ExitNoBackup, "outside every window", "extract", from, "--raw", "--at=99")
	s.says(cli.ExitUsage, "a point is a revision", "extract", from, "--at=noon")
	if since := s.run("history", from, "--raw", "--since", first.ID).Stdout; strings.Count(since, "\n") != 4 {
		t.Errorf("since the first backup:\n%s", since)
	}
	if got := report[struct{ Kvs []struct{ Key, Value []byte } }](s, "extract", from, "--raw", "--at", first.ID, "app/c").Kvs; len(got) != 1 || string(got[0].Value) != "red" {
		t.Errorf("got %q", got)
	}
}
