//go:build e2e

package stores

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/test/cloudtest"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// fromManual returns the commands that the pattern's group matches, so that the test and the manual cannot drift apart.
func fromManual(t *testing.T, pattern string) string {
	t.Helper()
	root, err := tools.Root()
	must(t, err)
	manual, err := os.ReadFile(filepath.Join(root, "docs", "format.md"))
	must(t, err)
	match := regexp.MustCompile("(?s)" + pattern).FindSubmatch(manual)
	if match == nil {
		t.Fatalf("the manual has nothing like %q", pattern)
	}
	return string(match[1])
}

func TestStockToolsRestoreABackupAsTheManualSays(t *testing.T) {
	s := newSource(t, 20<<20, etcdtest.KubernetesLike)
	path := os.Getenv("PATH")
	for _, tool := range []func(context.Context) (string, error){tools.Age, tools.Zstd, tools.Pigz, tools.Jq, tools.Curl, tools.Etcdutl} {
		program, err := tool(t.Context())
		must(t, err)
		path = filepath.Dir(program) + ":" + path
	}
	restore := fromManual(t, "## Restoring without Holdfast.*?```sh\n(.*?)```")
	offline := "cp '" + s.key.IdentityFile + "' key.txt\n"
	with := func(compression string) string {
		return strings.Replace(restore, "zstd --decompress", fromManual(t, "\n\\| `"+compression+"` \\| `(.*?)`"), 1)
	}
	for _, test := range []struct{ name, compression, script string }{
		{"an age key", "zstd", offline + restore},
		{"only the vault", "zstd", fromManual(t, "### With only a Key Vault key.*?```sh\n(.*?)```") + restore},
		{"gzip", "gzip", offline + with("gzip")},
		{"zlib", "zlib", offline + with("zlib")},
		{"no compression", "none", offline + with("none")},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, dir := places["Azurite"](t), t.TempDir()
			backup := s.backUp(t, nil, "--to", p.repository, "--compression", test.compression,
				"--recipient", s.key.Recipient, "--encryption-key-url", servers.cloud.Vault.NewKey())
			must(t, os.WriteFile(filepath.Join(dir, "backup.db.zst.age"), p.read(t, backup.ObjectPath()), 0o600))
			must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), p.read(t, backup.Cluster+"/snapshots/"+backup.Ref().ManifestName()), 0o600))
			shell := exec.CommandContext(t.Context(), "sh", "-ec", test.script)
			shell.Dir, shell.Env = dir, append(servers.cloud.Env(), "PATH="+path, "token="+cloudtest.AccessToken("https://vault.azure.net"))
			must(t, command.Run(shell).Err())
			s.isIn(t, filepath.Join(dir, "restored"))
		})
	}
}
