package integration

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/internal/manifest"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

const techPreviewFlag = "--feature-set=TechPreviewNoUpgrade"

// runInstall runs the command in this process. No operator starts unless the control plane runs workloads.
func runInstall(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	cmd := install.NewCommand()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(append(args, "--image", controlplane.Image))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func mustInstall(t *testing.T, cp *controlplane.ControlPlane, args ...string) string {
	t.Helper()
	out, err := runInstall(t, append(args, "--kubeconfig", cp.Kubeconfig, "--wait=false")...)
	must(t, err)
	return out
}

// refusedInstall returns the error of an installation that must fail and change nothing.
func refusedInstall(t *testing.T, cp *controlplane.ControlPlane, args ...string) string {
	t.Helper()
	before := installedVersions(t, cp)
	out, err := runInstall(t, append([]string{"--kubeconfig", cp.Kubeconfig, "--wait=false"}, args...)...)
	if err == nil {
		t.Fatalf("install %v succeeded:\n%s", args, out)
	}
	if after := installedVersions(t, cp); !maps.Equal(before, after) {
		t.Errorf("install %v was refused, yet changed\n%v\ninto\n%v", args, before, after)
	}
	return err.Error()
}

// installedVersions maps everything with Holdfast's label to its resource version.
func installedVersions(t *testing.T, cp *controlplane.ControlPlane) map[string]string {
	t.Helper()
	versions := map[string]string{}
	for version, kinds := range map[string][]string{
		"v1":                              {"Namespace", "ServiceAccount"},
		"apps/v1":                         {"Deployment"},
		"apiextensions.k8s.io/v1":         {"CustomResourceDefinition"},
		"rbac.authorization.k8s.io/v1":    {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
		"admissionregistration.k8s.io/v1": {"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"},
	} {
		for _, kind := range kinds {
			var list unstructured.UnstructuredList
			list.SetAPIVersion(version)
			list.SetKind(kind + "List")
			must(t, cp.Client.List(t.Context(), &list, client.MatchingLabels{manifest.OwnerLabel: manifest.Owner}))
			for _, item := range list.Items {
				versions[kind+" "+item.GetName()] = item.GetResourceVersion()
			}
		}
	}
	return versions
}

func runKubectl(t *testing.T, cp *controlplane.ControlPlane, stdin string, args ...string) string {
	t.Helper()
	cmd := cp.KubectlCommand(t.Context(), args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func installedOperator(t *testing.T, cp *controlplane.ControlPlane) *appsv1.Deployment {
	t.Helper()
	return readLive(t, cp, &appsv1.Deployment{ObjectMeta: metaIn(install.DefaultNamespace, install.OperatorName)})
}

func TestInstall(t *testing.T) {
	cp := controlplane.New(t)
	first := mustInstall(t, cp, techPreviewFlag)
	installed := installedVersions(t, cp)
	if created := strings.Count(first, " created\n"); created != len(installed) || strings.Contains(first, "Warning") {
		t.Fatalf("%d objects exist after:\n%s", len(installed), first)
	}

	t.Run("a repeat changes nothing", func(t *testing.T) {
		out := mustInstall(t, cp, techPreviewFlag)
		if !maps.Equal(installed, installedVersions(t, cp)) || strings.Count(out, " unchanged\n") != len(installed) {
			t.Errorf("the second run printed:\n%s", out)
		}
	})

	t.Run("a repeat undoes drift", func(t *testing.T) {
		operator := installedOperator(t, cp)
		editLive(t, cp, operator, func() { operator.Spec.Template.Spec.Containers[0].Image = "other" })
		wantMentions(t, mustInstall(t, cp, techPreviewFlag), install.OperatorName+" configured")
		must(t, differs(controlplane.Image, installedOperator(t, cp).Spec.Template.Spec.Containers[0].Image))
	})

	t.Run("the pod passes restricted pod security, which the namespace enforces", func(t *testing.T) {
		pod := &corev1.Pod{ObjectMeta: metaIn(install.DefaultNamespace, "operator"), Spec: installedOperator(t, cp).Spec.Template.Spec}
		must(t, cp.Client.Create(t.Context(), pod.DeepCopy(), client.DryRunAll))
		pod.Spec.SecurityContext = nil
		wantMentions(t, fmt.Sprint(cp.Client.Create(t.Context(), pod, client.DryRunAll)), `violates PodSecurity "restricted`)
	})

	t.Run("a rollout that never ends is a failure that says how far it got", func(t *testing.T) {
		operator := installedOperator(t, cp)
		operator.Status = appsv1.DeploymentStatus{
			ObservedGeneration: operator.Generation, Replicas: 3, UpdatedReplicas: 1, ReadyReplicas: 2, AvailableReplicas: 2,
		}
		must(t, cp.Client.Status().Update(t.Context(), operator))
		// The limit is on all of an install, and on a busy machine the steps before the rollout can use it up.
		var timeout time.Duration
		var err error
		for _, timeout = range []time.Duration{8 * time.Second, 30 * time.Second, 2 * time.Minute} {
			_, err = runInstall(t, "--kubeconfig", cp.Kubeconfig, techPreviewFlag, "--timeout="+timeout.String())
			if err == nil || strings.Contains(err.Error(), "replicas") {
				break
			}
		}
		wantMentions(t, fmt.Sprint(err), "--timeout of "+timeout.String()+" passed", "of 2 replicas, 1 are up to date")
	})

	t.Run("a second operator in another namespace is refused until the first is gone", func(t *testing.T) {
		wantMentions(t, refusedInstall(t, cp, techPreviewFlag, "--namespace=default"), "pass --namespace "+install.DefaultNamespace)
		must(t, cp.Client.Delete(t.Context(), installedOperator(t, cp)))
		namespace := readLive(t, cp, &corev1.Namespace{ObjectMeta: metaIn("", "default")})
		mustInstall(t, cp, techPreviewFlag, "--namespace=default")
		readLive(t, cp, &appsv1.Deployment{ObjectMeta: metaIn("default", install.OperatorName)})
		wantUntouched(t, cp, namespace)
	})
}

func TestRenderedManifestsApplyWithKubectlInstallAdoptsThemAndUninstallRemovesThem(t *testing.T) {
	cp := controlplane.New(t)
	rendered, err := runInstall(t, "render", "--feature-set=CustomNoUpgrade")
	must(t, err)
	if out := runKubectl(t, cp, rendered, "apply", "-f", "-"); strings.Contains(out, "Warning") {
		t.Errorf("kubectl warned:\n%s", out)
	}
	if out := mustInstall(t, cp, "--feature-set=CustomNoUpgrade"); strings.Contains(out, "created") {
		t.Errorf("render left something out:\n%s", out)
	}

	uninstall := func() command.Result {
		return command.Run(command.Holdfast(t.Context(), nil, "uninstall", "--kubeconfig", cp.Kubeconfig))
	}
	hc, installed := draftHosted(t, cp, "default", "precious"), installedVersions(t, cp)
	create(t, cp, hc.HostedCluster)
	wantMentions(t, fmt.Sprint(uninstall().Err()), "nothing was changed", "default/precious")
	must(t, differs(installed, installedVersions(t, cp)))
	hc.destroy()
	must(t, errors.Join(uninstall().Err(), uninstall().Err()))
	must(t, differs([]string{"Namespace " + install.DefaultNamespace}, slices.Collect(maps.Keys(installedVersions(t, cp)))))

	runKubectl(t, cp, "", "delete", "namespace", install.DefaultNamespace, "--wait=false")
	wantMentions(t, refusedInstall(t, cp), "Namespace "+install.DefaultNamespace+" is being deleted")
}
