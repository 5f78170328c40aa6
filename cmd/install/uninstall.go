package install

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/manifest"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// NewUninstallCommand returns "uninstall".
func NewUninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove Holdfast from a management cluster that has no clusters left",
		Long: `Uninstall deletes what install has made, but for the namespace. It changes nothing while a HostedCluster, a
HostedControlPlane or an HCPEtcdCluster exists. Groups and requests go with their CRDs. Stored backups and volumes stay.`,
		Args: cobra.NoArgs,
	}
	connect := addClusterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return connect(options{namespace: DefaultNamespace}, (*installer).uninstall)
	}
	return cmd
}

func (in *installer) uninstall(ctx context.Context) (err error) {
	p := &plan{manifests: &manifests{}}
	var binding rbacv1.ClusterRoleBinding
	if err := errors.Join(in.surveyCRDs(ctx, p), client.IgnoreNotFound(in.client.Get(ctx, client.ObjectKey{Name: OperatorName}, &binding))); err != nil {
		return err
	}
	if len(binding.Subjects) > 0 {
		in.namespace = binding.Subjects[0].Namespace
	}
	if in.features, err = featuregates.Select("", ""); err != nil {
		return err
	}
	m, err := newManifests(in.options)
	if err != nil {
		return err
	}
	if err := in.refuseClusters(ctx, p); err != nil {
		return err
	}
	// Only the hypershift-operator removes these, soon after their last cluster. The second look leaves the least time for a new one.
	if err := in.await(ctx, "the control-plane-operators to go", in.noOperatorsLeft); err != nil {
		return err
	}
	if err := in.refuseClusters(ctx, p); err != nil {
		return err
	}
	crds, err := toManifests(p.installed)
	for _, crd := range crds {
		crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	}
	if err == nil {
		err = in.deleteOwned(ctx, crds)
	}
	if err == nil {
		err = in.awaitCRDs(ctx, p)
	}
	if err != nil {
		return err
	}
	// The ClusterRoleBinding goes after what is in the namespace, since it tells a second run where that is.
	slices.Reverse(m.operator)
	rest := slices.DeleteFunc(m.operator, func(object *unstructured.Unstructured) bool { return object.GetKind() == "Namespace" })
	slices.SortStableFunc(rest, func(a, b *unstructured.Unstructured) int { return strings.Compare(b.GetNamespace(), a.GetNamespace()) })
	if err := in.deleteOwned(ctx, append(rest, m.policy...)); err != nil {
		return err
	}
	fmt.Fprintf(in.out, "Holdfast is not installed any more. The namespace %s is left to you.\n", in.namespace)
	return nil
}

func (in *installer) refuseClusters(ctx context.Context, p *plan) error {
	var found []string
	for _, kind := range []string{"HostedCluster", "HostedControlPlane", "HCPEtcdCluster"} {
		if len(found) > 0 || find(p.installed, strings.ToLower(kind)+"s."+v1beta1.GroupName) == nil {
			continue
		}
		objects, err := in.list(ctx, v1beta1.SchemeGroupVersion.WithKind(kind+"List"))
		if err != nil {
			return err
		}
		for i := range objects {
			found = append(found, describe(&objects[i]))
		}
	}
	if len(found) > 0 {
		return fmt.Errorf("nothing was changed: %d clusters would be deleted with their CRD. Delete them first:\n  %s", len(found), strings.Join(found[:min(len(found), 20)], "\n  "))
	}
	return nil
}

func (in *installer) noOperatorsLeft(ctx context.Context) error {
	var accounts metav1.PartialObjectMetadataList
	accounts.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ServiceAccountList"))
	err := in.client.List(ctx, &accounts, client.MatchingLabels(apply.Managed), client.MatchingFields{"metadata.name": naming.ControlPlaneOperator})
	if len(accounts.Items) > 0 {
		return fmt.Errorf("namespace %s has one: remove any migration's annotation there or, if no hypershift-operator runs, everything named %s", accounts.Items[0].Namespace, naming.ControlPlaneOperator)
	}
	return err
}

func (in *installer) deleteOwned(ctx context.Context, objects []*unstructured.Unstructured) error {
	for _, object := range objects {
		if err := in.client.Get(ctx, client.ObjectKeyFromObject(object), object); apierrors.IsNotFound(err) || err == nil && !manifest.Owned(object) {
			continue
		} else if err != nil {
			return fmt.Errorf("reading %s: %w", describe(object), err)
		}
		if err := in.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting %s: %w", describe(object), err)
		}
		fmt.Fprintln(in.out, describe(object), "deleted")
	}
	return nil
}
