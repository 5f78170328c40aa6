package integration

import (
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
)

func TestHostedClustersWhoseNamesJoinAlikeGetNamespacesOfTheirOwn(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	a := newNamespace(t, cp)
	create(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", a+"-b")}, &corev1.Namespace{ObjectMeta: metaIn("", a+"-b-c")})
	clusters := []*hosted{draftHosted(t, cp, a, "b-c-d"), draftHosted(t, cp, a+"-b", "c-d"), draftHosted(t, cp, a+"-b-c", "d")}

	// Two race for the plain name, and the third finds it taken.
	var racing sync.WaitGroup
	for _, h := range clusters[:2] {
		racing.Go(func() {
			if err := cp.Client.Create(t.Context(), h.HostedCluster); err != nil {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	clusters[0].settle()
	clusters[1].settle()
	clusters[2].launch()

	holders := map[string]*hosted{}
	for _, h := range clusters {
		holders[h.controlPlane().Namespace] = h
	}
	first := holders[a+"-b-c-d"]
	if len(holders) != 3 || first == nil {
		t.Fatalf("want three namespaces, one with the plain name; got %v", holders)
	}
	first.destroy()
	wantAbsent(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", a+"-b-c-d")})
	for namespace, h := range holders {
		if h != first {
			h.edit(func(spec *v1beta1.HostedClusterSpec) { spec.PausedUntil = "false" })
			h.settle()
			must(t, differs(namespace, h.Status.ControlPlaneNamespace)) // It stays, though the plain name is free now.
		}
	}
}

func TestHostedClusterWithALongDottedNameWorks(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), strings.Repeat("a.b", 84)+"c").launch()
	ns := readLive(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", h.controlPlane().Namespace)})
	must(t, differs("restricted", ns.Labels["pod-security.kubernetes.io/enforce"]))
	h.destroy()
	wantAbsent(t, cp, ns)
}

func TestHostedClusterNeverTakesOrDeletesAForeignNamespace(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h := draftHosted(t, cp, newNamespace(t, cp), "hc")
	foreign := &corev1.Namespace{ObjectMeta: metaIn("", h.Namespace+"-hc")}
	create(t, cp, foreign)
	h.launch()
	own := readLive(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", h.Status.ControlPlaneNamespace)})
	wantMentions(t, own.Name, foreign.Name+"-")
	wantUntouched(t, cp, foreign)

	// Neither copied metadata nor a status that points there makes it the cluster's.
	editLive(t, cp, foreign, func() { foreign.Labels, foreign.Annotations = own.Labels, own.Annotations })
	setStatus := func(status string) {
		must(t, cp.Client.Status().Patch(t.Context(), h.HostedCluster, client.RawPatch(types.MergePatchType, []byte(`{"status":`+status+`}`))))
	}
	forged := `{"controlPlaneNamespace":"` + foreign.Name + `"}`
	for _, status := range []string{"null", forged} {
		setStatus(status)
		must(t, cp.AwaitObject(t.Context(), h.HostedCluster, func() error { return differs(own.Name, h.Status.ControlPlaneNamespace) }))
	}

	etcd := h.etcdCluster()
	editLive(t, cp, etcd, func() { etcd.Finalizers = []string{"example.com/hold"} })
	must(t, cp.Client.Delete(t.Context(), h.HostedCluster))
	h.await(v1beta1.Available, metav1.ConditionFalse, v1beta1.DeletingReason)
	setStatus(forged)
	editLive(t, cp, etcd, func() { etcd.Finalizers = nil })
	must(t, cp.AwaitGone(t.Context(), h.HostedCluster))
	wantAbsent(t, cp, own)
	wantUntouched(t, cp, foreign)
}

func TestHostedClusterDeletionKeepsTheOperatorUntilLast(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h, external := draftHostedOnEtcd(t, cp)
	_, err := external.Client.Put(t.Context(), "key", "value")
	must(t, err)
	etcd := h.launch().etcdCluster()
	editLive(t, cp, etcd, func() { etcd.Finalizers = []string{"example.com/hold"} })

	must(t, cp.Client.Delete(t.Context(), h.HostedCluster))
	must(t, cp.AwaitObject(t.Context(), h.HostedCluster, func() error {
		return differs("Waiting for HCPEtcdCluster "+etcd.Namespace+"/etcd to go.", conditionOf(h.Status.Conditions, v1beta1.Available).Message)
	}))
	ns := readLive(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", etcd.Namespace)})
	if ns.DeletionTimestamp != nil || h.deployment().Status.ReadyReplicas != 1 {
		t.Error("the namespace or its operator went before the HCPEtcdCluster")
	}

	editLive(t, cp, etcd, func() { etcd.Finalizers = nil })
	must(t, cp.AwaitGone(t.Context(), h.HostedCluster))
	wantAbsent(t, cp, ns)
	readLive(t, cp, &corev1.Secret{ObjectMeta: metaIn(h.Namespace, "etcd-client")})
	if got, err := external.Client.Get(t.Context(), "key"); err != nil || got.Count != 1 {
		t.Errorf("the external etcd lost its key: %v, %v", got, err)
	}
}

func TestHostedClusterGetsItsNamespaceBackAfterItIsDeleted(t *testing.T) {
	t.Parallel()
	cp := techPreview(t)
	h, _ := draftHostedOnEtcd(t, cp)
	etcd := h.launch().etcdCluster()
	old := etcd.UID
	must(t, cp.Client.Delete(t.Context(), &corev1.Namespace{ObjectMeta: metaIn("", etcd.Namespace)}))
	must(t, cp.AwaitObject(t.Context(), etcd, func() error { return differs(false, etcd.UID == old) }))
	h.await(v1beta1.EtcdAvailable, metav1.ConditionTrue, "")
}
