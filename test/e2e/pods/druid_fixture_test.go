//go:build e2e && linux

package pods

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// druidCRD takes any spec. It is installed after Holdfast, which must notice it.
var druidCRD = sync.OnceValue(func() error {
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: objects.Named("", druid.Resource.GroupResource().String()), Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: druid.Kind.Group, Scope: apiextensionsv1.NamespaceScoped, Names: apiextensionsv1.CustomResourceDefinitionNames{Plural: druid.Resource.Resource, Kind: druid.Kind.Kind},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
			Name: druid.Kind.Version, Served: true, Storage: true, Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}},
		}},
	}}
	return management.Client.Create(context.Background(), crd)
})

// draftDruid has as much of the HCPEtcdCluster to be as it takes to reach the members.
func draftDruid(namespace string) *v1beta1.HCPEtcdCluster {
	return &v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named(namespace, "etcd-main"), Spec: v1beta1.EtcdSpec{Managed: &v1beta1.ManagedEtcdSpec{
		Replicas: new(int32(3)), Ports: v1beta1.EtcdPorts{Client: 2379}, EtcdDruidLayout: v1beta1.EtcdDruidLayout{VolumeClaimTemplate: "main-data"},
	}}}
}

// tended is an etcd of etcd-druid's.
type tended struct {
	managed
	etcd  *unstructured.Unstructured
	parts []*unstructured.Unstructured
}

func startDruid(t *testing.T, b bucket) tended {
	t.Helper()
	must(t, druidCRD())
	d := tended{managed: managedAs(draftDruid(newNamespace(t)))}
	d.createSecrets(t, b)
	text, err := os.ReadFile("testdata/druid.yaml")
	must(t, err)
	for document := range strings.SplitSeq(strings.NewReplacer(
		"$SELECTOR", "app.kubernetes.io/managed-by: etcd-druid, app.kubernetes.io/part-of: etcd-main", "$DOMAIN", "etcd-main-peer."+d.Namespace+".svc", "$VERSION", etcdVersion(t, tools.Etcd35),
	).Replace(string(text)), "---\n") {
		object := &unstructured.Unstructured{}
		must(t, yaml.Unmarshal([]byte(document), object))
		if object.SetNamespace(d.Namespace); d.etcd == nil {
			d.etcd = object
		} else {
			object.SetLabels(map[string]string{"app.kubernetes.io/managed-by": "etcd-druid"})
			object.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(d.etcd, druid.Kind)})
			d.parts = append(d.parts, object)
		}
		eventually(t, func(ctx context.Context) error { return management.Client.Create(ctx, object) })
	}
	go wait.UntilWithContext(t.Context(), d.actAsDruid, 200*time.Millisecond)
	eventually(t, func(ctx context.Context) error { _, err := d.clusterID(ctx); return err })
	return d
}

func (d *tended) createSecrets(t *testing.T, b bucket) {
	t.Helper()
	clients, err1 := certs.New(d.names.ClientHost(), d.names.Host("*"))
	peers, err2 := certs.New(d.names.Host("*"), d.names.Host("*")+".cluster.local")
	var err3 error
	d.clientTLS, err3 = clients.TLS()
	must(t, errors.Join(err1, err2, err3))
	pair := func(b certs.Bundle) map[string][]byte { return map[string][]byte{"tls.crt": b.Cert, "tls.key": b.Key} }
	for name, data := range map[string]map[string][]byte{
		"ca-etcd": {"bundle.crt": clients.CA}, "ca-etcd-peer": {"bundle.crt": peers.CA}, "etcd-server": pair(clients), "etcd-client": pair(clients), "etcd-peer": pair(peers),
		"etcd-backup": {
			"accessKeyID": []byte(s3test.AccessKeyID), "secretAccessKey": []byte(s3test.SecretAccessKey), "region": []byte(s3test.Region),
			"endpoint": []byte(b.storage.S3.Endpoint), "s3ForcePathStyle": []byte("true"),
		},
	} {
		create(t, &corev1.Secret{Namespace: d.Namespace, Name: name, Finalizers: []string{druid.Finalizer}, Data: data})
	}
}

// actAsDruid has the habits of etcd-druid that could harm a migration.
func (d tended) actAsDruid(ctx context.Context) {
	etcd, key := &unstructured.Unstructured{}, client.ObjectKey{Namespace: d.names.Namespace, Name: d.names.Name}
	if etcd.SetGroupVersionKind(druid.Kind); management.Client.Get(ctx, key, etcd) != nil {
		return
	}
	if _, suspended := etcd.GetAnnotations()[druid.SuspendAnnotation]; etcd.GetDeletionTimestamp() != nil && controllerutil.RemoveFinalizer(etcd, druid.Finalizer) {
		_ = management.Client.Delete(ctx, &appsv1.StatefulSet{ObjectMeta: objects.Named(key.Namespace, key.Name)})
		_ = management.Client.Update(ctx, etcd)
	} else if !suspended && controllerutil.AddFinalizer(etcd, druid.Finalizer) {
		_ = management.Client.Update(ctx, etcd)
	}
}

// clusterID fails unless three members are healthy.
func (d tended) clusterID(ctx context.Context) (uint64, error) {
	access, err := d.access(ctx)
	healthy, unhealthy := access.Probe(ctx).Healthy()
	if err := cmp.Or(err, unhealthy, expect(len(healthy) == 3, healthy)); err != nil {
		return 0, err
	}
	return healthy[0].ClusterID, nil
}

func (d tended) request(t *testing.T, value string) {
	t.Helper()
	must(t, management.Client.Patch(t.Context(), d.etcd, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %s}}}`, v1beta1.MigrateAnnotation, value))))
}

func (d tended) condition() (reason, message string) {
	conditions, _, _ := unstructured.NestedSlice(d.etcd.Object, "status", "conditions")
	for _, item := range conditions {
		if c, _ := item.(map[string]any); c["type"] == v1beta1.MigratedToHoldfast {
			return fmt.Sprint(c["reason"]), fmt.Sprint(c["message"])
		}
	}
	return "", ""
}

func (d tended) awaitReason(t *testing.T, want, mentions string) {
	t.Helper()
	await(t, d.etcd, func() error {
		reason, message := d.condition()
		return expect(reason == want && strings.Contains(message, mentions), reason+": "+message)
	})
}

// state is all that etcd-druid has made, and the identities of the pods.
func (d tended) state(t *testing.T) map[string]string {
	t.Helper()
	read(t, d.etcd)
	state := map[string]string{"Etcd": fmt.Sprint(d.etcd.GetFinalizers(), slices.DeleteFunc(slices.Sorted(maps.Keys(d.etcd.GetAnnotations())), func(key string) bool { return key == v1beta1.MigrateAnnotation }))}
	for _, part := range d.parts {
		text, err := json.Marshal([]any{read(t, part).GetUID(), part.GetLabels(), part.GetAnnotations(), part.GetOwnerReferences(), part.Object["spec"]})
		must(t, err)
		state[part.GetKind()+"/"+part.GetName()] = string(text)
	}
	for ordinal := range 3 {
		state[d.names.Pod(ordinal)] = fmt.Sprint(d.pod(t, ordinal).UID, d.claim(t, ordinal).Annotations)
	}
	return state
}

func (d tended) wantState(t *testing.T, want map[string]string) {
	t.Helper()
	eventually(t, func(context.Context) error { diff := gocmp.Diff(want, d.state(t)); return expect(diff == "", diff) })
}
