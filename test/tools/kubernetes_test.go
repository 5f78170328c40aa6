package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

// The archive is laid out as envtest's releases are, with scripts in place of the programs.
func envtestArchive(t *testing.T) []byte {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range []string{"kube-apiserver", "kubectl", "etcd"} {
		files["controller-tools/envtest/"+name] = &fstest.MapFile{Mode: 0o755, Data: []byte("#!/bin/sh\necho " + name + "\n")}
	}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	tarred := tar.NewWriter(zipped)
	if err := errors.Join(tarred.AddFS(files), tarred.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// asOnANewMachine leaves an empty cache, and a PATH with go and without micromamba.
func asOnANewMachine(t *testing.T) {
	t.Helper()
	goroot, err := run(exec.CommandContext(t.Context(), "go", "env", "GOROOT"))
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	t.Cleanup(func() { // setup-envtest leaves its directories read-only.
		_ = filepath.WalkDir(cache, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) })
	})
	t.Setenv("PATH", filepath.Join(goroot, "bin"))
	t.Setenv("HOLDFAST_CACHE", cache)
	t.Setenv("KUBEBUILDER_ASSETS", "")
}

func TestKubernetesComesFromSetupEnvtestWithoutMicromamba(t *testing.T) {
	archive := envtestArchive(t)
	downloads := make(chan []byte, 2)
	downloads <- archive[:len(archive)/2]
	downloads <- archive
	close(downloads)
	index := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/archive" {
			_, _ = w.Write(<-downloads)
			return
		}
		fmt.Fprintf(w, "releases:\n  v%[1]s.1:\n    envtest-v%[1]s.1-%s-%s.tar.gz:\n      hash: %x\n      selfLink: http://%s/archive\n",
			kubernetesMinor, runtime.GOOS, runtime.GOARCH, sha512.Sum512(archive), r.Host)
	}))
	defer index.Close()
	t.Setenv("ENVTEST_INDEX", index.URL+"/index.yaml")
	asOnANewMachine(t)

	if _, err := Kubernetes(t.Context()); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Fatalf("a truncated download gave %v, want a checksum error", err)
	}
	for _, source := range []string{"a second download", "the cache"} {
		dir, err := Kubernetes(t.Context())
		if err != nil {
			t.Fatalf("from %s: %v", source, err)
		}
		for _, name := range []string{"kube-apiserver", "kubectl"} {
			if out, err := run(exec.CommandContext(t.Context(), filepath.Join(dir, name))); err != nil || out != name {
				t.Errorf("from %s, %s printed %q: %v", source, name, out, err)
			}
		}
		index.Close()
	}
}

func TestKubebuilderAssetsComesFirst(t *testing.T) {
	t.Setenv("KUBEBUILDER_ASSETS", "/assets")
	if dir, err := Kubernetes(t.Context()); dir != "/assets" || err != nil {
		t.Errorf("got %q, %v", dir, err)
	}
}
