package migration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

var suspension = []string{druid.SuspendAnnotation, druid.UnprotectAnnotation}

// advance does the work of the phase, any of which can be repeated, and enters the next once that is done. It returns what
// it is waiting for.
func (m *migration) advance(ctx context.Context) (message string, _ error) {
	hold, err := m.holding(ctx)
	if err != nil {
		return "", err
	}
	gone := m.etcd == nil || m.etcd.GetDeletionTimestamp() != nil
	doomed := m.cluster != nil && m.cluster.DeletionTimestamp != nil
	switch phase := m.record.Phase; {
	case (phase == adopting || phase == handingBack) && hold.restarted && !doomed:
		return "The first member has restarted. There is no way back now.", m.enter(ctx, rolling)
	case phase == handingBack && gone && hold.owned && !doomed:
		return "", m.enter(ctx, releasing) // The garbage collector would take what is given back.
	case phase == handingBack:
		return "Giving everything back to etcd-druid.", m.handBack(ctx)
	case (phase == suspending || phase == backingUp) && (gone || m.etcd.GetGeneration() != m.record.Generation):
		return "The Etcd has changed.", m.enter(ctx, handingBack)
	case !gone && (druid.Request(m.etcd) != druid.Migrate || doomed) && slices.Contains(reversible, phase):
		return "The request has been taken back.", m.enter(ctx, handingBack)
	case m.cluster == nil && phase != suspending && phase != backingUp:
		return "", errors.New("the HCPEtcdCluster has been deleted")
	}
	if err := m.keepDruidAway(ctx); err != nil {
		return "", err
	}
	return m.work(ctx, hold.rolled)
}

var reversible = []phase{suspending, backingUp, releasing, adopting}

func (m *migration) work(ctx context.Context, rolled int) (message string, _ error) {
	switch m.record.Phase {
	case suspending:
		// etcd-druid may have begun something since the check.
		if _, _, err := m.settled(ctx); err != nil {
			return "", err
		}
		return "etcd-druid is suspended.", m.enter(ctx, backingUp)
	case backingUp:
		return m.backUp(ctx)
	case releasing:
		return "The HCPEtcdCluster has the members.", m.release(ctx)
	case adopting, rolling:
		want, observed := *m.cluster.Spec.Managed.Replicas, m.cluster.Status
		if rolled == int(want) && observed.UpdatedReplicas == want && meta.IsStatusConditionTrue(observed.Conditions, v1beta1.AllMembersReady) {
			return "Every member is Holdfast's.", m.enter(ctx, cleaningUp)
		}
		return fmt.Sprintf("%d of %d pods are Holdfast's. %s", rolled, want, observed.LastOperation.Description), m.hold(ctx, false)
	case cleaningUp:
		if err := m.cleanUp(ctx); err != nil {
			return "", err
		}
		return m.farewell(), m.enter(ctx, migrated)
	}
	return m.farewell(), nil
}

func (m *migration) farewell() string { return m.summary() + " This Etcd can be deleted." }

// holding is how far the HCPEtcdCluster has got with the StatefulSet.
type holding struct {
	// rolled counts the pods that were made from Holdfast's template. restarted includes one that is about to be.
	rolled           int
	owned, restarted bool
}

func (m *migration) holding(ctx context.Context) (h holding, err error) {
	if m.cluster == nil {
		return h, nil
	}
	pods, err := m.pods(ctx, m.cluster)
	set := find[appsv1.StatefulSet](ctx, m, m.key.Name, &err)
	untouched := 0
	for _, pod := range pods {
		if pod.Annotations[etcd.RevisionAnnotation] != "" {
			h.rolled++
		} else if pod.DeletionTimestamp == nil {
			untouched++
		}
	}
	if h.owned = set != nil && etcd.For(m.cluster).Owner().Owns(set); h.owned {
		h.restarted = set.Spec.Template.Annotations[etcd.RevisionAnnotation] != "" && untouched < int(*m.record.Spec.Managed.Replicas)
	}
	return h, err
}

// keepDruidAway is done in every pass, since a GitOps tool may undo it. The finalizer goes before any part is released:
// with it, deleting the Etcd would delete the StatefulSet even then.
func (m *migration) keepDruidAway(ctx context.Context) error {
	return m.editEtcd(ctx, func(annotations map[string]string) {
		for _, annotation := range append([]string{druid.BegunAnnotation}, suspension...) {
			if _, set := annotations[annotation]; !set {
				annotations[annotation] = "true"
			}
		}
		if m.record.Phase != suspending && m.record.Phase != backingUp {
			controllerutil.RemoveFinalizer(m.etcd, druid.Finalizer)
		}
	})
}

