package kubestore

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	cbor "k8s.io/apimachinery/pkg/runtime/serializer/cbor/direct"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	kjson "sigs.k8s.io/json"
)

type encoding int

const (
	unknownEncoding encoding = iota
	protobufEncoding
	jsonEncoding
	cborEncoding
)

func encodingOf(plain []byte) encoding {
	switch {
	case bytes.HasPrefix(plain, []byte("k8s\x00")):
		return protobufEncoding
	case bytes.HasPrefix(plain, []byte(`{"`)):
		return jsonEncoding
	case bytes.HasPrefix(plain, []byte("\xd9\xd9\xf7")):
		return cborEncoding
	}
	return unknownEncoding
}

// errMalformed stands in for the decoders' errors, which may quote the value.
var errMalformed = errors.New("its value is not an object in Kubernetes' protobuf, JSON or CBOR")

// Decoded is an object, in a version that API servers take if Kubernetes' libraries can convert it to one.
type Decoded struct {
	*unstructured.Unstructured
	// Dropped has the paths of the stored fields that those libraries do not know, and that the object lacks.
	Dropped []string
	// RemovedIn is the Kubernetes that no longer serves the object's version, if that is one that these libraries know of.
	RemovedIn string
}

// maxDepth bounds an object's text, in which each line is indented by its depth. An API server admits ten thousand levels.
const maxDepth = 128

// Decode takes a value that has been opened.
func Decode(plain []byte) (d Decoded, err error) {
	d.Unstructured = &unstructured.Unstructured{}
	if encodingOf(plain) == protobufEncoding {
		err = d.fromProtobuf(plain)
	} else {
		err = d.fromText(plain)
	}
	if err == nil && deeper(d.Object, maxDepth) {
		err = fmt.Errorf("it is nested more than %d levels deep. --raw reads it", maxDepth)
	}
	return d, err
}

func deeper(value any, levels int) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			if deeper(field, levels-1) {
				return true
			}
		}
	case []any:
		for _, item := range value {
			if deeper(item, levels-1) {
				return true
			}
		}
	}
	return levels < 0
}

func (d *Decoded) fromText(plain []byte) error {
	if unmarshalText(plain, &d.Object) != nil || d.GetKind() == "" || d.GetAPIVersion() == "" {
		return errMalformed
	}
	// These two are stored in versions that are not served.
	switch d.GetAPIVersion() {
	case apiServices.Group + "/v1beta1":
		d.SetAPIVersion(apiServices.Group + "/v1")
	case apiextensionsv1beta1.SchemeGroupVersion.String():
		return d.fromOldCRD(plain)
	}
	return nil
}

func unmarshalText[T any](plain []byte, into *T) error {
	if encodingOf(plain) == cborEncoding {
		var content map[string]any
		if err := cbor.Unmarshal(plain, &content); err != nil {
			return err
		}
		plain, _ = json.Marshal(content) // It holds only JSON's types.
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(plain, into)
}

func unwrap(plain []byte) (envelope runtime.Unknown, _ error) {
	if _, _, err := protobuf.NewSerializer(nil, nil).Decode(plain, nil, &envelope); err != nil || envelope.ContentEncoding != "" {
		return envelope, errMalformed
	}
	return envelope, nil
}

func (d *Decoded) fromProtobuf(plain []byte) error {
	envelope, err := unwrap(plain)
	if err != nil {
		return err
	}
	kind := envelope.GroupVersionKind()
	if !scheme().Recognizes(kind) {
		return fmt.Errorf("it is a %q of %q in protobuf, and this Holdfast has no schema for that", kind.Kind, kind.GroupVersion())
	}
	typed, _, err := protobuf.NewSerializer(scheme(), scheme()).Decode(plain, nil, nil)
	if err != nil {
		return errMalformed
	}
	d.Dropped = unknownFields(envelope.Raw, reflect.TypeOf(typed), "")
	return d.fromTyped(typed, kind)
}

func (d *Decoded) fromOldCRD(plain []byte) error {
	var crd apiextensionsv1beta1.CustomResourceDefinition
	unknown, err := kjson.UnmarshalStrict(plain, &crd, kjson.DisallowUnknownFields)
	if err != nil {
		return errMalformed
	}
	for _, problem := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](problem); ok {
			d.Dropped = append(d.Dropped, field.FieldPath())
		}
	}
	return d.fromTyped(&crd, crd.GroupVersionKind())
}

func (d *Decoded) fromTyped(typed runtime.Object, kind schema.GroupVersionKind) (err error) {
	if old, ok := typed.(*apiextensionsv1beta1.CustomResourceDefinition); ok {
		internal, current := &apiextensions.CustomResourceDefinition{}, &apiextensionsv1.CustomResourceDefinition{}
		if err := cmp.Or(scheme().Convert(old, internal, nil), scheme().Convert(internal, current, nil)); err != nil {
			return err
		}
		typed, kind.Version = current, apiextensionsv1.SchemeGroupVersion.Version
	}
	if old, ok := typed.(interface{ APILifecycleRemoved() (major, minor int) }); ok {
		major, minor := old.APILifecycleRemoved()
		d.RemovedIn = fmt.Sprint(major, ".", minor)
	}
	if d.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err != nil {
		return errMalformed
	}
	d.SetGroupVersionKind(kind)
	return nil
}

// Metadata decodes no more than that, and so works for any kind.
func Metadata(plain []byte) (metav1.ObjectMeta, error) {
	var partial metav1.PartialObjectMetadata
	var err error
	if encodingOf(plain) != protobufEncoding {
		err = unmarshalText(plain, &partial)
	} else if envelope, unwrapErr := unwrap(plain); cmp.Or(unwrapErr, partial.Unmarshal(envelope.Raw)) != nil {
		err = errMalformed
	}
	if err != nil {
		return metav1.ObjectMeta{}, errMalformed
	}
	return partial.ObjectMeta, nil
}

// Terminating reports whether an object's deletion has been asked for, and waits for finalizers or a grace period.
func Terminating(plain []byte) bool {
	if encodingOf(plain) != protobufEncoding && !bytes.Contains(plain, []byte("deletionTimestamp")) {
		return false
	}
	metadata, _ := Metadata(plain)
	return metadata.DeletionTimestamp != nil
}
