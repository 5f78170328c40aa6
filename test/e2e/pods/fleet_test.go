//go:build e2e && linux

package pods

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

func TestFleet(t *testing.T) {
	b, namespace := startBucket(t), newNamespace(t)
	group := &v1beta1.HostedClusterGroup{ObjectMeta: objects.Named(namespace, "all"), Spec: v1beta1.HostedClusterGroupSpec{
		Selector: &metav1.LabelSelector{}, BackupPolicy: *objects.Policy(b.storage),
	}}
	group.Spec.BackupPolicy.Verification.Mode = v1beta1.Disabled
	// Members share their group's Secret, so only one with a policy of its own can lose its credentials alone.
	own, credentials := draftHosted(t, namespace, "own", v1beta1.HostedClusterSpec{Etcd: v1beta1.EtcdSpec{Managed: &v1beta1.ManagedEtcdSpec{}}}), objects.S3Secret(namespace)
	credentials.Name, own.Spec.Etcd.BackupPolicy = "own-credentials", group.Spec.BackupPolicy.DeepCopy()
	own.Spec.Etcd.BackupPolicy.Storage.S3.Credentials.Name = credentials.Name
	first, second := draftHosted(t, namespace, "first", v1beta1.HostedClusterSpec{}), draftHosted(t, namespace, "second", v1beta1.HostedClusterSpec{})
	create(t, objects.S3Secret(namespace), credentials, group, first.HostedCluster, second.HostedCluster, own.HostedCluster)
	for _, h := range []hosted{first, second, own} {
		h.settle(t)
	}
	states := map[string]fleet.Protection{"first": fleet.Protected, "second": fleet.Protected, "own": fleet.Protected}

	step(t, "a group protects its members", func(t *testing.T) { wantFleet(t, group, states, 0) })

	step(t, "one loses its credentials, and is the only one shown", func(t *testing.T) {
		edit(t, credentials, func() {
			credentials.Data["credentials"] = []byte("[default]\naws_access_key_id=revoked\naws_secret_access_key=revoked\n")
		})
		putSecret(t, own.api(t), "meanwhile", "written")
		states["own"] = fleet.Stale
		worst := wantFleet(t, group, states, 9)
		must(t, expect(worst.Name == "own" && worst.Problem != "" && worst.Health == fleet.Healthy, worst))
	})

	step(t, "it recovers by itself, and has lost nothing", func(t *testing.T) {
		edit(t, credentials, func() { credentials.Data = objects.S3Secret(namespace).Data })
		states["own"] = fleet.Protected
		wantFleet(t, group, states, 0)
		// A log that is within its allowed lag counts as current, though the recorder has yet to try the store again.
		cluster := string(read(t, own.HostedCluster).Status.BackupPolicy.Cluster)
		eventually(t, func(context.Context) error {
			return expect(b.holds(t, "/registry/secrets/default/meanwhile", "--cluster", cluster), "the write is lost")
		})
	})

	step(t, "leaving the group deletes no backup", func(t *testing.T) {
		cluster := read(t, second.HostedCluster).Status.BackupPolicy.Cluster
		remove(t, group)
		await(t, second.HostedCluster, func() error { return expect(second.Status.BackupPolicy.Cluster == "", second.Status) })
		b.awaitSnapshot(t, cluster, func(catalog.Manifest) bool { return true })
	})

	// Their last changes need the bucket.
	for _, h := range []hosted{first, second, own} {
		must(t, management.Client.Delete(t.Context(), h.HostedCluster))
	}
	must(t, management.AwaitGone(t.Context(), own.HostedCluster))
}

// wantFleet waits until the CLI, the metrics and the group all agree, and returns the CLI's first row.
func wantFleet(t *testing.T, group *v1beta1.HostedClusterGroup, want map[string]fleet.Protection, exitCode int) fleet.Cluster {
	t.Helper()
	var printed struct{ Clusters []fleet.Cluster }
	series := regexp.MustCompile(`holdfast_cluster_protection\{.*cluster_name="(\w+)",cluster_namespace="` + group.Namespace + `",state="(\w+)"} 1`)
	eventually(t, func(ctx context.Context) error {
		run := command.Run(command.Holdfast(ctx, nil, "status", "--kubeconfig", management.Kubeconfig, "-n", group.Namespace, "-o", "json"))
		_, text, err := controlplane.Scrape(ctx, podsOf(t, install.DefaultNamespace, install.OperatorName)[0].Status.PodIP+":8443", management.Config.BearerToken)
		printed.Clusters = nil
		err = errors.Join(err, json.Unmarshal([]byte(run.Stdout), &printed))
		shown, scraped, counts := map[string]fleet.Protection{}, map[string]fleet.Protection{}, map[fleet.Protection]int32{}
		for _, c := range printed.Clusters {
			shown[c.Name] = c.Protection
			counts[c.Protection]++
		}
		for _, match := range series.FindAllStringSubmatch(text, -1) {
			scraped[match[1]] = fleet.Protection(match[2])
		}
		s := read(t, group).Status
		return errors.Join(err, expect(run.Code == exitCode && maps.Equal(shown, want), run), expect(maps.Equal(scraped, want), fmt.Sprint("the metrics ", scraped)),
			expect(s.Members == 3 && s.ProtectedMembers == counts[fleet.Protected] && s.StaleMembers == counts[fleet.Stale], s))
	})
	return printed.Clusters[0]
}
