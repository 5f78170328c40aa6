package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func TestImageIsWrittenAndPushed(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	dir, files := t.TempDir(), fstest.MapFS{}
	for _, variable := range []string{"HOME", "DOCKER_CONFIG", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "REGISTRY_AUTH_FILE"} {
		t.Setenv(variable, filepath.Join(dir, "no-credentials"))
	}
	for _, program := range programs {
		files[program] = &fstest.MapFile{Data: []byte("the program " + program)}
	}
	check(os.CopyFS(dir, files))
	o := options{tag: strings.TrimPrefix(server.URL, "http://") + "/holdfast:test", architecture: "arm64", programs: dir, output: filepath.Join(dir, "image.tar"), push: true}
	check(run(o))

	written, err := tarball.ImageFromPath(o.output, nil)
	check(err)
	tag, err := name.NewTag(o.tag)
	check(err)
	pushed, err := remote.Image(tag)
	check(err)
	check(validate.Image(pushed))
	config, err := pushed.ConfigFile()
	check(err)
	content, err := io.ReadAll(mutate.Extract(written))
	check(err)
	for _, want := range []string{"usr/local/bin/holdfast", "the program control-plane-operator", "BEGIN CERTIFICATE"} {
		if !strings.Contains(string(content), want) {
			t.Errorf("the image lacks %q", want)
		}
	}
	if config.Architecture != "arm64" || config.Config.User != "65532:65532" {
		t.Errorf("the configuration is %+v", config)
	}
}
