package apply

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// WithSpec is Object for a kind whose content is its spec, which of points at.
func WithSpec[T client.Object, S any](ctx context.Context, c Client, owner Owner, wanted T, of func(T) *S) (T, error) {
	spec := *of(wanted)
	return Edit(ctx, c, owner, wanted, func(obj T) error {
		Spec(obj, of(obj), spec)
		return nil
	})
}

// Service leaves alone the addresses and ports that were assigned, and what others have set. It adds a user's labels
// and annotations.
func Service(ctx context.Context, c Client, owner Owner, wanted *corev1.Service, extraLabels, extraAnnotations map[string]string) (*corev1.Service, error) {
	own := wanted.DeepCopy()
	return Edit(ctx, c, owner, wanted, func(service *corev1.Service) error {
		Extra(service, extraLabels, extraAnnotations)
		service.Labels = labels.Merge(service.Labels, own.Labels)
		spec := &service.Spec
		spec.Type = cmp.Or(own.Spec.Type, spec.Type)
		for i, port := range own.Spec.Ports {
			if i < len(spec.Ports) && port.NodePort == 0 && spec.Type != corev1.ServiceTypeClusterIP {
				own.Spec.Ports[i].NodePort = spec.Ports[i].NodePort
			}
		}
		spec.Ports, spec.Selector, spec.PublishNotReadyAddresses = own.Spec.Ports, own.Spec.Selector, own.Spec.PublishNotReadyAddresses
		return nil
	})
}

// Secret is Edit for a Secret's data. It returns the data that the Secret then has.
func Secret(ctx context.Context, c Client, owner Owner, meta metav1.ObjectMeta, change func(data map[string][]byte) error) (map[string][]byte, error) {
	secret, err := Edit(ctx, c, owner, &corev1.Secret{ObjectMeta: meta}, func(secret *corev1.Secret) error {
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		return change(secret.Data)
	})
	return secret.Data, err
}
