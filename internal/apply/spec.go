package apply

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

const (
	specAnnotation             = "hypershift.openshift.io/spec-hash"
	extraLabelsAnnotation      = "hypershift.openshift.io/extra-labels"
	extraAnnotationsAnnotation = "hypershift.openshift.io/extra-annotations"
)

// Hash tells API values apart.
func Hash[T any](value T) string {
	data, err := json.Marshal(value)
	utilruntime.Must(err)
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}

// HashKeys is the Hash of some of a Secret's values.
func HashKeys(data map[string][]byte, keys ...string) string {
	values := make([][]byte, len(keys))
	for i, key := range keys {
		values[i] = data[key]
	}
	return Hash(values)
}

// Spec replaces a spec that the API server fills with defaults, if what is wanted has changed since it was last
// written, or someone has changed a field that is set in it.
func Spec[S any](obj metav1.Object, spec *S, wanted S) {
	hash := Hash(wanted)
	if obj.GetAnnotations()[specAnnotation] != hash || !equality.Semantic.DeepDerivative(wanted, *spec) {
		*spec = wanted
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{specAnnotation: hash}))
	}
}

// Annotate sets an annotation, or removes it if the value is empty.
func Annotate(obj *metav1.ObjectMeta, key, value string) {
	if delete(obj.Annotations, key); value != "" {
		metav1.SetMetaDataAnnotation(obj, key, value)
	}
}

// Extra gives obj a user's labels and annotations, and takes back those of the last call that are no longer wanted.
// What others have added stays.
func Extra(obj metav1.Object, extraLabels, extraAnnotations map[string]string) {
	ownLabels, annotations := labels.Merge(obj.GetLabels(), nil), labels.Merge(obj.GetAnnotations(), nil)
	replace := func(in map[string]string, record string, extra map[string]string) {
		for key := range strings.FieldsSeq(annotations[record]) {
			delete(in, key)
		}
		var added []string
		for _, key := range slices.Sorted(maps.Keys(extra)) {
			if !reserved(key) {
				in[key], added = extra[key], append(added, key)
			}
		}
		if annotations[record] = strings.Join(added, " "); len(added) == 0 {
			delete(annotations, record)
		}
	}
	replace(ownLabels, extraLabelsAnnotation, extraLabels)
	replace(annotations, extraAnnotationsAnnotation, extraAnnotations)
	obj.SetLabels(ownLabels)
	obj.SetAnnotations(annotations)
}

func reserved(key string) bool {
	return Managed.Has(key) || slices.Contains([]string{claimAnnotation, specAnnotation, extraLabelsAnnotation, extraAnnotationsAnnotation}, key)
}
