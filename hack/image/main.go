// Command image packs Holdfast's programs into a container image, writes it as a tarball, and can push it.
package main

import (
	"encoding/pem"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/hcp-holdfast/holdfast/internal/ociimage"
)

var programs = []string{"holdfast", "hypershift-operator", "control-plane-operator", "etcd-launcher"}

type options struct {
	tag, architecture, programs, output string
	push                                bool
}

func main() {
	var o options
	flag.StringVar(&o.tag, "tag", "", "the image's name")
	flag.StringVar(&o.architecture, "arch", runtime.GOARCH, "the architecture that the programs were built for")
	flag.StringVar(&o.programs, "programs", "", "directory of the programs")
	flag.StringVar(&o.output, "output", "", "tarball to write")
	flag.BoolVar(&o.push, "push", false, "also push it, with the credentials of docker or podman login")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	tag, err := name.NewTag(o.tag)
	if err != nil {
		return err
	}
	files := ociimage.Files{"etc/ssl/certs/ca-certificates.crt": publicRoots()}
	for _, program := range programs {
		if files["usr/local/bin/"+program], err = os.ReadFile(filepath.Join(o.programs, program)); err != nil {
			return err
		}
	}
	// The user is a number, or the kubelet could not tell that it is not root.
	image, err := ociimage.Build(o.architecture, v1.Config{
		User: "65532:65532", Env: []string{"PATH=/usr/local/bin"}, Entrypoint: []string{"/usr/local/bin/holdfast"},
	}, files)
	if err != nil {
		return err
	}
	if err := tarball.WriteToFile(o.output, tag, image); err != nil {
		return err
	}
	fmt.Println("Wrote", tag, "to", o.output)
	if !o.push {
		return nil
	}
	if err := remote.Write(tag, image, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return err
	}
	fmt.Println("Pushed", tag)
	return nil
}

// publicRoots is Mozilla's certificate authorities. A PEM file cannot express a constraint on one, so those that have
// any are left out.
func publicRoots() []byte {
	var roots []byte
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return roots
}
