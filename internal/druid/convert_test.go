package druid

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/test/golden"
)

const sound = `
replicas: 3
etcd:
  clientUrlTls: {tlsCASecretRef: {name: ca, dataKey: bundle.crt}, serverTLSSecretRef: {name: server, namespace: same}, clientTLSSecretRef: {name: client}}
  peerUrlTls: {tlsCASecretRef: {name: peer-ca}, serverTLSSecretRef: {name: peer}}
backup:
  store: {provider: aws, container: bucket, prefix: shoot/main/, secretRef: {name: store}}
`

func convert(t *testing.T, change string, credentials map[string][]byte) Conversion {
	t.Helper()
	var spec map[string]any
	base, _ := yaml.YAMLToJSON([]byte(sound))
	patch, _ := yaml.YAMLToJSON([]byte(change))
	merged, err := jsonpatch.MergePatch(base, patch)
	if err := errors.Join(err, json.Unmarshal(merged, &spec)); err != nil {
		t.Fatal(err)
	}
	etcd, err := Parse(&unstructured.Unstructured{Object: map[string]any{"spec": spec}})
	if err != nil {
		t.Fatal(err)
	}
	claim := corev1.PersistentVolumeClaim{Name: "main"}
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("25Gi")}
	return Convert(etcd, &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{VolumeClaimTemplates: []corev1.PersistentVolumeClaim{claim}}}, credentials)
}

func TestConversions(t *testing.T) {
	s3 := map[string][]byte{"region": []byte("eu-west-1\n"), "endpoint": []byte("s3.example.com"), "s3ForcePathStyle": []byte("True")}
	for name, c := range map[string]Conversion{
		"defaults": convert(t, "{}", s3),
		"tuned": convert(t, `{labels: {role: main}, priorityClassName: high, sharedConfig: {autoCompactionRetention: "2"}, futureField: 1,
  etcd: {quota: 4Gi, metrics: extensive, clientPort: 3379, defragmentationSchedule: 17 3 * * *, snapshotCount: 5, clientService: {labels: {a: b}}},
  backup: {store: {provider: ABS}, fullSnapshotSchedule: 5 1 * * *, deltaSnapshotPeriod: 5m, deltaSnapshotMemoryLimit: 1Gi, deltaSnapshotRetentionPeriod: 360h,
  garbageCollectionPolicy: Exponential, compression: {enabled: true, policy: lzw}}}`,
			map[string][]byte{"storageAccount": []byte("account"), "domain": []byte("blob.core.chinacloudapi.cn")}),
	} {
		text, err := yaml.Marshal(c)
		if err != nil {
			t.Fatal(err)
		}
		golden.Text(t, name+".yaml", string(text))
	}
}

func TestWhatWouldLowerSafetyIsRefused(t *testing.T) {
	for change, want := range map[string]string{
		"{backup: {store: {provider: GCS}}}": `"GCS"`, "{etcd: {peerUrlTls: null}}": "only TLS", "{replicas: 0}": "no members", "{runAsRoot: true}": "runAsRoot",
		"{memberNamePrefix: a}": "memberNamePrefix", "{backup: {fullSnapshotSchedule: 0 0 31 2 *}}": "fullSnapshotSchedule", "{}": "sseCustomerKey",
	} {
		if got := fmt.Sprint(convert(t, change, map[string][]byte{"sseCustomerKey": []byte("secret")}).Refusals); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", change, got)
		}
	}
}
