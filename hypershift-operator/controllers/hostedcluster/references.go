package hostedcluster

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
)

// reference is a field that names a Secret, and the keys that it uses there.
type reference struct {
	field, name string
	keys        func(*corev1.Secret) []string
}

func references(spec *v1beta1.HostedClusterSpec) []reference {
	certificates := func(s *corev1.Secret) []string { return etcdtls.LayoutOf(s).Keys() }
	keys := func(names ...string) func(*corev1.Secret) []string {
		return func(*corev1.Secret) []string { return names }
	}
	under := func(ca v1beta1.CAReference) func(*corev1.Secret) []string {
		if ca.Name == "" {
			return certificates
		}
		return func(s *corev1.Secret) []string { return []string{etcdtls.LayoutOf(s).Cert, etcdtls.LayoutOf(s).Key} }
	}
	var refs []reference
	if unmanaged := spec.Etcd.Unmanaged; unmanaged != nil {
		refs = append(refs,
			reference{"spec.etcd.unmanaged.tls.clientSecret", unmanaged.TLS.ClientSecret.Name, certificates},
			reference{"spec.etcd.unmanaged.authSecret", unmanaged.AuthSecret.Name, keys(corev1.BasicAuthUsernameKey, corev1.BasicAuthPasswordKey)},
		)
	}
	if managed := spec.Etcd.Managed; managed != nil {
		refs = append(refs,
			reference{"spec.etcd.managed.tls.serverSecret", managed.TLS.ServerSecret.Name, under(managed.TLS.ClientCA)},
			reference{"spec.etcd.managed.tls.clientSecret", managed.TLS.ClientSecret.Name, under(managed.TLS.ClientCA)},
			reference{"spec.etcd.managed.tls.peerSecret", managed.TLS.PeerSecret.Name, under(managed.TLS.PeerCA)},
			reference{"spec.etcd.managed.tls.clientCA", managed.TLS.ClientCA.Name, keys(managed.TLS.ClientCA.Key)},
			reference{"spec.etcd.managed.tls.peerCA", managed.TLS.PeerCA.Name, keys(managed.TLS.PeerCA.Key)},
			reference{"spec.etcd.managed.pullSecret", managed.PullSecret.Name, keys(corev1.DockerConfigJsonKey)},
		)
	}
	whole := func(s *corev1.Secret) []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Data)), func(key string) bool { return len(s.Data[key]) == 0 })
	}
	if policy := spec.Etcd.BackupPolicy; policy != nil {
		refs = append(refs, reference{"spec.etcd.backupPolicy.storage", policy.Storage.CredentialsName(), whole})
	}
	if managed := spec.Etcd.Managed; managed != nil && managed.Storage.RestoreFrom != nil {
		from := managed.Storage.RestoreFrom
		refs = append(refs,
			reference{"spec.etcd.managed.storage.restoreFrom.storage", from.Storage.CredentialsName(), whole},
			reference{"spec.etcd.managed.storage.restoreFrom.identitySecret", from.IdentitySecret.Name, whole},
		)
	}
	refs = append(refs,
		reference{"backup.age.identitySecret", spec.Etcd.BackupConfig().Age.IdentitySecret.Name, whole},
		reference{"spec.pullSecret", spec.PullSecret.Name, keys(corev1.DockerConfigJsonKey)},
		reference{"spec.secretEncryption.aescbc.activeKey", spec.SecretEncryption.AESCBC.ActiveKey.Name, keys(v1beta1.AESCBCKeySecretKey)},
		reference{"spec.secretEncryption.aescbc.backupKey", spec.SecretEncryption.AESCBC.BackupKey.Name, keys(v1beta1.AESCBCKeySecretKey)},
	)
	return slices.DeleteFunc(refs, func(ref reference) bool { return ref.name == "" })
}

func namesSecret(spec *v1beta1.HostedClusterSpec, name string) bool {
	return slices.ContainsFunc(references(spec), func(ref reference) bool { return ref.name == name })
}
