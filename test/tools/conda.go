package tools

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// conda installs conda-forge packages, each as NAME=VERSION, and returns the directory of their programs.
func conda(ctx context.Context, packages ...string) (string, error) {
	dir, err := cached(strings.ReplaceAll(packages[0], "=", "-"), func(dir string) error {
		micromamba, err := exec.LookPath("micromamba")
		if err != nil {
			return fmt.Errorf("it comes from conda-forge, so install micromamba: %w", err)
		}
		args := []string{"create", "--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
		_, err = run(exec.CommandContext(ctx, micromamba, append(args, packages...)...))
		return err
	})
	return filepath.Join(dir, "bin"), err
}

// SeaweedFS returns the path of weed, an S3 server.
func SeaweedFS(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "seaweedfs=4.18")
	return filepath.Join(dir, "weed"), err
}

// Age returns the path of the stock age program.
func Age(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "age=1.3.1")
	return filepath.Join(dir, "age"), err
}

// Zstd returns the path of the stock zstd program.
func Zstd(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "zstd=1.5.7")
	return filepath.Join(dir, "zstd"), err
}

// Pigz returns the path of pigz, which reads zlib.
func Pigz(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "pigz=2.8")
	return filepath.Join(dir, "pigz"), err
}

// Jq returns the path of jq.
func Jq(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "jq=1.8.2")
	return filepath.Join(dir, "jq"), err
}

// Curl returns the path of curl.
func Curl(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "curl=8.23.0")
	return filepath.Join(dir, "curl"), err
}

// CoreDNS returns the path of a DNS server.
func CoreDNS(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "coredns=1.8.4")
	return filepath.Join(dir, "coredns"), err
}

// Helm returns the path of helm.
func Helm(ctx context.Context) (string, error) {
	dir, err := conda(ctx, "kubernetes-helm=4.2.0")
	return filepath.Join(dir, "helm"), err
}