func (m *migration) editEtcd(ctx context.Context, change func(annotations map[string]string)) error {
	if m.etcd == nil {
		return nil
	}
	return m.client.EditMeta(ctx, m.etcd, func() {
		annotations := labels.Merge(m.etcd.GetAnnotations(), nil)
		change(annotations)
		m.etcd.SetAnnotations(annotations)
	})
}

// backUp also shows that the HCPEtcdCluster reaches the same etcd, and that every member is still healthy.
func (m *migration) backUp(ctx context.Context) (message string, err error) {
	if m.cluster == nil {
		wanted := &v1beta1.HCPEtcdCluster{ObjectMeta: m.meta(m.key.Name), Spec: m.record.Spec}
		wanted.Annotations = map[string]string{naming.MigratingAnnotation: "true", naming.HeldAnnotation: "true", naming.EtcdClusterIDAnnotation: m.record.ClusterID}
		_, err := apply.Object(ctx, m.client, m.owner(), wanted, func(*v1beta1.HCPEtcdCluster) {})
		return "Making the HCPEtcdCluster.", err
	}
	needed := []string{v1beta1.AllMembersReady}
	if policy := m.cluster.Spec.BackupPolicy; policy != nil && policy.ChangeLog.Mode == v1beta1.Enabled {
		needed = append(needed, v1beta1.FullSnapshotBackupReady, v1beta1.DeltaSnapshotBackupReady)
	} else if policy != nil {
		needed = append(needed, v1beta1.FullSnapshotBackupReady)
	}
	for _, conditionType := range needed {
		if c := status.Relay(m.cluster, m.cluster.Status.Conditions, conditionType, conditionType); c.Status != metav1.ConditionTrue {
			return fmt.Sprintf("Waiting for the HCPEtcdCluster's %s: %s", conditionType, c.Message), nil
		}
	}
	if found := string(m.cluster.Status.ClusterID); found != m.record.ClusterID {
		return "", fmt.Errorf("the members are now in cluster %s, not %s", found, m.record.ClusterID)
	}
	if m.record.Originals, err = m.readParts(ctx); err != nil {
		return "", err
	}
	return "The members are healthy, and backed up as the Etcd asks.", m.enter(ctx, releasing)
}

// hold keeps the HCPEtcdCluster's controller from changing the members or their parts, or lets it.
func (m *migration) hold(ctx context.Context, held bool) error {
	return m.client.EditMeta(ctx, m.cluster, func() {
		if delete(m.cluster.Annotations, naming.HeldAnnotation); held {
			metav1.SetMetaDataAnnotation(&m.cluster.ObjectMeta, naming.HeldAnnotation, "true")
		}
	})
}

// handBack ends with the Etcd's annotations, so that etcd-druid finds its parts as it left them.
func (m *migration) handBack(ctx context.Context) error {
	if m.cluster != nil {
		if m.cluster.Annotations[naming.HeldAnnotation] == "" {
			return m.hold(ctx, true) // The next pass sees whether a pod went meanwhile.
		}
		if err := m.restoreParts(ctx); err != nil {
			return err
		}
		if m.etcd != nil {
			return m.removeCluster(ctx)
		}
	}
	if err := m.editEtcd(ctx, func(annotations map[string]string) {
		maps.DeleteFunc(annotations, func(key, _ string) bool { return slices.Contains(m.record.Added, key) })
		if m.record.Finalized && m.etcd.GetDeletionTimestamp() == nil {
			controllerutil.AddFinalizer(m.etcd, druid.Finalizer)
		}
	}); err != nil {
		return err
	}
	if err := client.IgnoreNotFound(m.client.Delete(ctx, m.configMap())); err != nil {
		return err
	}
	m.record.Phase = handedBack
	return m.removeCluster(ctx)
}

// removeCluster deletes one that is held, and so has no parts of the members. Their backups are etcd-druid's affair again.
func (m *migration) removeCluster(ctx context.Context) error {
	if m.cluster == nil || m.cluster.Annotations[naming.HeldAnnotation] == "" {
		return nil
	}
	if err := m.client.EditMeta(ctx, m.cluster, func() { m.cluster.Annotations[v1beta1.SkipFinalFlushAnnotation] = "" }); err != nil {
		return err
	}
	return m.client.Remove(ctx, m.cluster)
}
