package kubestore

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// protoField is what the generator of a type's protobuf code was told of one field.
type protoField struct {
	name string
	of   reflect.Type
}

var protoFields sync.Map

func fieldsOf(message reflect.Type) map[protowire.Number]protoField {
	cached, _ := protoFields.Load(message)
	fields, ok := cached.(map[protowire.Number]protoField)
	if ok {
		return fields
	}
	fields = map[protowire.Number]protoField{}
	if message.Kind() == reflect.Map {
		fields[1], fields[2] = protoField{of: message.Key()}, protoField{of: message.Elem()}
	} else {
		for field := range message.Fields() {
			var number protowire.Number
			_, tag, _ := strings.Cut(field.Tag.Get("protobuf"), ",")
			if _, err := fmt.Sscanf(tag, "%d", &number); err == nil {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				fields[number] = protoField{name, field.Type}
			}
		}
	}
	protoFields.Store(message, fields)
	return fields
}

// clusterNameField was in all metadata, and always empty, until Kubernetes 1.25.
const clusterNameField = 15

// unknownFields finds what the generated decoder of a type skips without a word, as "spec.template.#43". An empty
// value counts too, since that can be a false or a {} that someone has set.
func unknownFields(message []byte, of reflect.Type, path string) (unknown []string) {
	for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
		of = of.Elem()
	}
	// A struct that is one value in JSON, such as a time, has a decoder that was written by hand.
	if of.Kind() != reflect.Map && (of.Kind() != reflect.Struct || reflect.PointerTo(of).Implements(reflect.TypeFor[json.Marshaler]())) {
		return nil
	}
	fields := fieldsOf(of)
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return append(unknown, path+"?")
		}
		var content []byte
		if kind == protowire.BytesType {
			content, _ = protowire.ConsumeBytes(message[protowire.SizeTag(number):])
		}
		message = message[size:]
		switch field, known := fields[number]; {
		case known && field.name == "":
			unknown = append(unknown, unknownFields(content, field.of, path)...)
		case known:
			unknown = append(unknown, unknownFields(content, field.of, path+field.name+".")...)
		case of != reflect.TypeFor[metav1.ObjectMeta]() || number != clusterNameField || len(content) > 0:
			unknown = append(unknown, fmt.Sprint(path, "#", number))
		}
	}
	return slices.Compact(unknown)
}
