package migration

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/apply"
)

// phase is a step, and the reason of the Etcd's condition.
type phase string

const (
	suspending phase = "Suspending"
	// backingUp has a held HCPEtcdCluster watch the members, and its policy back them up.
	backingUp phase = "BackingUp"
	releasing phase = "Releasing"
	// adopting lasts until the first pod has been replaced. Until then the migration can be taken back.
	adopting    phase = "Adopting"
	rolling     phase = "Rolling"
	cleaningUp  phase = "CleaningUp"
	migrated    phase = "Migrated"
	handingBack phase = "HandingBack"
)

const recordKey = "migration.yaml"

// record is stored before it is acted on.
type record struct {
	Phase   phase     `json:"phase"`
	EtcdUID types.UID `json:"etcdUID"`
	// Generation and Secrets are the Etcd's, when Spec was made from it.
	Generation int64            `json:"generation"`
	Secrets    []string         `json:"secrets,omitempty"`
	ClusterID  string           `json:"clusterID"`
	Spec       v1beta1.EtcdSpec `json:"spec"`
	Notes      []string         `json:"notes,omitempty"`
	// Added are the annotations of etcd-druid that the Etcd did not have, and Finalized says that it had the finalizer.
	Added     []string `json:"added,omitempty"`
	Finalized bool     `json:"finalized,omitempty"`
	// Originals are the parts as they were before any was released.
	Originals parts `json:"originals,omitzero"`
}

func (m *migration) owner() apply.Owner { return apply.Owner("migration of Etcd " + m.key.Name) }

func (m *migration) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.key.Namespace, Name: name}
}

func (m *migration) configMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: m.meta(m.key.Name + "-migration")}
}

func (m *migration) load(ctx context.Context) error {
	stored, cluster := m.configMap(), &v1beta1.HCPEtcdCluster{}
	if err := errors.Join(client.IgnoreNotFound(m.client.Get(ctx, client.ObjectKeyFromObject(stored), stored)), client.IgnoreNotFound(m.client.Get(ctx, m.key, cluster))); err != nil {
		return err
	}
	if m.owner().Owns(cluster) {
		m.cluster = cluster
	}
	if !m.owner().Owns(stored) {
		return nil
	}
	if err := yaml.Unmarshal([]byte(stored.Data[recordKey]), &m.record); err != nil {
		return fmt.Errorf("ConfigMap %s: %w", stored.Name, err)
	}
	if m.etcd != nil && m.etcd.GetUID() != m.record.EtcdUID {
		m.etcd = nil
	}
	return nil
}

// enter stores the record in a phase. Once there is no way back, it goes when the cluster does.
func (m *migration) enter(ctx context.Context, next phase) error {
	updated, stored := m.record, m.configMap()
	if updated.Phase = next; next == rolling {
		updated.Originals, stored.OwnerReferences = parts{}, etcd.For(m.cluster).Meta("").OwnerReferences
	}
	_, err := apply.Edit(ctx, m.client, m.owner(), stored, func(stored *corev1.ConfigMap) error {
		text, err := yaml.Marshal(updated)
		stored.Data = map[string]string{recordKey: string(text)}
		return err
	})
	if err == nil {
		m.record = updated
	}
	return err
}
