//go:build e2e && linux

package pods

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

// hosted is a HostedCluster under test.
type hosted struct{ *v1beta1.HostedCluster }

func draftHosted(t *testing.T, namespace, name string, spec v1beta1.HostedClusterSpec) hosted {
	t.Helper()
	explainFailure(t, namespace+"-"+name)
	return hosted{&v1beta1.HostedCluster{ObjectMeta: objects.Named(namespace, name), Spec: spec}}
}

func (h hosted) await(t *testing.T, conditionType string, status metav1.ConditionStatus, reason string) string {
	t.Helper()
	return awaitCondition(t, h.HostedCluster, conditionType, status, reason)
}

// settle waits until the spec has been carried out.
func (h hosted) settle(t *testing.T) {
	t.Helper()
	h.await(t, v1beta1.Available, metav1.ConditionTrue, "")
	h.await(t, v1beta1.Progressing, metav1.ConditionFalse, "")
	h.await(t, v1beta1.ReconciliationSucceeded, metav1.ConditionTrue, "")
}

func (h hosted) edit(t *testing.T, change func(*v1beta1.HostedClusterSpec)) {
	t.Helper()
	edit(t, h.HostedCluster, func() { change(&h.Spec) })
}

func (h hosted) etcd(t *testing.T) managed {
	t.Helper()
	return managedAs(read(t, &v1beta1.HCPEtcdCluster{ObjectMeta: objects.Named(h.Status.ControlPlaneNamespace, naming.EtcdCluster)}))
}

// api is a client that has nothing but the output of "holdfast kubeconfig".
func (h hosted) api(t *testing.T) *kubernetes.Clientset {
	t.Helper()
	printed := command.Run(command.Holdfast(t.Context(), nil, "kubeconfig", "--kubeconfig", management.Kubeconfig, "-n", h.Namespace, h.Name))
	must(t, expect(printed.Code == 0, printed.Stderr))
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(printed.Stdout))
	must(t, err)
	config.QPS = -1
	api, err := kubernetes.NewForConfig(config)
	must(t, err)
	eventually(t, func(ctx context.Context) error { return api.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() })
	return api
}

func putSecret(t *testing.T, api *kubernetes.Clientset, name, value string) {
	t.Helper()
	_, err := api.CoreV1().Secrets("default").Create(t.Context(), &corev1.Secret{Name: name, StringData: map[string]string{"value": value}}, metav1.CreateOptions{})
	must(t, err)
}

func wantSecret(t *testing.T, api *kubernetes.Clientset, name, value string) {
	t.Helper()
	secret, err := api.CoreV1().Secrets("default").Get(t.Context(), name, metav1.GetOptions{})
	must(t, err)
	must(t, expect(string(secret.Data["value"]) == value, secret))
}
