package install

import (
	"context"
	"errors"
	"fmt"
	"io"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
)

const fieldManager = "holdfast-install"

type installer struct {
	options
	client client.Client
	out    io.Writer
}

func newInstaller(config *rest.Config, opts options, out io.Writer) (*installer, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(appsv1.AddToScheme, rbacv1.AddToScheme, apiextensionsv1.AddToScheme, v1beta1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", config.Host, err)
	}
	return &installer{options: opts, client: c, out: out}, nil
}

func (in *installer) install(ctx context.Context, wait bool) error {
	p, err := in.plan(ctx)
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	if err := in.apply(ctx, p, p.policy, p.crds); err != nil {
		return err
	}
	if err := in.deleteCRDs(ctx, p.dropped); err != nil {
		return err
	}
	// An operator that starts before its kinds are served would crash, so this wait is not optional.
	if err := in.awaitCRDs(ctx, p); err != nil {
		return err
	}
	if in.crdsOnly {
		fmt.Fprintf(in.out, "The CRDs of feature set %s are established.\n", in.setName())
		return nil
	}
	if err := in.apply(ctx, p, p.operator); err != nil {
		return err
	}
	if err := in.await(ctx, "the admission policy", in.policyEnforced); err != nil || !wait {
		return err
	}
	fmt.Fprintln(in.out, "Waiting for the operator to roll out.")
	if err := in.await(ctx, "Deployment "+in.namespace+"/"+OperatorName, in.rolledOut); err != nil {
		return err
	}
	fmt.Fprintf(in.out, "Holdfast is running with feature set %s.\n", in.setName())
	return nil
}

func (in *installer) setName() string { return featuregates.SetName(in.features.Set()) }

func (in *installer) apply(ctx context.Context, p *plan, groups ...[]*unstructured.Unstructured) error {
	for _, group := range groups {
		for _, object := range group {
			applied, err := in.applyOne(ctx, object)
			if err != nil {
				return err
			}
			outcome := "configured"
			if before, existed := p.versions[describe(object)]; !existed {
				outcome = "created"
			} else if before == applied.GetResourceVersion() {
				outcome = "unchanged"
			}
			fmt.Fprintln(in.out, describe(object), outcome)
		}
	}
	return nil
}

// applyOne overrides other field managers: the plan has shown that the object is Holdfast's.
func (in *installer) applyOne(ctx context.Context, object *unstructured.Unstructured, opts ...client.ApplyOption) (*unstructured.Unstructured, error) {
	applied := object.DeepCopy()
	opts = append(opts, client.FieldOwner(fieldManager), client.ForceOwnership)
	if err := in.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(applied), opts...); err != nil {
		return nil, fmt.Errorf("applying %s: %w", describe(object), err)
	}
	return applied, nil
}

// deleteCRDs removes kinds that the feature set lacks. Left in place, they would accept requests that nothing serves.
// Deleting a CRD deletes its objects, so each is checked once more for any created since the plan was made.
func (in *installer) deleteCRDs(ctx context.Context, crds []*apiextensionsv1.CustomResourceDefinition) error {
	for _, crd := range crds {
		losses, err := in.losses(ctx, crd, nil)
		if err := errors.Join(err, in.refuseLosses(losses)); err != nil {
			return err
		}
		if err := in.client.Delete(ctx, crd, client.Preconditions{UID: &crd.UID}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting CustomResourceDefinition %s: %w", crd.Name, err)
		}
		fmt.Fprintln(in.out, "CustomResourceDefinition", crd.Name, "deleted")
	}
	return nil
}
