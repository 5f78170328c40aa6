//go:build e2e && linux

package pods

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/pki"
	"github.com/hcp-holdfast/holdfast/internal/volume"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/proxy"
)

var manifestPattern = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// fromRunbook reads a runbook's nth manifest into obj, with its example values replaced in pairs.
func fromRunbook[T client.Object](t *testing.T, obj T, name string, n int, replacements ...string) T {
	t.Helper()
	page, err := os.ReadFile("../../../docs/runbooks/" + name + ".md")
	must(t, err)
	manifest := manifestPattern.FindAllStringSubmatch(string(page), -1)[n][1]
	must(t, yaml.UnmarshalStrict([]byte(strings.NewReplacer(replacements...).Replace(manifest)), obj))
	return obj
}

func draftRestore(namespace, name string, source v1beta1.EtcdRestoreSource) *v1beta1.HCPEtcdRestore {
	return &v1beta1.HCPEtcdRestore{ObjectMeta: objects.Named(namespace, name), Spec: v1beta1.HCPEtcdRestoreSpec{Source: source}}
}

func fromBackup(name string) v1beta1.EtcdRestoreSource {
	return v1beta1.EtcdRestoreSource{Type: v1beta1.BackupRestoreSource, BackupName: name}
}

func stateOf(r *v1beta1.HCPEtcdRestore) metav1.Condition {
	if c := meta.FindStatusCondition(r.Status.Conditions, v1beta1.RestoreCompleted); c != nil {
		return *c
	}
	return metav1.Condition{}
}

// runRestore creates a request, and wants it to end so.
func runRestore(t *testing.T, r *v1beta1.HCPEtcdRestore, reason, mentions string) *v1beta1.HCPEtcdRestore {
	t.Helper()
	create(t, r)
	wantEnd(t, r, reason, mentions)
	return r
}

func wantEnd(t *testing.T, r *v1beta1.HCPEtcdRestore, reason, mentions string) {
	t.Helper()
	await(t, r, func() error { return expect(r.Finished(), r.Status) })
	must(t, expect(stateOf(r).Reason == reason && strings.Contains(stateOf(r).Message, mentions), r.Status))
}

func (b bucket) backUp(t *testing.T, namespace, name string) *v1beta1.HCPEtcdBackup {
	t.Helper()
	backup := &v1beta1.HCPEtcdBackup{ObjectMeta: objects.Named(namespace, name), Spec: v1beta1.HCPEtcdBackupSpec{Storage: b.storage}}
	create(t, backup)
	awaitCondition(t, backup, v1beta1.BackupCompleted, metav1.ConditionTrue, "")
	return backup
}

// wantOneCluster waits for all members to be healthy in one cluster, and for each to have that value of the key "state".
func (e managed) wantOneCluster(t *testing.T, value string) {
	t.Helper()
	eventually(t, func(ctx context.Context) error {
		access, err := e.access(ctx)
		if err != nil {
			return err
		}
		healthy, err := access.Probe(ctx).Healthy()
		if err != nil {
			return err
		}
		return expect(len(healthy) == 3, healthy)
	})
	e.settle(t)
	for ordinal := range 3 {
		found, err := e.dial(t, ordinal).Get(t.Context(), "state")
		must(t, err)
		must(t, expect(found.Count == 1 && string(found.Kvs[0].Value) == value, found))
	}
}

func (e managed) dataDir(t *testing.T, ordinal int) volume.Dir {
	t.Helper()
	return volume.Dir(management.VolumeDir(e.claim(t, ordinal)) + "/data")
}

// holdPods keeps the members' pods from being replaced once they are deleted, as a node that is down does.
func (e managed) holdPods(t *testing.T, ordinals ...int) (release func()) {
	t.Helper()
	set := func(finalizers string) {
		for _, ordinal := range ordinals {
			patch := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":`+finalizers+`}}`))
			must(t, management.Client.Patch(t.Context(), e.pod(t, ordinal), patch))
		}
	}
	set(`["example.com/held"]`)
	return func() { set("null") }
}

// outwait makes the restore's phase an hour old, in place of waiting for its time limit.
func (e managed) outwait(t *testing.T, phase etcdplan.RestorePhase) {
	t.Helper()
	stored := &corev1.ConfigMap{ObjectMeta: objects.Named(e.Namespace, e.names.Record())}
	edit(t, stored, func() {
		record, err := etcdplan.ReadRecord(stored.Data)
		must(t, errors.Join(err, expect(record.Restore.Phase == phase, record.Restore)))
		record.Restore.Since = record.Restore.Since.Add(-time.Hour)
		stored.Data, err = record.Data()
		must(t, err)
	})
}

// serveTLS serves at an address that pods can reach.
func serveTLS(t *testing.T, handler http.HandlerFunc) (address string, ca v1beta1.CABundle) {
	t.Helper()
	data := map[string][]byte{}
	issuer := pki.NewIssuer(data, "", time.Now())
	domain := issuer.Domain("web", pki.Identity{Name: "web", Hosts: []string{node.Address}}, pki.Identity{Name: "nobody"})
	pair, err := tls.X509KeyPair(domain.Server.Cert, domain.Server.Key)
	must(t, errors.Join(issuer.Err(), err))
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	server.StartTLS()
	t.Cleanup(server.Close)
	return proxy.Expose(t, node.Address, server.URL), v1beta1.CABundle(domain.Roots)
}
