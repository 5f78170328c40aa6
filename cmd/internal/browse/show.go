package browse

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

// Subject is what a row is about. With --raw it has only the key.
type Subject struct {
	Resource  string `json:"resource,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Key       string `json:"key"`
}

// Subject quotes a key that is not plain text, as Go does.
func (s *Session) Subject(key string) Subject {
	if s.Raw {
		return Subject{Key: quoted(key)}
	}
	ref := s.Ref(key)
	return Subject{Resource: ref.Resource.String(), Namespace: ref.Namespace, Name: ref.Name, Key: key}
}

func quoted(text string) string {
	if cli.Printable(text) != text || strings.HasPrefix(text, `"`) {
		return strconv.Quote(text)
	}
	return text
}

// Sorted orders keys by rank, and then by namespace, resource and name.
func (s *Session) Sorted(keys iter.Seq[string], rank func(kubestore.Ref) int) (sorted []string) {
	type place struct {
		key  string
		ref  kubestore.Ref
		rank int
	}
	var places []place
	for key := range keys {
		p := place{key: key}
		if !s.Raw {
			p.ref = s.Ref(key)
			p.rank = rank(p.ref)
		}
		places = append(places, p)
	}
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(a.rank-b.rank, a.ref.Compare(b.ref), strings.Compare(a.key, b.key))
	})
	for _, p := range places {
		sorted = append(sorted, p.key)
	}
	return sorted
}

// Heading is that of the columns that a Subject fills.
func (s *Session) Heading() string {
	if s.Raw {
		return "KEY"
	}
	return fmt.Sprintf("%-20s  OBJECT", "NAMESPACE")
}

func (s Subject) String() string {
	if s.Resource == "" {
		return s.Key
	}
	return cli.Printable(fmt.Sprintf("%-20s  %s/%s", cmp.Or(s.Namespace, "-"), s.Resource, s.Name))
}

// PatchFlags ask for the content of changes.
type PatchFlags struct{ Wanted, ShowSecrets bool }

// AddPatchFlags registers them.
func AddPatchFlags(flags *pflag.FlagSet) *PatchFlags {
	p := &PatchFlags{}
	flags.BoolVarP(&p.Wanted, "patch", "p", false, "show each change as a unified diff of the YAML")
	flags.BoolVar(&p.ShowSecrets, "show-secrets", false, "in a diff, show the values of Secrets")
	return p
}

// Patch is a unified diff of two stored values, of which one may be nil. It is empty if it is not wanted, or if one
// cannot be read, which it reports.
func (s *Session) Patch(flags *PatchFlags, key string, before, after []byte) string {
	if !flags.Wanted {
		return ""
	}
	ref, name := s.Ref(key), strings.TrimPrefix(quoted(key), "/")
	// With --raw the API server's prefix may not be known.
	hide := !flags.ShowSecrets && (ref.Resource == kubestore.Secrets || s.Raw && strings.Contains(key, "/secrets/"))
	if s.Raw && hide {
		return "(the value of a Secret is hidden)\n"
	} else if s.Raw {
		return udiff.Unified("a/"+name, "b/"+name, rawText(before), rawText(after))
	}
	var objects [2]*unstructured.Unstructured
	var dropped []string
	for i, stored := range [][]byte{before, after} {
		if stored == nil {
			continue
		}
		decoded, err := s.Decode(key, stored)
		if err != nil {
			s.Unreadable(key, err)
			return ""
		}
		decoded.SetManagedFields(nil)
		objects[i], dropped = decoded.Unstructured, append(dropped, decoded.Dropped...)
	}
	if hide {
		kubestore.Redact(objects[0], objects[1])
	}
	old, oldErr := yamlText(objects[0])
	current, err := yamlText(objects[1])
	if err := cmp.Or(oldErr, err, Dropped(slices.Compact(slices.Sorted(slices.Values(dropped))))); err != nil {
		s.Unreadable(key, err)
	}
	name = cli.Printable(strings.TrimPrefix(ref.Namespace+"/"+ref.String(), "/"))
	return udiff.Unified("a/"+name, "b/"+name, old, current)
}

func yamlText(object *unstructured.Unstructured) (string, error) {
	if object == nil {
		return "", nil
	}
	return YAML(object.Object)
}

// YAML does not go by way of JSON, as Kubernetes' own function does: that refuses some control characters, and changes others.
func YAML[T any](value T) (string, error) {
	text, err := yaml.Marshal(value)
	return string(text), err
}

// rawText is a value's lines, or a hex dump if it is not text.
func rawText(value []byte) string {
	if value == nil {
		return ""
	}
	if flat := strings.NewReplacer("\n", "", "\t", "").Replace(string(value)); cli.Printable(flat) != flat {
		return hex.Dump(value)
	}
	return string(value) + "\n"
}
