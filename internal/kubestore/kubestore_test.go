package kubestore

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	cbor "k8s.io/apimachinery/pkg/runtime/serializer/cbor/direct"
	"sigs.k8s.io/randfill"
)

func stored(t *testing.T, apiVersion, kind string, raw []byte) []byte {
	t.Helper()
	envelope, err := (&runtime.Unknown{APIVersion: apiVersion, Kind: kind, Raw: raw}).Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return append([]byte("k8s\x00"), envelope...)
}

func field(number protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), content)
}

func TestNoFieldOfAKnownTypeIsTakenForUnknown(t *testing.T) {
	filler, checked := randfill.NewWithSeed(1).NilChance(0).NumElements(1, 1).MaxDepth(40).SkipFieldsWithPattern(regexp.MustCompile(`^(Object|OpenAPIV3Schema)$`)), 0
	for kind, of := range scheme().AllKnownTypes() {
		message, ok := reflect.New(of).Interface().(interface {
			metav1.Object
			Marshal() ([]byte, error)
		})
		if !ok {
			continue
		}
		filler.Fill(message)
		raw, err := message.Marshal()
		if unknown := unknownFields(raw, of, ""); err != nil || len(unknown) > 0 {
			t.Errorf("%s: %v, %v", kind, unknown, err)
		}
		checked++
	}
	if checked < 100 {
		t.Errorf("only %d types were checked", checked)
	}
}

