// Package kubestore reads what kube-apiserver keeps in etcd: which object a key is, and what its value holds.
package kubestore

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// DefaultPrefixes are Kubernetes' --etcd-prefix, and OpenShift's two.
var DefaultPrefixes = []string{"/registry", "/kubernetes.io", "/openshift.io"}

// Ref is an object's place in the API.
type Ref struct {
	Resource        schema.GroupResource
	Namespace, Name string
}

// String is as kubectl takes it, without the namespace.
func (r Ref) String() string { return r.Resource.String() + "/" + r.Name }

// Describe names the namespace too.
func (r Ref) Describe() string {
	if r.Namespace == "" {
		return r.String()
	}
	return r.String() + " in namespace " + r.Namespace
}

// Compare orders by namespace, resource and name.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(strings.Compare(r.Namespace, other.Namespace), strings.Compare(r.Resource.Resource, other.Resource.Resource),
		strings.Compare(r.Resource.Group, other.Resource.Group), strings.Compare(r.Name, other.Name))
}

// Class is what a key is for.
type Class int

const (
	// Foreign is a key that kube-apiserver is not known to write.
	Foreign Class = iota
	// Bookkeeping is one of its own, or Holdfast's, that is no object of the API.
	Bookkeeping
	// Object is one that has a Ref.
	Object
)

// Layout is the prefixes under which objects lie.
type Layout []string

// Parse tells an object from its key alone, so that it works for a deletion, and without the encryption key.
func (l Layout) Parse(key string) (Ref, Class) {
	if key == "compact_rev_key" || key == naming.EtcdClaimKey {
		return Ref{}, Bookkeeping
	}
	for _, prefix := range l {
		if rest, ok := strings.CutPrefix(key, strings.TrimSuffix(prefix, "/")); ok && strings.HasPrefix(rest, "/") {
			return parseKey(rest[1:])
		}
	}
	return Ref{}, Foreign
}

func parseKey(key string) (ref Ref, _ Class) {
	directory, rest, _ := strings.Cut(key, "/")
	switch {
	case directory == "health" || directory == "ranges" || directory == "masterleases" || directory == "peerserverleases":
		return Ref{}, Bookkeeping
	case strings.Contains(directory, "."): // Only a group has a dot.
		ref.Resource.Group = directory
		ref.Resource.Resource, rest, _ = strings.Cut(rest, "/")
	default:
		if directory == "services" {
			directory, rest, _ = strings.Cut(rest, "/")
		}
		ref.Resource.Resource = cmp.Or(directories[directory], directory)
		ref.Resource.Group = builtins()[ref.Resource.Resource].resource.Group
	}
	var namespaced bool
	if ref.Namespace, ref.Name, namespaced = strings.Cut(rest, "/"); !namespaced {
		ref.Namespace, ref.Name = "", rest
	}
	if ref.Name == "" || strings.Contains(ref.Name, "/") {
		return Ref{}, Foreign
	}
	return ref, Object
}

// directories are those that are not named as their resources are.
var directories = map[string]string{
	"specs": "services", "minions": "nodes", "controllers": "replicationcontrollers", "ingress": "ingresses", "podsecuritypolicy": "podsecuritypolicies",
}
