// Package recovery moves a control plane's keys into a recovery bundle, and back out of one.
package recovery

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/keyring"
)

// roots are the keys of the PKI Secret from which all the others can be made again.
var roots = []string{"ca.crt", "ca.key", "front-proxy-ca.crt", "front-proxy-ca.key", "service-account.key"}

// ControlPlane returns the one that an etcd serves, or nil.
func ControlPlane(ctx context.Context, c client.Reader, cluster *v1beta1.HCPEtcdCluster) (*v1beta1.HostedControlPlane, error) {
	owner := metav1.GetControllerOf(cluster)
	if owner == nil || owner.Kind != "HostedControlPlane" {
		return nil, nil
	}
	hcp := &v1beta1.HostedControlPlane{}
	return hcp, c.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: owner.Name}, hcp)
}

// Read returns nil for an etcd without a control plane, or whose keys have yet to be made.
func Read(ctx context.Context, c client.Reader, cluster *v1beta1.HCPEtcdCluster) (*bundle.Bundle, error) {
	hcp, err := ControlPlane(ctx, c, cluster)
	if hcp == nil || err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	var pki, encryption corev1.Secret
	for name, secret := range map[string]*corev1.Secret{kube.PKISecret: &pki, kube.EncryptionSecret: &encryption} {
		if err := c.Get(ctx, client.ObjectKey{Namespace: hcp.Namespace, Name: name}, secret); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
	}
	b := &bundle.Bundle{PKI: map[string][]byte{}, EncryptionConfig: encryption.Data[kube.EncryptionKey]}
	for _, name := range roots {
		b.PKI[name] = pki.Data[name]
	}
	names, namesErr := KeyNames(b)
	b.Fingerprint = apply.Hash(append(names, apply.HashKeys(pki.Data, "ca.crt", "front-proxy-ca.crt")))
	// Where the cluster once came from is no part of rebuilding it, and the URL may be signed.
	if managed := hcp.Spec.Etcd.Managed; managed != nil {
		managed.Storage.RestoreSnapshotURL, managed.Storage.RestoreFrom = nil, nil
	}
	b.Spec, err = json.Marshal(hcp.Spec)
	return b, errors.Join(err, namesErr)
}

func ringOf(bundles []*bundle.Bundle) (all keyring.Ring, _ error) {
	for _, b := range bundles {
		ring, err := keyring.Parse(b.EncryptionConfig)
		if err != nil {
			return nil, err
		}
		all = all.With(ring...)
	}
	return all, nil
}

// KeyNames lists the bundles' encryption keys as values in etcd name them.
func KeyNames(bundles ...*bundle.Bundle) (names []string, _ error) {
	ring, err := ringOf(bundles)
	for _, key := range ring {
		names = append(names, "aescbc:v1:"+key.Name())
	}
	slices.Sort(names)
	return names, err
}

// AddKeys lets the API server read with the bundles' keys, and has every Secret written anew under its own.
func AddKeys(ctx context.Context, c apply.Client, hcp *v1beta1.HostedControlPlane, bundles []*bundle.Bundle) error {
	return edit(ctx, c, hcp, kube.EncryptionSecret, func(data map[string][]byte) error {
		ring, err := ringOf(slices.Insert(slices.Clone(bundles), 0, &bundle.Bundle{EncryptionConfig: data[kube.EncryptionKey]}))
		if delete(data, kube.RewrittenKey); err == nil {
			data[kube.EncryptionKey], err = ring.Config()
		}
		return err
	})
}

// ReusePKI gives the control plane a bundle's CAs. Its controller then issues every certificate anew.
func ReusePKI(ctx context.Context, c apply.Client, hcp *v1beta1.HostedControlPlane, b *bundle.Bundle) error {
	return edit(ctx, c, hcp, kube.PKISecret, func(data map[string][]byte) error {
		maps.Copy(data, b.PKI)
		return nil
	})
}

func edit(ctx context.Context, c apply.Client, hcp *v1beta1.HostedControlPlane, name string, change func(map[string][]byte) error) error {
	_, err := apply.Secret(ctx, c, kube.Owner(hcp), metav1.ObjectMeta{Namespace: hcp.Namespace, Name: name}, change)
	return err
}
