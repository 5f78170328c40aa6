package tools

import (
	"context"
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/hcp-holdfast/holdfast/internal/ociimage"
)

// PauseImage holds a program that sleeps, for a pod's sandbox.
const PauseImage = "localhost/pause:1"

// EtcdVersion is the release that Etcd builds.
func EtcdVersion(ctx context.Context, minor EtcdMinor) (string, error) {
	etcd, err := Etcd(ctx, minor)
	if err != nil {
		return "", err
	}
	out, err := run(exec.CommandContext(ctx, etcd, "--version"))
	first, _, _ := strings.Cut(out, "\n")
	return strings.TrimPrefix(first, "etcd Version: "), err
}

// StockImages returns tarballs that stand in for the official images of etcd and Kubernetes, under their names. Like
// those, they run as root, have no shell, and keep their program in /usr/local/bin.
func StockImages(ctx context.Context) (tarballs []string, _ error) {
	root, err := Root()
	if err != nil {
		return nil, err
	}
	pause, err := cached("pause", func(dir string) error { return goBuild(ctx, root, filepath.Join(dir, "pause"), "./test/node/pause") })
	if err != nil {
		return nil, err
	}
	kubernetes, err := KubernetesNode(ctx)
	if err != nil {
		return nil, err
	}
	programs := map[string]string{PauseImage: filepath.Join(pause, "pause")}
	for _, program := range []string{"kube-apiserver", "kube-controller-manager"} {
		programs["registry.k8s.io/"+program+":v"+kubernetesVersion] = filepath.Join(kubernetes, program)
	}
	for _, minor := range EtcdMinors {
		version, err := EtcdVersion(ctx, minor)
		if err == nil {
			programs["gcr.io/etcd-development/etcd:v"+version], err = Etcd(ctx, minor)
		}
		if err != nil {
			return nil, err
		}
	}
	for tag, program := range programs {
		sum := sha256.Sum256([]byte(tag + program))
		dir, err := cached(fmt.Sprintf("image-%s-%x", filepath.Base(program), sum[:4]), func(dir string) error { return pack(tag, program, dir) })
		if err != nil {
			return nil, err
		}
		tarballs = append(tarballs, filepath.Join(dir, "image.tar"))
	}
	return tarballs, nil
}

func pack(tag, program, dir string) error {
	path := "usr/local/bin/" + filepath.Base(program)
	sources := map[string]string{path: program}
	if loader, err := loaderOf(program); err != nil {
		return err
	} else if loader != "" {
		sources[loader[1:]] = loader
	}
	files := ociimage.Files{}
	for path, source := range sources {
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		files[path] = content
	}
	image, err := ociimage.Build(runtime.GOARCH, v1.Config{Cmd: []string{"/" + path}}, files)
	if err != nil {
		return err
	}
	ref, err := name.NewTag(tag)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return tarball.WriteToFile(filepath.Join(dir, "image.tar"), ref, image)
}

// loaderOf is the dynamic loader that a program names, if any. conda-forge's builds need it, and no library.
func loaderOf(program string) (string, error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", err
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			path, err := io.ReadAll(segment.Open())
			return strings.TrimRight(string(path), "\x00"), err
		}
	}
	return "", nil
}

// HoldfastImage runs "make image", and returns the tarball.
func HoldfastImage(ctx context.Context, tag string) (string, error) {
	root, err := Root()
	if err == nil {
		_, err = run(exec.CommandContext(ctx, "make", "-C", root, "image", "IMAGE="+tag, "PUSH="))
	}
	return filepath.Join(root, "bin", "image.tar"), err
}
