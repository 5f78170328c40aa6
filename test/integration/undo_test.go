package integration

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// The file is as an editor on Windows saves it, and has a provider of each kind that can be read offline.
var encryptionConfig = "\ufeff" + strings.ReplaceAll(`apiVersion: apiserver.config.k8s.io/v1
kind: EncryptionConfiguration
resources:
- resources: [secrets]
  providers: [{aescbc: {keys: [{name: one, secret: MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=}]}}, {identity: {}}]
- resources: [configmaps]
  providers: [{aesgcm: {keys: [{name: one, secret: ZmVkY2JhOTg3NjU0MzIxMA==}]}}, {identity: {}}]
- resources: [coupons.shop.example.com]
  providers: [{secretbox: {keys: [{name: one, secret: ZmVkY2JhOTg3NjU0MzIxMGZlZGNiYTk4NzY1NDMyMTA=}]}}, {identity: {}}]
`, "\n", "\r\n")

// mistake is a plain Kubernetes cluster, with no Holdfast in it, whose namespace has been deleted while it was recorded.
type mistake struct {
	*testing.T
	cp                       *controlplane.ControlPlane
	dir, repository, scratch string
	key                      command.Key
	config                   string
}

func (m *mistake) kubectl(input string, args ...string) string {
	m.Helper()
	cmd := m.cp.KubectlCommand(m.Context(), args...)
	cmd.Stdin = strings.NewReader(input)
	result := command.Run(cmd)
	must(m.T, result.Err())
	return result.Stdout
}

// run has neither the cluster's address nor, unless it is among the arguments, its encryption config.
func (m *mistake) run(code int, verb string, args ...string) command.Result {
	m.Helper()
	result := command.Run(command.Holdfast(m.Context(), nil, append([]string{verb, "--from", m.repository, "-i", m.key.IdentityFile, "--scratch-dir", m.scratch}, args...)...))
	if left, _ := os.ReadDir(m.scratch); result.Code != code || len(left) > 0 {
		m.Fatalf("%s %q: want the code %d, got %+v, and %v is left", verb, args, code, result, left)
	}
	return result
}

