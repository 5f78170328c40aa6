package tools

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// EtcdMinor is a minor version of etcd that Holdfast supports.
type EtcdMinor string

// The supported minors. Each has a module under hack/tools that pins its patch version.
const (
	Etcd35 EtcdMinor = "3.5"
	Etcd36 EtcdMinor = "3.6"
	Etcd37 EtcdMinor = "3.7"
)

// EtcdMinors lists the supported minors, oldest first.
var EtcdMinors = []EtcdMinor{Etcd35, Etcd36, Etcd37}

// Etcd returns the path of an etcd server.
func Etcd(ctx context.Context, minor EtcdMinor) (string, error) {
	return goTool(ctx, "etcd-"+string(minor), "go.etcd.io/etcd/server/v3", "etcd")
}

// Etcdctl returns the path of the newest etcdctl.
func Etcdctl(ctx context.Context) (string, error) {
	return goTool(ctx, "etcd-"+string(Etcd37), "go.etcd.io/etcd/etcdctl/v3", "etcdctl")
}

// Etcdutl returns the path of the newest etcdutl.
func Etcdutl(ctx context.Context) (string, error) {
	return goTool(ctx, "etcd-"+string(Etcd37), "go.etcd.io/etcd/etcdutl/v3", "etcdutl")
}

// goTool builds a program at the version that a module under hack/tools pins.
func goTool(ctx context.Context, module, pkg, name string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	moduleDir := filepath.Join(root, "hack", "tools", module)
	pins, err := os.ReadFile(filepath.Join(moduleDir, "go.mod"))
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(pins)
	dir, err := cached(fmt.Sprintf("%s-%x", name, sum[:4]), func(dir string) error {
		return goBuild(ctx, moduleDir, filepath.Join(dir, name), pkg)
	})
	return filepath.Join(dir, name), err
}

// Program is one of Holdfast's own commands.
type Program string

// Holdfast's commands, by the names they have in bin/ and in the image.
const (
	Holdfast             Program = "holdfast"
	HypershiftOperator   Program = "hypershift-operator"
	ControlPlaneOperator Program = "control-plane-operator"
)

var built sync.Map

// Build brings a program in bin/ up to date with the source tree, and returns its path.
func Build(ctx context.Context, program Program) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, "bin", string(program))
	if _, ok := built.Load(program); ok {
		return path, nil
	}
	pkg := "./" + string(program)
	if program == Holdfast {
		pkg = "./cmd/holdfast"
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	if err := locked(path+".lock", func() error { return goBuild(ctx, root, path, pkg) }); err != nil {
		return "", err
	}
	built.Store(program, struct{}{})
	return path, nil
}

func goBuild(ctx context.Context, moduleDir, output, pkg string) error {
	cmd := exec.CommandContext(ctx, "go", "build", "-C", moduleDir, "-trimpath", "-o", output, pkg)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := run(cmd)
	return err
}
