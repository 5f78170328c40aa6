package hostedcluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// sourceSecret is the part of a Secret that a spec uses, and what it lacks. Several fields may share one.
type sourceSecret struct {
	name    string
	data    map[string][]byte
	missing []string
}

// readSecrets returns the Secrets that a spec names. If any cannot be read, it returns none.
func (r *reconciler) readSecrets(ctx context.Context, namespace string, spec *v1beta1.HostedClusterSpec) ([]sourceSecret, error) {
	var sources []sourceSecret
	for _, ref := range references(spec) {
		i := slices.IndexFunc(sources, func(s sourceSecret) bool { return s.name == ref.name })
		if i < 0 {
			i, sources = len(sources), append(sources, sourceSecret{name: ref.name, data: map[string][]byte{}})
		}
		secret := &corev1.Secret{}
		switch err := r.client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ref.name}, secret); {
		case apierrors.IsNotFound(err):
			sources[i].missing = append(sources[i].missing, fmt.Sprintf("%s: Secret %q does not exist", ref.field, ref.name))
		case err != nil:
			return nil, fmt.Errorf("reading Secret %s/%s: %w", namespace, ref.name, err)
		default:
			sources[i].take(ref, secret)
		}
	}
	return sources, nil
}

func (s *sourceSecret) take(ref reference, secret *corev1.Secret) {
	var absent []string
	keys := ref.keys(secret)
	if len(keys) == 0 {
		s.missing = append(s.missing, fmt.Sprintf("%s: Secret %q is empty", ref.field, ref.name))
	}
	for _, key := range keys {
		if s.data[key] = secret.Data[key]; len(s.data[key]) == 0 {
			absent = append(absent, key)
		}
	}
	if len(absent) > 0 {
		s.missing = append(s.missing, fmt.Sprintf("%s: Secret %q has no key %s", ref.field, ref.name, strings.Join(absent, ", ")))
	}
}

func referencesResolved(sources []sourceSecret, readErr error) metav1.Condition {
	if readErr != nil {
		return status.Unknown(v1beta1.ReferencesResolved, readErr.Error())
	}
	var missing []string
	for _, s := range sources {
		missing = append(missing, s.missing...)
	}
	if len(missing) > 0 {
		return metav1.Condition{Type: v1beta1.ReferencesResolved, Status: metav1.ConditionFalse, Reason: v1beta1.ReferencesMissingReason, Message: strings.Join(missing, "; ")}
	}
	return metav1.Condition{Type: v1beta1.ReferencesResolved, Status: metav1.ConditionTrue, Reason: v1beta1.AsExpectedReason}
}

// copySecrets copies every source that is whole. The copy of one that is not stays as it was, and goes on working.
func (r *reconciler) copySecrets(ctx context.Context, hc *v1beta1.HostedCluster, namespace string, sources []sourceSecret) error {
	var errs []error
	for _, source := range sources {
		if len(source.missing) == 0 {
			errs = append(errs, r.copySecret(ctx, hc, namespace, source))
		}
	}
	return errors.Join(errs...)
}

func (r *reconciler) copySecret(ctx context.Context, hc *v1beta1.HostedCluster, namespace string, source sourceSecret) error {
	wanted := &corev1.Secret{Namespace: namespace, Name: source.name, Type: corev1.SecretTypeOpaque, Data: source.data}
	if _, pulls := source.data[corev1.DockerConfigJsonKey]; pulls {
		wanted.Type = corev1.SecretTypeDockerConfigJson // The kubelet ignores a pull secret of another type.
	}
	copied, err := apply.Object(ctx, r.client, owner(hc), wanted, func(existing *corev1.Secret) {
		if existing.Type == wanted.Type {
			existing.Data = wanted.Data
		}
	})
	if err != nil || copied.Type == wanted.Type {
		return err
	}
	// A Secret's type cannot change, so the copy is replaced, once a dry run shows that the new one is valid.
	if err := r.client.Create(ctx, wanted.DeepCopy(), client.DryRunAll); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	if err := r.client.Remove(ctx, copied); err != nil {
		return err
	}
	_, err = apply.Object(ctx, r.client, owner(hc), wanted, func(*corev1.Secret) {})
	return err
}

// pruneSecrets deletes the copies that nothing names any more. An HCPEtcdCluster follows the spec with some delay,
// and keeps its Secret until then.
func (r *reconciler) pruneSecrets(ctx context.Context, hc *v1beta1.HostedCluster, hcp *v1beta1.HostedControlPlane) error {
	var copies corev1.SecretList
	var etcds v1beta1.HCPEtcdClusterList
	if err := errors.Join(
		r.client.List(ctx, &copies, client.InNamespace(hcp.Namespace), client.MatchingLabels(apply.Managed)),
		r.client.List(ctx, &etcds, client.InNamespace(hcp.Namespace)),
	); err != nil {
		return fmt.Errorf("looking for unused Secrets: %w", err)
	}
	var errs []error
	for _, secret := range copies.Items {
		used := namesSecret(&hcp.Spec, secret.Name) || slices.ContainsFunc(etcds.Items, func(etcd v1beta1.HCPEtcdCluster) bool {
			return namesSecret(&v1beta1.HostedClusterSpec{Etcd: etcd.Spec}, secret.Name)
		})
		if !used && owner(hc).Owns(&secret) {
			errs = append(errs, r.client.Remove(ctx, &secret))
		}
	}
	return errors.Join(errs...)
}
