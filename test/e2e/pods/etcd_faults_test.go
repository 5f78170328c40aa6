//go:build e2e && linux

package pods

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

func TestManagedEtcdDataLoss(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, v1beta1.ManagedEtcdSpec{Replicas: new(int32(3))})
	e.put(t, "kept", "yes")

	step(t, "a member whose claim is deleted rejoins", func(t *testing.T) {
		claim := e.claim(t, 1)
		must(t, management.Client.Delete(t.Context(), claim))
		must(t, management.Client.Delete(t.Context(), e.pod(t, 1)))
		e.awaitOperation(t, v1beta1.JoinOperation, "Done")
		must(t, expect(e.claim(t, 1).UID != claim.UID, "the claim is the same"))
		e.wantValue(t, "kept", "yes")
	})
	step(t, "a member of another cluster makes all unhealthy", func(t *testing.T) { mixClusters(t, e) })
	step(t, "a cluster that is made anew finds its data", func(t *testing.T) {
		id := e.Status.ClusterID
		e = e.recreate(t)
		e.settle(t)
		e.wantValue(t, "kept", "yes")
		must(t, expect(e.Status.ClusterID == id, e.Status))
	})
	step(t, "three wiped members never start empty", func(t *testing.T) {
		stayEmpty := func() {
			awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.DataLostReason)
			e.await(t, func() error {
				return expect(!slices.ContainsFunc(e.Status.Members, func(m v1beta1.EtcdMemberStatus) bool { return m.State != v1beta1.MemberEmpty }), e.Status)
			})
			time.Sleep(3 * time.Second)
			e.awaitError(t, v1beta1.DataLostCode, "until it is restored")
			must(t, expect(e.Status.ReadyReplicas == 0, e.Status))
		}
		e.wipe(t, 0, 1, 2)
		stayEmpty()
		e = e.recreate(t) // Only the claims are left to tell of the data.
		stayEmpty()
	})
	must(t, management.Client.Delete(t.Context(), e.HCPEtcdCluster))
}

// recreate deletes the cluster, waits until only its volumes are left, and applies it again.
func (e managed) recreate(t *testing.T) managed {
	t.Helper()
	again := managedAs(&v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named(e.Namespace, e.Name), Spec: e.Spec})
	pods := podsOf(t, e.Namespace, "etcd")
	remove(t, e.HCPEtcdCluster)
	for _, pod := range pods {
		must(t, management.AwaitGone(t.Context(), &pod))
	}
	must(t, management.AwaitGone(t.Context(), &corev1.ConfigMap{ObjectMeta: objects.Named(e.Namespace, e.names.Record())}))
	must(t, management.Client.Create(t.Context(), again.HCPEtcdCluster))
	return again
}

// mixClusters gives a member the volume of a cluster of one, which has quorum by itself.
func mixClusters(t *testing.T, e managed) {
	other := managedAs(&v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named(e.Namespace, "other"), Spec: v1beta1.EtcdSpec{Managed: &v1beta1.ManagedEtcdSpec{}}})
	create(t, other.HCPEtcdCluster)
	other.settle(t)
	other.scale(t, 0)

	volume := management.VolumeDir(e.claim(t, 2))
	must(t, management.Signal(t.Context(), e.pod(t, 2), "STOP"))
	must(t, os.RemoveAll(volume+"/data"))
	must(t, exec.CommandContext(t.Context(), "cp", "-a", management.VolumeDir(other.claim(t, 0))+"/data", volume).Run())
	must(t, management.Signal(t.Context(), e.pod(t, 2), "KILL"))
	message := awaitCondition(t, e.HCPEtcdCluster, v1beta1.Ready, metav1.ConditionFalse, v1beta1.ClusterIDMismatchReason)
	must(t, expect(e.Status.ReadyReplicas == 0 && strings.Contains(message, "main-2 is in "+string(other.Status.ClusterID)), e.Status))

	must(t, management.Client.Delete(t.Context(), e.claim(t, 2)))
	must(t, management.Client.Delete(t.Context(), e.pod(t, 2)))
	e.awaitOperation(t, v1beta1.JoinOperation, "Done")
	e.settle(t)
}

