package integration

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

// grant gives a user cluster-wide permissions, and returns a client that acts as that user.
func grant(t *testing.T, cp *controlplane.ControlPlane, user string, rules ...rbacv1.PolicyRule) client.Client {
	t.Helper()
	create(t, cp, &rbacv1.ClusterRole{ObjectMeta: metaIn("", user), Rules: rules}, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metaIn("", user),
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: user},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               user,
		ResourceAttributes: &authorizationv1.ResourceAttributes{Group: rules[0].APIGroups[0], Resource: rules[0].Resources[0], Verb: "get"},
	}}
	must(t, controlplane.Await(t.Context(), func(ctx context.Context) error {
		answer := review.DeepCopy()
		return errors.Join(cp.Client.Create(ctx, answer), differs(true, answer.Status.Allowed))
	}))
	config := rest.CopyConfig(cp.Config)
	config.Impersonate.UserName = user
	c, err := client.New(config, client.Options{Scheme: cp.Client.Scheme()})
	must(t, err)
	return c
}

func TestOnlyAReaderOfSecretsCanWriteASpec(t *testing.T) {
	cp, ctx := controlplane.New(t), t.Context()
	open, closed := newNamespace(t, cp), newNamespace(t, cp)
	create(t, cp, &rbacv1.Role{
		ObjectMeta: metaIn(open, "secrets"),
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"get"}}},
	}, &rbacv1.RoleBinding{
		ObjectMeta: metaIn(open, "secrets"),
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: "secrets"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "writer"}},
	})
	writer := grant(t, cp, "writer", rbacv1.PolicyRule{APIGroups: []string{v1beta1.GroupName}, Resources: []string{"*"}, Verbs: []string{"*"}})
	mustInstall(t, cp, techPreviewFlag)

	cluster := exampleManifest(t, "hostedcluster-external.yaml", closed, &v1beta1.HostedCluster{})
	const moveEtcd = `{"unmanaged":{"endpoint":"https://elsewhere.example.com"}}`
	for _, tc := range []struct {
		object    client.Object
		specPatch string
	}{
		{exampleManifest(t, "hcpetcdbackup.yaml", closed, &v1beta1.HCPEtcdBackup{}), ""},
		{exampleManifest(t, "hcpetcdcluster.yaml", closed, &v1beta1.HCPEtcdCluster{}), moveEtcd},
		{&v1beta1.HostedControlPlane{ObjectMeta: cluster.ObjectMeta, Spec: cluster.Spec}, `{"etcd":` + moveEtcd + `}`},
		{cluster, `{"etcd":` + moveEtcd + `}`},
	} {
		t.Run(fmt.Sprintf("%T", tc.object), func(t *testing.T) {
			obj := tc.object
			merge := func(patch string) client.Patch { return client.RawPatch(types.MergePatchType, []byte(patch)) }
			wantDenied := func(err error) {
				if !apierrors.IsForbidden(err) || !strings.Contains(err.Error(), "permission to get Secrets in namespace "+closed) {
					t.Errorf("got %v, want the policy's refusal", err)
				}
			}
			obj.SetNamespace(open)
			must(t, writer.Create(ctx, obj, client.DryRunAll))
			obj.SetNamespace(closed)
			wantDenied(writer.Create(ctx, obj))

			create(t, cp, obj)
			if tc.specPatch != "" {
				wantDenied(writer.Patch(ctx, obj, merge(`{"spec":`+tc.specPatch+`}`)))
			}
			must(t, writer.Status().Patch(ctx, obj, merge(`{"status":{"conditions":[]}}`)))
			if err := writer.Patch(ctx, obj, merge(`{"metadata":{"labels":{"a":"b"}}}`)); fmt.Sprintf("%T", obj) == "*v1beta1.HostedCluster" {
				wantDenied(err)
			} else {
				must(t, err)
			}
			must(t, writer.Patch(ctx, obj, merge(`{"metadata":{"annotations":{"a":"b"},"finalizers":["example.com/hold"]}}`)))
			must(t, writer.Delete(ctx, obj))
			readLive(t, cp, obj).SetFinalizers(nil)
			must(t, writer.Update(ctx, obj))
			wantAbsent(t, cp, obj)
		})
	}

	t.Run("the operator's role aggregates into no other, and has no wildcard", func(t *testing.T) {
		role := readLive(t, cp, &rbacv1.ClusterRole{ObjectMeta: metaIn("", install.OperatorName)})
		if text := fmt.Sprint(role.Labels, role.Rules); strings.Contains(text, "aggregate-to") || strings.Contains(text, "*") {
			t.Error(text)
		}
	})
}
