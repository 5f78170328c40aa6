//go:build e2e

package packaging

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const checkout = "../../.."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shell runs a program in a directory, with more variables.
type shell struct {
	dir string
	env []string
}

func (s shell) try(t *testing.T, argv ...string) command.Result {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	return command.Run(cmd)
}

func (s shell) says(t *testing.T, want string, argv ...string) string {
	t.Helper()
	run := s.try(t, argv...)
	if run.Code != 0 || !strings.Contains(run.Stdout, want) {
		t.Fatalf("%q should print %q: %+v", argv, want, run)
	}
	return run.Stdout
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	shell{dir: checkout + "/monitoring"}.says(t, "SUCCESS", "promtool", "test", "rules", "alerts_test.yaml")
}

func TestAnArchiveWorksOutsideTheCheckout(t *testing.T) {
	outside, args := shell{dir: t.TempDir()}, []string{"make", "dist", "VERSION=v9.9.9"}
	archives := 5
	if os.Getenv("FULL") == "" {
		args, archives = append(args, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH), 2
	}
	shell{dir: checkout}.says(t, "", append(args, "DIST="+outside.dir)...)
	if checked := outside.says(t, "", "sha256sum", "-c", "checksums.txt"); strings.Count(checked, ": OK") != archives {
		t.Errorf("the checksums cover:\n%s", checked)
	}
	outside.says(t, "", "tar", "xzf", "holdfast_v9.9.9_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz")
	outside.says(t, "v9.9.9", "./holdfast", "version")
	outside.says(t, "__start_holdfast", "./holdfast", "completion", "bash")
	cp := installsBacksUpAndRestores(t, outside)
	outside.env = []string{"KUBECONFIG=" + cp.Kubeconfig, "PATH=" + outside.dir}
	outside.says(t, `"clusters"`, cp.Kubectl, "holdfast", "status", "-A", "-o", "json")
	outside.says(t, "kubectl holdfast status", cp.Kubectl, "holdfast", "status", "--help")
	outside.says(t, "kind: CustomResourceDefinition", helm(t), "template", "holdfast", "holdfast-chart_v9.9.9.tgz", "--set", "image=any")
}

// It installs the last commit, and takes the dependencies from the module proxy.
func TestGoInstallWorksFromAGitURL(t *testing.T) {
	if os.Getenv("FULL") == "" {
		t.Skip("FULL=1 runs it")
	}
	const module = "github.com/hcp-holdfast/holdfast"
	root, err := filepath.Abs(checkout)
	must(t, err)
	outside := shell{dir: t.TempDir()}
	outside.env = []string{
		"GOBIN=" + outside.dir, "GOPRIVATE=" + module, "GOFLAGS=-trimpath", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + root + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
	commit := shell{dir: checkout}.says(t, "", "git", "rev-parse", "HEAD")[:12]
	outside.says(t, "", "go", "install", module+"/cmd/holdfast@"+commit)
	outside.says(t, commit, "./holdfast", "version")
	installsBacksUpAndRestores(t, outside)
}

func installsBacksUpAndRestores(t *testing.T, outside shell) *controlplane.ControlPlane {
	t.Helper()
	cp, etcd := controlplane.New(t), etcdtest.New(t, etcdtest.Options{})
	must(t, errors.Join(cp.RunWorkloads(t.Context()), etcd.Fill(t.Context(), 1<<20, 1, etcdtest.KubernetesLike)))
	outside.says(t, "created", "./holdfast", "install", "--kubeconfig", cp.Kubeconfig, "--image", controlplane.Image, "--feature-set=TechPreviewNoUpgrade")
	outside.says(t, "", append([]string{"./holdfast", "backup", "--to", "repo"}, etcd.ClientFlags()...)...)
	outside.says(t, "", "./holdfast", "restore", "--from", "repo", "--data-dir", "data")
	want, err := etcd.Dump(t.Context(), 0)
	must(t, cmp.Or(err, etcdtest.New(t, etcdtest.From(tools.Etcd37, filepath.Join(outside.dir, "data"))).Holds(t.Context(), want)))
	return cp
}
