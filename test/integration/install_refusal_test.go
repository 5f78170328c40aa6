package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	configv1 "github.com/openshift/api/config/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/cmd/install/assets"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

// exampleManifest reads a file of examples/manifests into obj, and moves it to the namespace.
func exampleManifest[T client.Object](t *testing.T, file, namespace string, obj T) T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "examples", "manifests", file))
	must(t, err)
	must(t, yaml.UnmarshalStrict(data, obj))
	obj.SetNamespace(namespace)
	return obj
}

func TestInstallIsRefusedBeforeAnyChange(t *testing.T) {
	cp := controlplane.New(t)

	t.Run("the user may write only some of the objects", func(t *testing.T) {
		grant(t, cp, "half-admin",
			rbacv1.PolicyRule{APIGroups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"get", "list"}},
			rbacv1.PolicyRule{APIGroups: []string{"apiextensions.k8s.io", "admissionregistration.k8s.io"}, Resources: []string{"*"}, Verbs: []string{"*"}})
		config, err := clientcmd.LoadFromFile(cp.Kubeconfig)
		must(t, err)
		for _, user := range config.AuthInfos {
			user.Impersonate = "half-admin"
		}
		path := filepath.Join(t.TempDir(), "kubeconfig")
		must(t, clientcmd.WriteToFile(*config, path))
		wantMentions(t, refusedInstall(t, cp, "--kubeconfig", path), "nothing was changed", "applying Namespace", "forbidden")
	})

	t.Run("someone else's objects have the same names", func(t *testing.T) {
		crds, err := assets.CRDs(configv1.TechPreviewNoUpgrade)
		must(t, err)
		var names []string
		for _, crd := range crds {
			crd.Labels = nil
			create(t, cp, crd)
			names = append(names, crd.Name)
		}
		create(t, cp, &rbacv1.ClusterRole{ObjectMeta: metaIn("", install.OperatorName)})
		wantMentions(t, refusedInstall(t, cp, "--outputs=crds"), names...)
		wantMentions(t, refusedInstall(t, cp, techPreviewFlag), append(names, "HyperShift", "ClusterRole "+install.OperatorName)...)
	})
}

func TestNarrowerFeatureSetIsRefusedUntilNothingWouldBeLost(t *testing.T) {
	cp, ctx := controlplane.New(t), t.Context()
	mustInstall(t, cp, "--outputs=crds")
	if got := installedVersions(t, cp); len(got) != 3 {
		t.Fatalf("--outputs crds installed %v", got)
	}
	mustInstall(t, cp, techPreviewFlag)

	plain := exampleManifest(t, "hostedcluster-external.yaml", "default", &v1beta1.HostedCluster{})
	encrypted := plain.DeepCopy()
	encrypted.Name, encrypted.Spec.Etcd.Unmanaged.Backup = "encrypted", kmsConfig("one")
	// This one sorts last, onto the listing's second page.
	backedUp := exampleManifest(t, "hcpetcdcluster.yaml", "default", &v1beta1.HCPEtcdCluster{})
	for i := range 500 {
		filler := backedUp.DeepCopy()
		filler.Name = fmt.Sprint("a", i)
		must(t, cp.Client.Create(ctx, filler))
	}
	backup := exampleManifest(t, "hcpetcdbackup.yaml", "default", &v1beta1.HCPEtcdBackup{})
	create(t, cp, plain, encrypted, backedUp, backup)
	backedUp.Status.LastSuccessfulEtcdBackupURL = "s3://backups/snapshot"
	must(t, cp.Client.Status().Update(ctx, backedUp))

	message := refusedInstall(t, cp, "--feature-set=Default")
	wantMentions(t, message,
		"HCPEtcdBackup default/first: the kind would be removed",
		"HostedCluster default/encrypted: would lose spec.etcd.unmanaged.backup",
		"HCPEtcdCluster default/example: would lose status.lastSuccessfulEtcdBackupURL")
	if strings.Count(message, " default/") != 3 {
		t.Errorf("the refusal names objects that lose nothing: %s", message)
	}

	mustInstall(t, cp, "--feature-set=CustomNoUpgrade", "--feature-gates=HCPEtcdBackup=false")
	must(t, differs(kmsConfig("one"), readLive(t, cp, encrypted).Spec.Etcd.Unmanaged.Backup))

	must(t, cp.Client.Delete(ctx, backup))
	editLive(t, cp, encrypted, func() { encrypted.Spec.Etcd.Unmanaged.Backup = v1beta1.HCPEtcdBackupConfig{} })
	backedUp.Status.LastSuccessfulEtcdBackupURL = ""
	must(t, cp.Client.Status().Update(ctx, backedUp))
	wantMentions(t, refusedInstall(t, cp, "--outputs=crds"), "install without --outputs crds")

	wantMentions(t, refusedInstall(t, cp), "pass --feature-set CustomNoUpgrade to keep it")
	wantMentions(t, mustInstall(t, cp, "--feature-set=Default"), "hcpetcdbackups.hypershift.openshift.io deleted")
	wantAbsent(t, cp, &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metaIn("", "hcpetcdbackups."+v1beta1.GroupName)})
	wantMentions(t, refusedInstall(t, cp, "--outputs=crds", techPreviewFlag), "install without --outputs crds")
	wantUntouched(t, cp, plain)
}