// shop is every object that a user has made there, without what the API server sets.
func (m *mistake) shop() map[string]unstructured.Unstructured {
	var list unstructured.UnstructuredList
	must(m.T, list.UnmarshalJSON([]byte(m.kubectl("", "get", "deploy,svc,cm,secret,sa,role,rolebinding,coupon", "-n", "shop", "-o", "json"))))
	found := map[string]unstructured.Unstructured{}
	for _, item := range list.Items {
		name := item.GetKind() + "/" + item.GetName()
		item.Object["metadata"] = item.GetLabels()
		if name == "Service/web" {
			unstructured.RemoveNestedField(item.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(item.Object, "spec", "clusterIPs")
		}
		found[name] = item
	}
	return found
}

func TestADeletedNamespaceComesBackAndLaterWorkStays(t *testing.T) {
	t.Parallel()
	m := &mistake{T: t, dir: t.TempDir(), repository: t.TempDir(), scratch: t.TempDir()}
	config := filepath.Join(m.dir, "encryption.yaml")
	must(t, os.WriteFile(config, []byte(encryptionConfig), 0o600))
	m.cp, m.config = controlplane.New(t, "--encryption-provider-config", config), "--encryption-config="+config
	must(t, m.cp.RunWorkloads(t.Context()))
	var err error
	m.key, err = command.NewKey(m.dir)
	must(t, err)
	m.kubectl(objects.ShopCRD, "apply", "-f", "-")
	must(t, m.cp.AwaitResource(t.Context(), "coupons"))

	recorder, err := command.Record(t.Context(), nil, m.dir, "Stored snapshot", append(m.cp.Etcd.ClientFlags(), "--to", m.repository, "-r", m.key.Recipient)...)
	must(t, err)
	m.kubectl(objects.Shop, "apply", "-f", "-")
	m.kubectl("", "apply", "-f", "testdata/shop-extras.yaml")
	m.kubectl("", "patch", "secret/db", "-n", "shop", "-p", `{"stringData": {"password": "hunter4"}}`)
	want := m.shop()
	m.kubectl("", "patch", "crd/coupons.shop.example.com", "--type=merge", "-p", `{"spec": {"names": {"shortNames": ["cpn", "later"]}}}`)
	snapshot := filepath.Join(m.dir, "snapshot.db")
	etcdctl, err := tools.Etcdctl(t.Context())
	must(t, err)
	must(t, command.Run(exec.CommandContext(t.Context(), etcdctl, append(m.cp.Etcd.ClientFlags(), "snapshot", "save", snapshot)...)).Err())
	m.kubectl("", "delete", "namespace", "shop", "--timeout=2m")
	m.kubectl("", "create", "configmap", "unrelated", "--from-literal=made=later")
	must(t, recorder.Finish())

	before := m.findDeletion()
	m.wantDiffs(before)
	m.wantSelections(before)
	m.wantUnreadableReported(before)

	extracted := m.run(0, "extract", m.config, "--at", before, "-n", "shop")
	// The API server adds events of its own, as when it checks a Service's address while the Service is being made.
	wantMentions(t, extracted.Stderr, ": 1 endpoints, ", " events, 1 pods.")
	for _, stale := range []string{"stale-uid", "uid:", "resourceVersion", "managedFields", "status:", "last-applied"} {
		if strings.Contains(extracted.Stdout, stale) {
			t.Errorf("%q is in\n%s", stale, extracted.Stdout)
		}
	}
	wantMentions(t, m.kubectl(extracted.Stdout, "apply", "-f", "-"), "namespace/shop created", "endpoints/chosen created", "job.batch/pending created")
	must(t, errors.Join(differs(want, m.shop()), differs("later", m.kubectl("", "get", "cm/unrelated", "-o", "jsonpath={.data.made}"))))

	// Everything that a real API server stores can be read, and it takes all of it back.
	m.kubectl(m.run(0, "extract", m.config, "--at", before, "-o", "json").Stdout, "apply", "--dry-run=server", "-f", "-")
	if all := m.run(0, "extract", m.config, "--all"); strings.Contains(all.Stderr, "warning") {
		t.Error(all.Stderr)
	}

	m.wantKeysFromABundle(config)

	m.repository = snapshot
	must(t, differs(extracted.Stdout, m.run(0, "extract", m.config, "-n", "shop").Stdout))
	wantMentions(t, m.run(0, "history", "-n", "shop", "secret/db").Stdout, "created", "changed")
	wantMentions(t, m.run(2, "extract", "--at", "5m").Stderr, "no times")
}

// findDeletion returns the revision just before it.
func (m *mistake) findDeletion() string {
	var history struct {
		Changes []struct {
			Revision               int64
			Time                   time.Time
			Change, Resource, Name string
		}
	}
	must(m.T, json.Unmarshal([]byte(m.run(0, "history", "-n", "shop", "--deletions", "-o", "json").Stdout), &history))
	first, last := history.Changes[0], history.Changes[len(history.Changes)-1]
	if first.Change != "deleting" || first.Resource != "namespaces" || last.Change != "deleted" || last.Name != "shop" || time.Since(first.Time) > time.Hour {
		m.Fatalf("got %+v", history)
	}
	wantMentions(m.T, m.run(0, "extract", "--at", fmt.Sprint(last.Revision-1), "-n", "shop").Stderr, "has been in deletion")
	if since := m.run(0, "history", "--since", fmt.Sprint(last.Revision), "cm").Stdout; strings.Contains(since, "shop") || !strings.Contains(since, "configmaps/unrelated") {
		m.Errorf("after the deletion:\n%s", since)
	}
	return fmt.Sprint(first.Revision - 1)
}

func (m *mistake) wantDiffs(before string) {
	preview := strings.Join(strings.Fields(m.run(0, "diff", m.config, "--at", before).Stdout), " ")
	wantMentions(m.T, preview, "added default configmaps/unrelated", "removed shop deployments.apps/web", "removed - namespaces/shop", "would lose")
	for _, args := range [][]string{{"diff", "--at", before}, {"history"}} {
		args = append(args, m.config, "-n", "shop", "--patch")
		hidden := m.run(0, args[0], args[1:]...).Stdout
		wantMentions(m.T, hidden, "-  replicas: 3", "-  password: '*** (before)'")
		if strings.Contains(hidden, "hunter") || strings.Contains(hidden, "aHVudGVy") {
			m.Errorf("a Secret shows in\n%s", hidden)
		}
		wantMentions(m.T, m.run(0, args[0], append(args[1:], "--show-secrets")...).Stdout, "-  password: aHVudGVyNA==")
	}
}

func (m *mistake) wantSelections(before string) {
	for args, want := range map[string]string{
		"deploy": "Deployment/web", "Deployments.v1.apps web": "Deployment/web", "cpn/spring": "Coupon/spring", "later": "Coupon/spring", "Coupon.shop": "Coupon/spring",
		"sa,role": "ServiceAccount/web Role/web", "-l app=web": "Service/web Deployment/web", "pod/owned ep/web": "Endpoints/web Pod/owned",
		"coupons --with-crds": "CustomResourceDefinition/coupons.shop.example.com Coupon/spring", "ns/shop": "Namespace/shop",
	} {
		var list unstructured.UnstructuredList
		must(m.T, list.UnmarshalJSON([]byte(m.run(0, "extract", append(strings.Fields(args), m.config, "--at", before, "-n", "shop", "-o", "json")...).Stdout)))
		var got []string
		for _, item := range list.Items {
			got = append(got, item.GetKind()+"/"+item.GetName())
		}
		must(m.T, differs(want, strings.Join(got, " ")))
	}
	wantMentions(m.T, m.run(2, "extract", "deploymnets").Stderr, `no resource type "deploymnets"`)
	wantMentions(m.T, m.run(1, "extract", "--at", before, "sa/web", "sa/typo").Stderr, "there is no sa/typo")
	wantMentions(m.T, m.run(1, "extract", "-n", "shop").Stderr, "nothing matches")
}

func (m *mistake) wantKeysFromABundle(config string) {
	text, err := os.ReadFile(config)
	must(m.T, err)
	lock, err := crypt.NewLock([]string{m.key.Recipient})
	must(m.T, err)
	m.repository = m.TempDir()
	_, err = backup.Run(m.Context(), backup.Request{
		Etcd: member.Config{Endpoints: m.cp.Etcd.Endpoints(), TLS: m.cp.Etcd.TLS}, Repository: catalog.Repository{Store: dirstore.New(m.repository)},
		Codec: codec.Zstd, Lock: lock, Bundle: &bundle.Bundle{Fingerprint: "keys", EncryptionConfig: text},
	})
	must(m.T, err)
	wantMentions(m.T, m.run(0, "extract", "-n", "shop", "secret/db").Stdout, "password: aHVudGVyNA==")
}

func (m *mistake) wantUnreadableReported(before string) {
	result := m.run(8, "extract", "--at", before, "-n", "shop")
	wantMentions(m.T, result.Stderr, "secrets/db in namespace shop", "aescbc:v1:one", "aesgcm:v1:one", "secretbox:v1:one", "--encryption-config")
	wantMentions(m.T, result.Stdout, "kind: Deployment")
}
