package extract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/cmd/internal/browse"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
	"github.com/hcp-holdfast/holdfast/internal/kubestore"
)

type extraction struct {
	*options
	*browse.Session
	state    keyspace.State
	selector labels.Selector
	// leftOut counts by resource.
	leftOut map[string]int
}

// print decodes one object at a time.
func (e *extraction) print() error {
	list, printed := browse.NewList[*unstructured.Unstructured](e.Out, `{"apiVersion": "v1", "kind": "List", "items": `), 0
	for _, key := range e.Sorted(slices.Values(e.choose()), func(ref kubestore.Ref) int { return kubestore.Rank(ref.Resource) }) {
		object := e.portable(key)
		if object == nil {
			continue
		}
		var text []byte
		var err error
		if printed++; e.output == "json" {
			err = list.Add(object)
		} else if text, err = yaml.Marshal(object.Object); err == nil {
			_, err = fmt.Fprintf(e.Out, "---\n%s", text)
		}
		if err := cmp.Or(err, e.Interrupted()); err != nil {
			return err
		}
	}
	if len(e.leftOut) > 0 {
		var counts []string
		for _, resource := range slices.Sorted(maps.Keys(e.leftOut)) {
			counts = append(counts, fmt.Sprint(e.leftOut[resource], " ", resource))
		}
		e.Note("Left out what is made again or has finished: %s. --all keeps them.", strings.Join(counts, ", "))
	}
	if printed == 0 && e.AllRead() {
		return errNothing(e.state)
	} else if printed > 0 && e.output == "json" {
		list.Close()
	}
	return nil
}

// choose goes by keys and metadata, so that nothing that is left out has to be understood.
func (e *extraction) choose() (keys []string) {
	definitions, needed := map[string]string{}, map[string]bool{}
	for key, kv := range e.state.Values {
		ref := e.Ref(key)
		if e.Selection.Has(ref) && e.wanted(key, ref, kv.Value) {
			keys, needed[ref.Resource.String()] = append(keys, key), true
		} else if e.withCRDs && ref.Resource == kubestore.CRDs {
			definitions[ref.Name] = key
		}
	}
	for name, key := range definitions {
		if needed[name] {
			keys = append(keys, key)
		}
	}
	return keys
}

func (e *extraction) wanted(key string, ref kubestore.Ref, stored []byte) bool {
	resourceNamed, objectNamed := e.Selection.Names(ref)
	keep := e.all || objectNamed
	transient := !keep && !resourceNamed && kubestore.Transient(ref.Resource)
	var metadata metav1.ObjectMeta
	plain, err := e.Open(key, stored)
	if err == nil {
		metadata, err = kubestore.Metadata(plain)
	}
	switch {
	case err != nil && !transient:
		e.Unreadable(key, err)
	case !e.selector.Matches(labels.Set(metadata.Labels)):
	case transient || !keep && kubestore.Derived(ref, metadata):
		e.leftOut[ref.Resource.String()]++
	default:
		return true
	}
	return false
}

// portable returns nil for an object that is not to be printed.
func (e *extraction) portable(key string) *unstructured.Unstructured {
	ref := e.Ref(key)
	decoded, err := e.Decode(key, e.state.Value(key))
	if err != nil {
		e.Unreadable(key, err)
		return nil
	}
	resourceNamed, objectNamed := e.Selection.Names(ref)
	// The Service that tells whether Endpoints are made again is not read if only they are asked for.
	if !e.all && !objectNamed && (!resourceNamed || ref.Resource.Resource != "endpoints") && kubestore.Needless(ref, decoded.Unstructured, func() *unstructured.Unstructured {
		serviceKey := strings.Replace(key, "/services/endpoints/", "/services/specs/", 1)
		if service, err := e.Decode(serviceKey, e.state.Value(serviceKey)); err == nil {
			return service.Unstructured
		}
		return nil
	}) {
		e.leftOut[ref.Resource.String()]++
		return nil
	}
	if err := browse.Dropped(slices.DeleteFunc(decoded.Dropped, func(path string) bool { return strings.HasPrefix(path, "status.") })); err != nil {
		if e.Unreadable(key, fmt.Errorf("%w. --lossy prints it without them", err)); !e.lossy {
			return nil
		}
	}
	if since := decoded.GetDeletionTimestamp(); since != nil && ref.Resource == kubestore.Namespaces {
		e.Warn("namespace %s has been in deletion since %s, so its objects may be gone by this point. Take the revision before the row of \"holdfast history\" that says deleting",
			ref.Name, since.UTC().Format(time.RFC3339))
	} else if since != nil {
		e.Warn("%s was being deleted", ref.Describe())
	}
	if decoded.RemovedIn != "" {
		e.Warn("%s is stored as %s, which Kubernetes %s and later do not serve: \"kubectl convert\" can update it", ref.Describe(), decoded.GetAPIVersion(), decoded.RemovedIn)
	}
	if warning := kubestore.Strip(ref, decoded.Unstructured); warning != "" {
		e.Warn("%s: %s", ref.Describe(), warning)
	}
	return decoded.Unstructured
}
