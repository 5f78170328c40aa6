package integration

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/process"
)

func TestStatusAndMetricsFollowACluster(t *testing.T) {
	g := govern(t, func(*v1beta1.EtcdBackupPolicy) {})
	g.awaitProtected()
	shows := func(code int, args ...string) (run command.Result) {
		t.Helper()
		must(t, controlplane.Await(t.Context(), func(ctx context.Context) error {
			run = command.Run(command.Holdfast(ctx, nil, append([]string{"status", "--kubeconfig", g.cp.Kubeconfig, "-n", g.Namespace}, args...)...))
			if run.Code != code {
				return errors.New(run.Stdout + run.Stderr)
			}
			return nil
		}))
		return run
	}
	wantMentions(t, shows(0).Stdout, "Protected", "Healthy 1/1", "current")
	wantMentions(t, shows(0, "hc").Stdout, "Leader", v1beta1.BackupSucceededReason, "to the last write", "[S")
	wantMentions(t, shows(2, "-n", "kube-system").Stderr, "namespace kube-system has no clusters")
	wantMentions(t, shows(1, "typo").Stderr, `no HostedCluster or HCPEtcdCluster "typo"`)
	wantMentions(t, command.Run(command.Holdfast(t.Context(), nil, "__complete", "status", "--kubeconfig", g.cp.Kubeconfig, "-n", g.Namespace, "")).Stdout, "hc\n")

	runKubectl(t, g.cp, "", "-n", g.Namespace, "create", "serviceaccount", "prometheus")
	token := strings.TrimSpace(runKubectl(t, g.cp, "", "-n", g.Namespace, "create", "token", "prometheus"))
	scrape := func(operator controlplane.Replica, token string, want int) (text string) {
		t.Helper()
		must(t, controlplane.Await(t.Context(), func(ctx context.Context) error {
			code, body, err := controlplane.Scrape(ctx, operator.MetricsAddress, token)
			text = body
			return errors.Join(err, differs(want, code))
		}))
		return text
	}
	operators := append(g.cp.Replicas(g.Status.ControlPlaneNamespace, naming.ControlPlaneOperator), g.cp.Replicas(install.DefaultNamespace, install.OperatorName)...)
	for _, operator := range operators {
		scrape(operator, "", http.StatusUnauthorized)
		scrape(operator, "made-up", http.StatusUnauthorized)
		scrape(operator, token, http.StatusForbidden)
	}
	runKubectl(t, g.cp, "", "create", "clusterrole", g.Namespace, "--verb=get", "--non-resource-url=/metrics")
	runKubectl(t, g.cp, "", "create", "clusterrolebinding", g.Namespace, "--clusterrole", g.Namespace, "--serviceaccount", g.Namespace+":prometheus")
	wantMentions(t, scrape(operators[0], token, http.StatusOK), `holdfast_recorder_failing{repository_cluster="`+string(g.Status.BackupPolicy.Cluster)+`"} 0`)
	for _, operator := range operators[1:] {
		wantMentions(t, scrape(operator, token, http.StatusOK), `holdfast_backup_log_current{cluster_kind="HostedCluster",cluster_name="hc",cluster_namespace="`+g.Namespace+`"} 1`)
	}

	watch, err := process.Start(command.Holdfast(t.Context(), nil, "status", "--kubeconfig", g.cp.Kubeconfig, "-n", g.Namespace, "--watch"), filepath.Join(t.TempDir(), "watch"))
	must(t, err)
	defer watch.Kill()
	// The operator leaves a good status behind.
	defer g.cp.Suspend(g.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)()
	wantMentions(t, shows(9, "-o", "json").Stdout, `"protection": "Stale"`, `"health": "Unknown"`)
	must(t, watch.Await(t.Context(), func(context.Context) error { return differs(true, strings.Contains(watch.Log(), "Stale")) }))
}