func TestManagedEtcdSettings(t *testing.T) {
	t.Parallel()
	e := startEtcd(t, v1beta1.ManagedEtcdSpec{
		AutoCompaction:        v1beta1.EtcdAutoCompaction{Mode: v1beta1.RevisionCompaction, Retention: "1000"},
		PodMetadata:           v1beta1.ExtraMetadata{Labels: map[string]string{"team": "a", "app.kubernetes.io/name": "mine"}},
		ClientServiceMetadata: v1beta1.ExtraMetadata{Labels: map[string]string{"team": "a"}, Annotations: map[string]string{"note": "b"}},
	})
	e.put(t, "kept", "yes")
	service := &corev1.Service{ObjectMeta: objects.Named(e.Namespace, e.names.ClientService())}

	step(t, "extra metadata comes and goes, and a volume grows", func(t *testing.T) {
		must(t, expect(e.pod(t, 0).Labels["team"] == "a" && read(t, service).Labels["team"] == "a" && service.Annotations["note"] == "b", service))
		pods := e.podUIDs(t)
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) {
			spec.ClientServiceMetadata, spec.Storage.PersistentVolume.Size = v1beta1.ExtraMetadata{}, new(resource.MustParse("9Gi"))
		})
		awaitCondition(t, e.HCPEtcdCluster, v1beta1.DataVolumesReady, metav1.ConditionTrue, "")
		must(t, expect(e.claim(t, 0).Status.Capacity.Storage().String() == "9Gi" && slices.Equal(pods, e.podUIDs(t)), e.claim(t, 0)))
		must(t, expect(read(t, service).Labels["team"] == "" && service.Annotations["note"] == "", service))
	})
	step(t, "a pod that would be refused stops no member", func(t *testing.T) {
		pods := e.podUIDs(t)
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.PriorityClassName = "misspelt" })
		e.awaitError(t, v1beta1.StepFailedCode, "no PriorityClass with name misspelt")
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) {
			spec.PriorityClassName, spec.PodMetadata.Labels["team"] = "", "not a label"
		})
		e.awaitError(t, v1beta1.ApplyFailedCode, "not a label")
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.PodMetadata.Labels["team"] = "a" })
		e.settle(t)
		must(t, expect(slices.Equal(pods, e.podUIDs(t)), "the pod was replaced"))
	})
	step(t, "it outlasts the loss of all its certificates", func(t *testing.T) {
		pod := e.pod(t, 0)
		must(t, management.Signal(t.Context(), &podsOf(t, e.Namespace, naming.ControlPlaneOperator)[0], "STOP"))
		for _, name := range []string{e.names.IssuerSecret(), e.names.MemberSecret()} {
			remove(t, &corev1.Secret{ObjectMeta: objects.Named(e.Namespace, name)})
		}
		e.killOperator(t)
		uid := pod.UID
		await(t, pod, func() error { return expect(pod.UID != uid, "the pod is the same") })
		e.awaitWritable(t)
		e.settle(t)
	})
	step(t, "a deleted StatefulSet comes back", func(t *testing.T) {
		set := read(t, &appsv1.StatefulSet{ObjectMeta: objects.Named(e.Namespace, e.names.Name)})
		uid, pod := set.UID, e.pod(t, 0)
		must(t, management.Client.Delete(t.Context(), set))
		await(t, set, func() error {
			return expect(set.UID != uid && set.Status.ReadyReplicas == 1 && e.pod(t, 0).Labels["team"] == pod.Labels["team"], set.Status)
		})
		e.awaitWritable(t)
		e.settle(t)
	})
	step(t, "an upgrade to an image that does not exist can be called off", func(t *testing.T) {
		version := e.Spec.Managed.Version
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = "3.7.999" })
		e.await(t, func() error {
			return expect(strings.Contains(string(e.Status.Members[0].Message), "etcd:v3.7.999"), e.Status)
		})
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) { spec.Version = version })
		e.settle(t)
	})
	step(t, "upgrades to 3.7 by the image's tag", func(t *testing.T) {
		version := etcdVersion(t, tools.Etcd37)
		e.edit(t, func(spec *v1beta1.ManagedEtcdSpec) {
			spec.Image = v1beta1.ImageName("gcr.io/etcd-development/etcd:v" + version)
		})
		e.settle(t)
		must(t, expect(string(e.Status.Version) == version, e.Status))
		e.wantValue(t, "kept", "yes")
	})
}
