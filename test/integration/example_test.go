package integration

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

// No operator runs here, since the manifests name hosts that are not the test's own. The test plays its part.
func TestExamples(t *testing.T) {
	cp := controlplane.New(t)
	mustInstall(t, cp, techPreviewFlag)

	t.Run("the manifests apply", func(t *testing.T) {
		for _, name := range []string{"clusters", "clusters-example", "databases"} {
			create(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", name)})
		}
		runKubectl(t, cp, "", "apply", "-f", "../../examples/manifests")
		wantMentions(t, runKubectl(t, cp, "", "get", "--all-namespaces", "hc,hcpetcd,hcpetcdbk"),
			"hostedcluster.hypershift.openshift.io/example", "Unmanaged", "/first", "LAST BACKUP")
	})

	program := filepath.Join(t.TempDir(), "backup")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../examples/backup").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	for _, tc := range []struct {
		status       metav1.ConditionStatus
		reason, want string
	}{
		{metav1.ConditionTrue, v1beta1.BackupSucceededReason, "s3://backups/snapshot\n"},
		{metav1.ConditionFalse, v1beta1.BackupFailedReason, "BackupFailed: the cause"},
	} {
		t.Run("the program waits for "+tc.reason, func(t *testing.T) {
			ctx, namespace := t.Context(), newNamespace(t, cp)
			var out strings.Builder
			cmd := exec.CommandContext(ctx, program, "-kubeconfig", cp.Kubeconfig, "-namespace", namespace,
				"-bucket", "backups", "-credentials", "store", "-timeout", "2m")
			cmd.Stdout, cmd.Stderr = &out, &out
			must(t, cmd.Start())

			var list v1beta1.HCPEtcdBackupList
			must(t, controlplane.Await(ctx, func(ctx context.Context) error {
				return errors.Join(cp.Client.List(ctx, &list, client.InNamespace(namespace)), differs(1, len(list.Items)))
			}))
			backup := &list.Items[0]
			report := func(status metav1.ConditionStatus, reason string) {
				meta.SetStatusCondition(&backup.Status.Conditions,
					metav1.Condition{Type: v1beta1.BackupCompleted, Status: status, Reason: reason, Message: "the cause"})
				must(t, cp.Client.Status().Update(ctx, backup))
			}
			report(metav1.ConditionFalse, v1beta1.EtcdUnhealthyReason)
			backup.Status.SnapshotURL = "s3://backups/snapshot"
			report(tc.status, tc.reason)

			if err := cmd.Wait(); (err == nil) != backup.Succeeded() || !strings.Contains(out.String(), tc.want) {
				t.Errorf("the program ended with %v and printed %q, want %q", err, out.String(), tc.want)
			}
		})
	}
}
