// Package manifest turns typed objects into what an installer ships, and marks them as Holdfast's.
package manifest

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// The label of everything that Holdfast installs. It is not managed-by, which Helm and its like overwrite.
const (
	OwnerLabel = "app.kubernetes.io/part-of"
	Owner      = "holdfast"
)

// FeatureSetAnnotation names the feature set that a generated manifest is for.
const FeatureSetAnnotation = "release.openshift.io/feature-set"

// Owned reports whether an object came from Holdfast's manifests.
func Owned(object metav1.Object) bool { return object.GetLabels()[OwnerLabel] == Owner }

// From returns the object with the owner label, and without the empty status that its Go type gives it.
func From(object runtime.Object) (*unstructured.Unstructured, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return nil, err
	}
	delete(fields, "status")
	return &unstructured.Unstructured{Object: fields}, unstructured.SetNestedField(fields, Owner, "metadata", "labels", OwnerLabel)
}
