package install

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const pollInterval = 200 * time.Millisecond

// await polls until check passes. If time runs out, the error says what was still wrong.
func (in *installer) await(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		err := check(ctx)
		if ctx.Err() == nil || last == nil {
			last = err
		}
		return err == nil, nil
	})
	if err != nil {
		return fmt.Errorf("%w while waiting for %s: %w", context.Cause(ctx), what, last)
	}
	return nil
}

func (in *installer) awaitCRDs(ctx context.Context, p *plan) error {
	return in.await(ctx, "the CRDs", func(ctx context.Context) error {
		for _, crd := range p.served {
			if err := in.established(ctx, crd.Name); err != nil {
				return err
			}
		}
		for _, crd := range p.dropped {
			err := in.client.Get(ctx, client.ObjectKeyFromObject(crd), &apiextensionsv1.CustomResourceDefinition{})
			if err == nil {
				return fmt.Errorf("%s is still being deleted", crd.Name)
			}
			if client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		return nil
	})
}

func (in *installer) established(ctx context.Context, name string) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := in.client.Get(ctx, client.ObjectKey{Name: name}, &crd); err != nil {
		return err
	}
	if names := apihelpers.FindCRDCondition(&crd, apiextensionsv1.NamesAccepted); names != nil && names.Status == apiextensionsv1.ConditionFalse {
		return fmt.Errorf("%s: %s", name, names.Message)
	}
	if !apihelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established) {
		return fmt.Errorf("%s is not established", name)
	}
	return nil
}

// policyEnforced tries the policy, since its status does not tell when the API server has loaded it.
func (in *installer) policyEnforced(ctx context.Context) error {
	err := in.client.Create(ctx, policyProbe(in.namespace), client.DryRunAll)
	switch {
	case err == nil:
		return errors.New("the API server does not enforce it: is the ValidatingAdmissionPolicy admission plugin disabled?")
	case strings.Contains(err.Error(), policyName):
		return nil
	default:
		return err
	}
}

func (in *installer) rolledOut(ctx context.Context) error {
	var d appsv1.Deployment
	if err := in.client.Get(ctx, client.ObjectKey{Namespace: in.namespace, Name: OperatorName}, &d); err != nil {
		return err
	}
	want, got := *d.Spec.Replicas, d.Status
	if got.ObservedGeneration >= d.Generation && got.Replicas == want && got.UpdatedReplicas == want && got.AvailableReplicas == want {
		return nil
	}
	state := []string{fmt.Sprintf("of %d replicas, %d are up to date and %d are available", want, got.UpdatedReplicas, got.AvailableReplicas)}
	if got.ObservedGeneration < d.Generation {
		state = []string{"the rollout has not begun"}
	}
	for _, c := range got.Conditions {
		if c.Status == corev1.ConditionFalse || c.Type == appsv1.DeploymentReplicaFailure {
			state = append(state, c.Message)
		}
	}
	return fmt.Errorf(`%s; see "kubectl describe pods --namespace %s"`, strings.Join(state, "; "), in.namespace)
}
