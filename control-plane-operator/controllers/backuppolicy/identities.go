package backuppolicy

import (
	"bytes"
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// keepIdentities adds the private keys that the spec names to those that it has named before, which older backups need.
// Once it names none, they are all deleted.
func (p *pass) keepIdentities(ctx context.Context) error {
	name, meta := p.cluster.Spec.BackupConfig().Age.IdentitySecret.Name, p.meta(naming.EtcdOf(p.cluster).IdentitiesSecret())
	if name == "" {
		p.identities = nil
		return p.dropIdentities(ctx)
	}
	var source corev1.Secret
	if err := p.client.Find(ctx, client.ObjectKey{Namespace: meta.Namespace, Name: name}, &source); err != nil {
		return fmt.Errorf("reading backup.age.identitySecret: %w", err)
	}
	files := map[string][]byte{}
	for key, file := range source.Data {
		var keys crypt.Keyring
		if err := keys.AddIdentities(bytes.NewReader(file)); err != nil {
			return fmt.Errorf("key %q of Secret %q: %w", key, name, err)
		}
		files[apply.Hash(keys.PublicKeys())] = file
	}
	if len(files) == 0 {
		return fmt.Errorf("the Secret %q holds no age private key", name)
	}
	all, err := apply.Secret(ctx, p.client, p.owner(), meta, func(data map[string][]byte) error {
		maps.Copy(data, files)
		return nil
	})
	if err == nil {
		if len(all) != len(p.identities) {
			p.keysChanged = p.now
		}
		p.identities = all
	}
	return err
}

// dropIdentities does nothing while the spec names any, even without a policy: the old backups are still there.
func (p *pass) dropIdentities(ctx context.Context) error {
	if p.cluster.Spec.BackupConfig().Age.IdentitySecret.Name != "" {
		return nil
	}
	kept := &corev1.Secret{}
	if err := p.client.Get(ctx, client.ObjectKey{Namespace: p.cluster.Namespace, Name: naming.EtcdOf(p.cluster).IdentitiesSecret()}, kept); err != nil || !p.owner().Owns(kept) {
		return client.IgnoreNotFound(err)
	}
	return p.client.Remove(ctx, kept)
}
