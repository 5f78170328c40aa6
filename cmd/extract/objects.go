package extract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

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
	// These are by the CRD's name.
	crdKeys map[string]string
	crds    map[string]*apiextensionsv1.CustomResourceDefinition
}

// print decodes one object at a time.
func (e *extraction) print() error {
	list, printed := browse.NewList[*unstructured.Unstructured](e.Out, `{"apiVersion": "v1", "kind": "List", "items": `), 0
	chosen, missing := e.choose()
	for _, key := range e.Sorted(slices.Values(chosen), func(ref kubestore.Ref) int { return kubestore.Rank(ref.Resource) }) {
		object := e.portable(key)
		if object == nil {
			continue
		}
		var text string
		var err error
		if printed++; e.output == "json" {
			err = list.Add(object)
		} else if text, err = browse.YAML(object.Object); err == nil {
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
	if len(missing) > 0 {
		return fmt.Errorf("at revision %d there is no %s", e.state.Revision, strings.Join(missing, ", "))
	}
	return nil
}

// choose goes by keys and metadata, so that nothing that is left out has to be understood. missing are the
// objects that were named and are not there.
func (e *extraction) choose() (keys, missing []string) {
	needed, absent := map[string]bool{}, e.Selection.Named()
	for key, kv := range e.state.Values {
		ref := e.Ref(key)
		if ref.Resource == kubestore.CRDs {
			e.crdKeys[ref.Name] = key
		}
		if !e.Selection.Has(ref) {
			continue
		}
		if maps.DeleteFunc(absent, func(_ string, is func(kubestore.Ref) bool) bool { return is(ref) }); e.wanted(key, ref, kv.Value) {
			keys, needed[ref.Resource.String()] = append(keys, key), true
		}
	}
	for name, key := range e.crdKeys {
		if e.withCRDs && needed[name] && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys, slices.Sorted(maps.Keys(absent))
}

// crdOf returns nil for a resource that has none, or whose own cannot be read.
func (e *extraction) crdOf(ref kubestore.Ref) *apiextensionsv1.CustomResourceDefinition {
	name := ref.Resource.String()
	if _, tried := e.crds[name]; !tried && e.crdKeys[name] != "" {
		e.crds[name] = e.CRD(e.crdKeys[name], e.state.Value(e.crdKeys[name]))
	}
	return e.crds[name]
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
	if crd := e.crdOf(ref); crd != nil && !kubestore.Serve(decoded.Unstructured, crd) {
		e.Warn("%s is stored as %s, which is not served, and which only its webhook can convert", ref.Describe(), decoded.GetAPIVersion())
	}
	if warning := kubestore.Strip(ref, decoded.Unstructured); warning != "" {
		e.Warn("%s: %s", ref.Describe(), warning)
	}
	return decoded.Unstructured
}
