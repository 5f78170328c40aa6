package browse

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

// Session is one run of a verb.
type Session struct {
	Out *bufio.Writer
	// Raw says that there is no Selection, and that keys have no Ref.
	Raw       bool
	Selection *kubestore.Selection
	// Also, if set, admits objects that are needed besides those selected.
	Also func(kubestore.Ref) bool

	flags    *Flags
	cmd      *cobra.Command
	reader   keyspace.Reader
	erase    func()
	layout   kubestore.Layout
	prefixes []string
	atRest   kubestore.Keys
	// snapshots are the cluster's, whose recovery bundles may have keys.
	snapshots []catalog.Manifest

	// foreign is a key that is not Kubernetes', and sawKubernetes says that there are some that are.
	foreign       string
	sawKubernetes bool
	// renamed is a CRD that has gained a name that was asked for, after some of its objects may have been passed over.
	renamed string
	// unreadable has the keys that have been reported.
	unreadable map[string]bool
}

// Learn implements keyspace.Filter.
func (s *Session) Learn(event changelog.Event) {
	if s.Raw || event.Deleted || !bytes.Contains(event.Key, []byte(kubestore.CRDs.Resource)) || !s.Selection.NeedsCRDs() {
		return
	}
	if key := string(event.Key); s.Ref(key).Resource == kubestore.CRDs {
		// Without its CRD, a resource is still known by its plural.
		if crd := s.CRD(key, event.Value); crd != nil && s.Selection.Define(crd) && s.sawKubernetes && event.Version > 1 {
			s.renamed = crd.Name
		}
	}
}

// CRD returns nil if the value cannot be read.
func (s *Session) CRD(key string, stored []byte) (crd *apiextensionsv1.CustomResourceDefinition) {
	crd = &apiextensionsv1.CustomResourceDefinition{}
	if decoded, err := s.Decode(key, stored); err != nil || runtime.DefaultUnstructuredConverter.FromUnstructured(decoded.Object, crd) != nil {
		return nil
	}
	return crd
}

// Match implements keyspace.Filter.
func (s *Session) Match(key []byte) bool {
	if s.Raw {
		return len(s.prefixes) == 0 || slices.ContainsFunc(s.prefixes, func(prefix string) bool { return bytes.HasPrefix(key, []byte(prefix)) })
	}
	ref, class := s.layout.Parse(string(key))
	if class == kubestore.Foreign && s.foreign == "" {
		s.foreign = string(key)
	}
	s.sawKubernetes = s.sawKubernetes || class == kubestore.Object
	return class == kubestore.Object && (s.Selection.Has(ref) || s.Also != nil && s.Also(ref))
}

// Ref is zero for a key that is no object.
func (s *Session) Ref(key string) kubestore.Ref {
	ref, _ := s.layout.Parse(key)
	return ref
}

// Open undoes the API server's encryption.
func (s *Session) Open(key string, stored []byte) ([]byte, error) {
	if s.Raw {
		return stored, nil
	}
	return s.atRest.Open(key, stored)
}

// Decode opens a value and decodes it.
func (s *Session) Decode(key string, stored []byte) (kubestore.Decoded, error) {
	plain, err := s.Open(key, stored)
	if err != nil {
		return kubestore.Decoded{}, err
	}
	return kubestore.Decode(plain)
}

// addBundles takes every bundle's keys, since one made after the snapshot that is being read is only in a later one.
func (s *Session) addBundles() (failure error) {
	seen := map[string]bool{}
	for _, m := range slices.Backward(s.snapshots) {
		if seen[m.Bundle.Fingerprint] {
			continue
		}
		b, err := bundle.Open(s.cmd.Context(), m, s.reader.Keys)
		if b != nil {
			seen[m.Bundle.Fingerprint], err = true, s.atRest.Add(bytes.NewReader(b.EncryptionConfig))
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

// Interrupted is nil until a signal has come.
func (s *Session) Interrupted() error { return context.Cause(s.cmd.Context()) }

// Warn is Note for something that may be wrong.
func (s *Session) Warn(format string, args ...any) { s.Note("warning: "+format, args...) }

// Note prints a line on standard error, after what has been printed so far.
func (s *Session) Note(format string, args ...any) {
	_ = s.Out.Flush() // The error stays for the last flush.
	s.erase()
	fmt.Fprintln(s.cmd.ErrOrStderr(), cli.Printable(fmt.Sprintf(format, args...)))
}

// Unreadable reports an object, and makes the verb fail once it has done the rest.
func (s *Session) Unreadable(key string, cause error) {
	if s.unreadable[key] {
		return
	}
	s.unreadable[key] = true
	s.Warn("cannot read %s: %s", s.Ref(key).Describe(), strings.ReplaceAll(cause.Error(), "\n", "; "))
}

// AllRead reports whether no object has been unreadable.
func (s *Session) AllRead() bool { return len(s.unreadable) == 0 }

// Dropped is the error of an object that has been decoded without some of its fields, or nil.
func Dropped(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	return fmt.Errorf("it has fields that this Holdfast's Kubernetes libraries do not know: %s", strings.Join(paths, ", "))
}

// Understood fails if what has been read so far shows that the command line is mistaken.
func (s *Session) Understood() error {
	switch {
	case s.Raw:
	case s.foreign != "" && !s.sawKubernetes:
		return cli.Usagef("no key is that of a Kubernetes object under %s. One is %q: pass --etcd-prefix, or --raw", strings.Join(s.layout, ", "), s.foreign)
	case len(s.Selection.Unknown()) > 0:
		return cli.Usagef("the cluster has no resource type %q", strings.Join(s.Selection.Unknown(), ", "))
	}
	return nil
}

func (s *Session) passedOver() error {
	if s.foreign != "" && s.sawKubernetes {
		s.Warn("keys that are not those of Kubernetes objects were passed over, such as %q. --raw reads them", s.foreign)
	}
	if !s.AllRead() {
		return fmt.Errorf("%w: %d in all, each named above", cli.ErrUnreadable, len(s.unreadable))
	}
	return nil
}
