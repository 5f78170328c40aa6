package controlplane_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestKubeconfigIsTheAdministratorAndRBACIsOn(t *testing.T) {
	cp := controlplane.New(t)
	for user, want := range map[string]string{"": "yes", "stranger": "no"} {
		out, _ := exec.CommandContext(t.Context(), cp.Kubectl, "--kubeconfig", cp.Kubeconfig, "--cache-dir", t.TempDir(),
			"auth", "can-i", "get", "secrets", "--as="+user).CombinedOutput()
		if got := strings.TrimSpace(string(out)); got != want {
			t.Errorf("can %q get Secrets: got %q, want %q", user, got, want)
		}
	}
}