func TestWhatCannotBeDecodedIsNeverDroppedSilently(t *testing.T) {
	newFalse := protowire.AppendVarint(protowire.AppendTag(nil, 900, protowire.VarintType), 0)
	asCBOR, _ := cbor.Marshal(map[string]any{"apiVersion": "a.b/v1", "kind": "C", "n": int64(1 << 60)})
	for name, c := range map[string]struct {
		value []byte
		want  string
	}{
		"a newer server's field":    {stored(t, "v1", "Pod", field(2, field(2, newFalse))), "[spec.containers.#900]"},
		"an older server's":         {stored(t, "v1", "Pod", field(1, field(clusterNameField, nil))), "[]"},
		"a version that is gone":    {stored(t, "batch/v1beta1", "CronJob", nil), "[] 1.25"},
		"a kind without a schema":   {stored(t, "route.openshift.io/v1", "Route", nil), "no schema"},
		"a CRD with a newer field":  {[]byte(`{"kind":"CustomResourceDefinition","apiVersion":"apiextensions.k8s.io/v1beta1","spec":{"new":1}}`), "[spec.new]"},
		"CBOR":                      {append([]byte("\xd9\xd9\xf7"), asCBOR...), "1152921504606846976"},
		"nested without end":        {[]byte(`{"kind":"C","apiVersion":"a.b/v1","a":` + strings.Repeat(`[{"a":`, 4000) + "0" + strings.Repeat("}]", 4000) + "}"), "levels deep"},
		"cut short":                 {stored(t, "v1", "Pod", field(2, []byte{0x12, 9})), "is not an object"},
		"text, which is not quoted": {[]byte(`{"hunter2`), "is not an object"},
	} {
		d, err := Decode(c.value)
		if got := fmt.Sprintln(d.Dropped, d.RemovedIn, d.Object, err); !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestKeysTellTheirObjects(t *testing.T) {
	for key, want := range map[string]string{
		"/registry/deployments/shop/web": "deployments.apps/web in namespace shop", "/registry/minions/a": "nodes/a", "/kubernetes.io/secrets/a/b": "secrets/b in namespace a",
		"/registry/services/specs/a/b": "services/b in namespace a", "/registry/services/endpoints/a/b": "endpoints/b in namespace a",
		"/registry/ingress/a/b": "ingresses.networking.k8s.io/b in namespace a", "/registry/events/a/b": "events/b in namespace a",
		"/registry/a.example.com/things/x": "things.a.example.com/x", "/registry/clusterroles/system:a.b": "clusterroles.rbac.authorization.k8s.io/system:a.b",
		"/registry/masterleases/10.0.0.1": "", "/registry/pods/a/b/c": "", "/registry2/pods/a/b": "", "/registry/": "",
	} {
		if ref, class := Layout(DefaultPrefixes).Parse(key); class == Object && ref.Describe() != want || class != Object && want != "" {
			t.Errorf("%s is %+v, of class %d", key, ref, class)
		}
	}
}

func TestAKeyThatDoesNotFitIsNamedAndNeverQuoted(t *testing.T) {
	const config = "resources:\n- providers:\n  - aescbc: {keys: [{name: one, secret: %s}]}\n"
	for _, bad := range []string{fmt.Sprintf(config, "aHVudGVyMg=="), fmt.Sprintf(config, "[aHVudGVyMg=="), "aHVudGVyMg==", ""} {
		if err := new(Keys).Add(strings.NewReader(bad)); err == nil || strings.Contains(err.Error(), "aHVudGVy") {
			t.Errorf("%q gives %v", bad, err)
		}
	}
	var keys Keys
	keys.More = func() error { return keys.Add(strings.NewReader(fmt.Sprintf(config, "ZmVkY2JhOTg3NjU0MzIxMA=="))) }
	random := rand.NewChaCha8([32]byte{})
	for range 2000 { // One in 256 has good padding.
		sealed := make([]byte, 48)
		_, _ = random.Read(sealed)
		if _, err := keys.Open("/k", append([]byte("k8s:enc:aescbc:v1:one:"), sealed...)); err == nil || !strings.Contains(err.Error(), "does not open it") {
			t.Fatal(err)
		}
	}
	if _, err := keys.Open("/k", []byte("k8s:enc:kms:v2:vault:x")); err == nil || !strings.Contains(err.Error(), "KMS plugin kms:v2:vault") {
		t.Error(err)
	}
}

func TestWorkThatIsDoneIsNotDoneAgainAndDataIsNotReplaced(t *testing.T) {
	decode := func(text string) *unstructured.Unstructured {
		d, err := Decode([]byte(`{"apiVersion":"v1","kind":"Any",` + text + `}`))
		if err != nil {
			t.Fatal(err)
		}
		return d.Unstructured
	}
	if !Needless(Ref{Resource: batchv1.Resource("jobs")}, decode(`"status":{"conditions":[{"type":"Complete","status":"True"}]}`), nil) {
		t.Error("a finished Job would run again")
	}
	claim := decode(`"metadata":{"annotations":{"pv.kubernetes.io/bind-completed":"yes"}},"spec":{"volumeName":"pv-1"}`)
	if warning := Strip(Ref{Resource: corev1.Resource("persistentvolumeclaims")}, claim); !strings.Contains(warning, "pv-1") || section(claim, "spec")["volumeName"] == nil || claim.GetAnnotations() != nil {
		t.Errorf("got %v, and %q", claim, warning)
	}
	service := decode(`"metadata":{"managedFields":[{"fieldsV1":{"f:spec":{"f:ports":{"k:{\"port\":1,\"protocol\":\"TCP\"}":{"f:nodePort":{}}}}}}]},` +
		`"spec":{"ports":[{"port":1,"protocol":"TCP","nodePort":30001},{"port":2,"protocol":"TCP","nodePort":30002}]}`)
	if Strip(Ref{Resource: corev1.Resource("services")}, service); fmt.Sprint(service.Object["spec"]) != "map[ports:[map[nodePort:30001 port:1 protocol:TCP] map[port:2 protocol:TCP]]]" {
		t.Errorf("got %v", service)
	}
	old := decode(`"spec":{}`)
	if !Serve(old, &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1"}, {Name: "v2", Served: true}},
	}}) || old.GetAPIVersion() != "v2" {
		t.Errorf("got %v", old)
	}
	before, after := decode(`"data":{"same":"a","other":"b","gone":"c"}`), decode(`"data":{"same":"a","other":"x","new":"y"}`)
	Redact(before, after)
	if got := fmt.Sprint(before.Object["data"], after.Object["data"]); got != "map[gone:*** (before) other:*** (before) same:***] map[new:*** (after) other:*** (after) same:***]" {
		t.Error(got)
	}
}
