package hostedcontrolplane

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/keyring"
	"github.com/hcp-holdfast/holdfast/internal/pki"
)

// rewritePage is how many Secrets one pass writes again.
const rewritePage = 100

// rewriteProgress is the token of the next page, in a round under that key.
type rewriteProgress struct{ key, next string }

// applyEncryption returns the API server's file, or nil if there is none that it could start on. Its Secret has no
// owner, since the keys must last as long as the volumes.
func (p *pass) applyEncryption(ctx context.Context) ([]byte, error) {
	keys := p.hcp.Spec.SecretEncryption.AESCBC
	active, activeErr := p.readKey(ctx, "activeKey", keys.ActiveKey)
	backup, backupErr := p.readKey(ctx, "backupKey", keys.BackupKey)
	refusal := errors.Join(activeErr, backupErr)
	var rewriteErr error
	data, err := apply.Secret(ctx, p.client, p.owner, metav1.ObjectMeta{Namespace: p.hcp.Namespace, Name: kube.EncryptionSecret}, func(data map[string][]byte) error {
		ring, err := keyring.Parse(data[kube.EncryptionKey])
		switch {
		case err != nil:
			return fmt.Errorf("key %s of Secret %s: %w", kube.EncryptionKey, kube.EncryptionSecret, err)
		case refusal != nil && len(ring) == 0:
			return refusal
		case refusal != nil:
			return nil //nolint:nilerr // The keys stay as they are, and the caller gets the refusal.
		}
		loaded := apply.Hash(data[kube.EncryptionKey])
		settled := p.apiServer.rolledOut() && !slices.ContainsFunc(p.apiServer.pods, func(pod corev1.Pod) bool { return pod.Annotations[kube.EncryptionAnnotation] != loaded })
		next := ring.Toward(active, backup, settled, p.apiServer.deployment == nil && len(p.apiServer.pods) == 0)
		switch {
		case active == keyring.Plain || len(ring) > 0 && ring[0] != next[0]:
			delete(data, kube.RewrittenKey)
		case settled && p.apiServer.serving() && slices.Equal(ring, next) && string(data[kube.RewrittenKey]) != active.Name():
			if rewriteErr = p.rewrite(ctx, active.Name()); rewriteErr == nil && !p.morePages {
				data[kube.RewrittenKey] = []byte(active.Name())
			}
		}
		data[kube.EncryptionKey], err = next.Config()
		return err
	})
	if err != nil {
		return nil, err
	}
	if refusal == nil && active != keyring.Plain && string(data[kube.RewrittenKey]) != active.Name() {
		p.encrypting = "Not every Secret is encrypted with the active key yet."
	}
	return data[kube.EncryptionKey], errors.Join(refusal, rewriteErr)
}

func (p *pass) readKey(ctx context.Context, field string, ref v1beta1.SecretReference) (key keyring.Key, err error) {
	if ref.Name == "" {
		return keyring.Plain, nil
	}
	var secret corev1.Secret
	if err = p.client.Find(ctx, client.ObjectKey{Namespace: p.hcp.Namespace, Name: ref.Name}, &secret); err == nil {
		key, err = keyring.ParseKey(secret.Data[v1beta1.AESCBCKeySecretKey])
	}
	if err != nil {
		return key, fmt.Errorf("secretEncryption.aescbc.%s: key %q of Secret %q: %w", field, v1beta1.AESCBCKeySecretKey, ref.Name, err)
	}
	return key, nil
}

// rewrite updates the next page of Secrets without changing them, at which the API server encrypts them anew.
func (p *pass) rewrite(ctx context.Context, key string) error {
	from := p.rewriting
	p.rewriting = rewriteProgress{}
	if from.key != key {
		from.next = ""
	}
	admin := pki.Stored(p.pki, "admin")
	hosted, err := corev1client.NewForConfig(&rest.Config{
		Host: urlOf(v1beta1.APIEndpoint{Host: p.service.Spec.ClusterIP, Port: kube.Port}), QPS: -1, Timeout: 20 * time.Second,
		CAData: pki.Stored(p.pki, "ca").Cert, CertData: admin.Cert, KeyData: admin.Key,
	})
	if err != nil {
		return err
	}
	page, err := hosted.Secrets(metav1.NamespaceAll).List(ctx, metav1.ListOptions{Limit: rewritePage, Continue: from.next})
	if err != nil {
		return fmt.Errorf("listing the hosted cluster's Secrets, to encrypt them: %w", err)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for _, secret := range page.Items {
		group.Go(func() error {
			// After a conflict, someone else has written it under the active key.
			if _, err := hosted.Secrets(secret.Namespace).Update(ctx, &secret, metav1.UpdateOptions{}); client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
				return fmt.Errorf("encrypting the hosted cluster's Secret %s/%s: %w", secret.Namespace, secret.Name, err)
			}
			return nil
		})
	}
	if err = group.Wait(); err == nil {
		p.rewriting, p.morePages = rewriteProgress{key: key, next: page.Continue}, page.Continue != ""
	}
	return err
}
