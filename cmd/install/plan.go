package install

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/manifest"
)

// plan is a set of changes that has passed every check.
type plan struct {
	*manifests
	// installed are Holdfast's CRDs as the cluster has them, and dropped those of them that the feature set lacks.
	installed, dropped []*apiextensionsv1.CustomResourceDefinition
	// versions holds the resource version of each object that already exists.
	versions        map[string]string
	namespaceExists bool
}

// plan only reads, and makes dry runs. Stored objects are checked last, to leave little time for them to change.
func (in *installer) plan(ctx context.Context) (*plan, error) {
	m, err := newManifests(in.options)
	if err != nil {
		return nil, err
	}
	p := &plan{manifests: m, versions: map[string]string{}}
	for _, check := range []func(context.Context, *plan) error{
		in.surveyCRDs, in.surveyObjects, in.checkOtherOperator, in.checkSetIsMeant, in.dryRun, in.checkStoredObjects,
	} {
		if err := check(ctx, p); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (in *installer) surveyCRDs(ctx context.Context, p *plan) error {
	var owned apiextensionsv1.CustomResourceDefinitionList
	if err := in.client.List(ctx, &owned, client.MatchingLabels{manifest.OwnerLabel: manifest.Owner}); err != nil {
		return fmt.Errorf("listing CustomResourceDefinitions: %w", err)
	}
	for i := range owned.Items {
		if crd := &owned.Items[i]; crd.Spec.Group == v1beta1.GroupName {
			p.installed = append(p.installed, crd)
			if find(p.served, crd.Name) == nil {
				p.dropped = append(p.dropped, crd)
			}
		}
	}
	return nil
}

// surveyObjects refuses to replace what someone else made. That includes the CRDs of other feature sets, which the
// admission policy would also govern.
func (in *installer) surveyObjects(ctx context.Context, p *plan) error {
	known, err := toManifests(p.known)
	if err != nil {
		return err
	}
	var foreign []string
	for _, object := range slices.Concat(known, p.policy, p.operator) {
		live := object.DeepCopy()
		err := in.client.Get(ctx, client.ObjectKeyFromObject(object), live)
		isNamespace := object.GetKind() == "Namespace"
		switch {
		case apierrors.IsNotFound(err):
			continue
		case meta.IsNoMatchError(err):
			return fmt.Errorf("the cluster does not serve %s: Holdfast needs Kubernetes 1.30 or later", object.GetKind())
		case err != nil:
			return fmt.Errorf("reading %s: %w", describe(object), err)
		case live.GetDeletionTimestamp() != nil && slices.ContainsFunc(p.all(), sameAs(object)):
			return fmt.Errorf("%s is being deleted: install again once it is gone", describe(object))
		case !manifest.Owned(live) && isNamespace:
			// The operator can run in someone else's namespace, but restricted pod security could stop their pods.
			p.operator = slices.DeleteFunc(p.operator, sameAs(object))
		case !manifest.Owned(live):
			foreign = append(foreign, describe(object))
		}
		p.versions[describe(object)] = live.GetResourceVersion()
		p.namespaceExists = p.namespaceExists || isNamespace
	}
	if len(foreign) > 0 {
		return fmt.Errorf("these objects lack the label %s=%s, so they are someone else's:\n  %s\n"+
			"Holdfast shares its API group with HyperShift, and the two cannot be installed in one cluster",
			manifest.OwnerLabel, manifest.Owner, strings.Join(foreign, "\n  "))
	}
	return nil
}

func sameAs(a *unstructured.Unstructured) func(*unstructured.Unstructured) bool {
	return func(b *unstructured.Unstructured) bool { return describe(a) == describe(b) }
}

// checkOtherOperator protects an installed operator that this run would not update.
func (in *installer) checkOtherOperator(ctx context.Context, p *plan) error {
	if in.crdsOnly && len(p.dropped) == 0 && len(p.installed) == len(p.served) {
		return nil
	}
	var binding rbacv1.ClusterRoleBinding
	if err := in.client.Get(ctx, client.ObjectKey{Name: OperatorName}, &binding); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("looking for an installed operator: %w", err)
	}
	for _, subject := range binding.Subjects {
		if subject.Namespace == "" || (subject.Namespace == in.namespace && !in.crdsOnly) {
			continue
		}
		key := client.ObjectKey{Namespace: subject.Namespace, Name: OperatorName}
		switch err := in.client.Get(ctx, key, &appsv1.Deployment{}); {
		case apierrors.IsNotFound(err):
		case err != nil:
			return fmt.Errorf("looking for an installed operator: %w", err)
		case in.crdsOnly:
			return fmt.Errorf("feature set %s has other kinds than Deployment %s serves: install without --outputs crds, so that the operator changes too",
				in.setName(), key)
		default:
			return fmt.Errorf("the operator is already installed in another namespace: pass --namespace %s, or delete Deployment %s to move it", key.Namespace, key)
		}
	}
	return nil
}

// dryRun finds missing permissions and refusals by the API server before they can leave half an installation.
func (in *installer) dryRun(ctx context.Context, p *plan) error {
	for _, object := range p.all() {
		if object.GetNamespace() != "" && !p.namespaceExists {
			continue // The API server cannot try an object in a namespace that is yet to be made.
		}
		if _, err := in.applyOne(ctx, object, client.DryRunAll); err != nil {
			return err
		}
	}
	for _, crd := range p.dropped {
		if err := in.client.Delete(ctx, crd, client.DryRunAll); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting CustomResourceDefinition %s: %w", crd.Name, err)
		}
	}
	return nil
}
