package integration

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

// hosted is a HostedCluster under test, and the way to the objects made for it.
type hosted struct {
	*v1beta1.HostedCluster
	t  *testing.T
	cp *controlplane.ControlPlane
}

// draftHosted describes a cluster whose Secret "etcd-client" does not exist, so nothing is ever dialled for it.
func draftHosted(t *testing.T, cp *controlplane.ControlPlane, namespace, name string) *hosted {
	t.Helper()
	return &hosted{t: t, cp: cp, HostedCluster: &v1beta1.HostedCluster{
		ObjectMeta: metaIn(namespace, name),
		Spec: v1beta1.HostedClusterSpec{Etcd: v1beta1.EtcdSpec{ManagementType: v1beta1.Unmanaged, Unmanaged: &v1beta1.UnmanagedEtcdSpec{
			Endpoint: "https://127.0.0.1:1",
			TLS:      v1beta1.EtcdTLSConfig{ClientSecret: v1beta1.SecretReference{Name: "etcd-client"}},
		}}},
	}}
}

// draftHostedOnEtcd describes a cluster in a new namespace, on an etcd of its own, with its Secret in place.
func draftHostedOnEtcd(t *testing.T, cp *controlplane.ControlPlane) (*hosted, *etcdtest.Cluster) {
	t.Helper()
	etcd, h := etcdtest.New(t, etcdtest.Options{}), draftHosted(t, cp, newNamespace(t, cp), "hc")
	h.Spec.Etcd.Unmanaged.Endpoint = v1beta1.EtcdEndpoint(etcd.Endpoints()[0])
	create(t, cp, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client"), Data: etcd.Certs.SecretData()})
	return h, etcd
}

// launch creates the cluster and waits until its spec has been carried out.
func (h *hosted) launch() *hosted {
	h.t.Helper()
	create(h.t, h.cp, h.HostedCluster)
	h.settle()
	return h
}

func (h *hosted) settle() {
	h.t.Helper()
	h.await(v1beta1.ReconciliationSucceeded, metav1.ConditionTrue, "")
}

func (h *hosted) await(conditionType string, status metav1.ConditionStatus, reason string) string {
	h.t.Helper()
	return awaitCondition(h.t, h.cp, h.HostedCluster, conditionType, status, reason)
}

func (h *hosted) edit(change func(*v1beta1.HostedClusterSpec)) {
	h.t.Helper()
	editLive(h.t, h.cp, h.HostedCluster, func() { change(&h.Spec) })
}

func (h *hosted) inside(name string) metav1.ObjectMeta {
	return metaIn(h.Status.ControlPlaneNamespace, name)
}

func (h *hosted) controlPlane() *v1beta1.HostedControlPlane {
	return readLive(h.t, h.cp, &v1beta1.HostedControlPlane{ObjectMeta: h.inside(h.Name)})
}

func (h *hosted) etcdCluster() *v1beta1.HCPEtcdCluster {
	return readLive(h.t, h.cp, &v1beta1.HCPEtcdCluster{ObjectMeta: h.inside(naming.EtcdCluster)})
}

func (h *hosted) deployment() *appsv1.Deployment {
	return readLive(h.t, h.cp, &appsv1.Deployment{ObjectMeta: h.inside(naming.ControlPlaneOperator)})
}

func (h *hosted) awaitCopy(name string, want map[string][]byte) *corev1.Secret {
	h.t.Helper()
	copied := &corev1.Secret{ObjectMeta: h.inside(name)}
	must(h.t, h.cp.AwaitObject(h.t.Context(), copied, func() error { return differs(want, copied.Data) }))
	return copied
}

func (h *hosted) destroy() {
	h.t.Helper()
	removeLive(h.t, h.cp, h.HostedCluster)
}

func metaIn(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func readLive[T client.Object](t *testing.T, cp *controlplane.ControlPlane, obj T) T {
	t.Helper()
	must(t, cp.Client.Get(t.Context(), client.ObjectKeyFromObject(obj), obj))
	return obj
}

func editLive(t *testing.T, cp *controlplane.ControlPlane, obj client.Object, change func()) {
	t.Helper()
	must(t, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		before := readLive(t, cp, obj).DeepCopyObject().(client.Object) //nolint:forcetypeassert // It is a copy of one.
		change()
		return cp.Client.Patch(t.Context(), obj, client.MergeFrom(before))
	}))
}

func removeLive(t *testing.T, cp *controlplane.ControlPlane, obj client.Object) {
	t.Helper()
	must(t, cp.Client.Delete(t.Context(), obj))
	must(t, cp.AwaitGone(t.Context(), obj))
}

// wantUntouched fails unless obj is still as it was last read.
func wantUntouched(t *testing.T, cp *controlplane.ControlPlane, obj client.Object) {
	t.Helper()
	if version := obj.GetResourceVersion(); readLive(t, cp, obj).GetResourceVersion() != version {
		t.Errorf("%T %s was changed: %+v", obj, obj.GetName(), obj)
	}
}

func wantAbsent(t *testing.T, cp *controlplane.ControlPlane, obj client.Object) {
	t.Helper()
	if err := cp.Client.Get(t.Context(), client.ObjectKeyFromObject(obj), obj); !apierrors.IsNotFound(err) {
		t.Errorf("%T %s should not exist, but reading it gives: %v", obj, obj.GetName(), err)
	}
}

func wantMentions(t *testing.T, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%q does not mention %q", message, part)
		}
	}
}

func awaitWarning(t *testing.T, cp *controlplane.ControlPlane, about client.Object, reason string) {
	t.Helper()
	must(t, controlplane.Await(t.Context(), func(ctx context.Context) error {
		var events eventsv1.EventList
		err := cp.Client.List(ctx, &events, client.InNamespace(about.GetNamespace()))
		for _, e := range events.Items {
			if e.Regarding.UID == about.GetUID() && e.Type == corev1.EventTypeWarning && e.Reason == reason {
				return nil
			}
		}
		return errors.Join(fmt.Errorf("%s has no Warning %s", about.GetName(), reason), err)
	}))
}

func differs[T any](want, got T) error {
	if diff := cmp.Diff(want, got); diff != "" {
		return fmt.Errorf("-want +got:\n%s", diff)
	}
	return nil
}
