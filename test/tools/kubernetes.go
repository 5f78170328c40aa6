package tools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	kubernetesMinor   = "1.34"
	kubernetesVersion = kubernetesMinor + ".3"
)

// Kubernetes returns a directory that holds kube-apiserver and kubectl: $KUBEBUILDER_ASSETS if it is set, else
// conda-forge's build where micromamba is installed, else the one that setup-envtest downloads.
func Kubernetes(ctx context.Context) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return dir, nil
	}
	if _, err := exec.LookPath("micromamba"); err == nil {
		return KubernetesNode(ctx)
	}
	return envtestAssets(ctx)
}

// KubernetesNode returns a directory that holds all of Kubernetes' programs.
func KubernetesNode(ctx context.Context) (string, error) {
	return conda(ctx, "kubernetes-server="+kubernetesVersion, "kubernetes-client="+kubernetesVersion)
}

// envtestAssets downloads from setup-envtest's own index, or from the mirror that $ENVTEST_INDEX names.
func envtestAssets(ctx context.Context) (string, error) {
	setup, err := goTool(ctx, ".", "sigs.k8s.io/controller-runtime/tools/setup-envtest", "setup-envtest")
	if err != nil {
		return "", err
	}
	dir, err := cached("envtest-"+kubernetesMinor, func(dir string) error {
		args := []string{"use", kubernetesMinor + ".x", "--bin-dir", dir, "--print", "path"}
		if index := os.Getenv("ENVTEST_INDEX"); index != "" {
			args = append(args, "--index", index)
		}
		assets, err := run(exec.CommandContext(ctx, setup, args...))
		if err != nil {
			return err
		}
		return os.Symlink(assets, filepath.Join(dir, "bin"))
	})
	return filepath.Join(dir, "bin"), err
}
