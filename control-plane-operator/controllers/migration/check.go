package migration

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/druid"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// The reasons of the condition before anything has changed.
const (
	blocked      = "Blocked"
	waiting      = "Waiting"
	dryRunPassed = v1beta1.DryRunSucceededReason
)

// newest35 takes the place of a 3.5 that is older than any that Holdfast runs.
const newest35 = "3.5.36"

// notYet is an obstacle that etcd-druid is about to clear.
type notYet struct{ error }

// consider reports what a migration would do, and begins it if that is asked for and nothing stands in the way.
func (m *migration) consider(ctx context.Context) error {
	if m.etcd == nil {
		if m.cluster == nil || m.cluster.Annotations[naming.HeldAnnotation] != "" {
			return m.removeCluster(ctx)
		}
		return m.client.EditMeta(ctx, m.cluster, func() { delete(m.cluster.Annotations, naming.MigratingAnnotation) })
	}
	request := druid.Request(m.etcd)
	switch {
	case request == "":
		return m.editEtcd(ctx, func(annotations map[string]string) { delete(annotations, druid.BegunAnnotation) })
	case request != druid.Migrate && request != druid.DryRun:
		return m.report(ctx, blocked, "", fmt.Errorf("%s must be %q or %q", v1beta1.MigrateAnnotation, druid.Migrate, druid.DryRun))
	}
	err := m.check(ctx)
	if _, soon := errors.AsType[notYet](err); soon {
		return m.report(ctx, waiting, err.Error(), nil)
	} else if err != nil {
		return m.report(ctx, blocked, "Nothing has been changed.", err)
	} else if request == druid.DryRun {
		return m.report(ctx, dryRunPassed, m.summary(), nil)
	}
	if err := m.editEtcd(ctx, func(annotations map[string]string) { annotations[druid.BegunAnnotation] = "true" }); err != nil {
		return err
	}
	m.record.EtcdUID, m.record.Finalized = m.etcd.GetUID(), controllerutil.ContainsFinalizer(m.etcd, druid.Finalizer)
	m.record.Generation, m.record.Secrets = m.etcd.GetGeneration(), druid.Secrets(m.etcd)
	for _, annotation := range suspension {
		if _, had := m.etcd.GetAnnotations()[annotation]; !had {
			m.record.Added = append(m.record.Added, annotation)
		}
	}
	if err := m.enter(ctx, suspending); err != nil {
		return err
	}
	return m.report(ctx, string(suspending), m.summary(), nil)
}

func (m *migration) summary() string {
	managed := m.record.Spec.Managed
	return strings.Join(append([]string{fmt.Sprintf("HCPEtcdCluster %s runs the %d members of cluster %s on etcd %s.", m.key.Name, *managed.Replicas, m.record.ClusterID, managed.Version)}, m.record.Notes...), " ")
}

// check changes nothing, and fills in the record's spec, notes and cluster ID.
func (m *migration) check(ctx context.Context) error {
	source, set, err := m.settled(ctx)
	if err != nil {
		return err
	}
	credentials := &corev1.Secret{}
	if store := source.Spec.Backup.Store; store != nil && store.Secret.Name != "" {
		if err := m.client.Get(ctx, client.ObjectKey{Namespace: m.key.Namespace, Name: store.Secret.Name}, credentials); err != nil {
			return fmt.Errorf("reading the store's credentials: %w", err)
		}
	}
	converted := druid.Convert(source, set, credentials.Data)
	if len(converted.Refusals) > 0 {
		return errors.Join(converted.Refusals...)
	}
	// The API server checks the spec, and fills in its defaults.
	cluster := &v1beta1.HCPEtcdCluster{ObjectMeta: m.meta(m.key.Name), Spec: converted.Spec}
	if err := m.client.Create(ctx, cluster, client.DryRunAll); err != nil {
		return fmt.Errorf("its HCPEtcdCluster cannot be made: %w", err)
	}
	m.record.Spec, m.record.Notes = cluster.Spec, converted.Notes
	if err := checkLayout(naming.EtcdOf(cluster), set); err != nil {
		return err
	}
	return errors.Join(m.checkMembers(ctx, cluster), m.checkStore(ctx, cluster, credentials))
}

// settled fails while etcd-druid has a change to make, or to finish.
func (m *migration) settled(ctx context.Context) (source druid.Etcd, set *appsv1.StatefulSet, err error) {
	set = &appsv1.StatefulSet{}
	if source, err = druid.Parse(m.etcd); err == nil {
		err = m.client.Get(ctx, m.key, set)
	}
	observed := set.Status
	switch {
	case err != nil:
	case m.etcd.GetDeletionTimestamp() != nil:
		err = errors.New("the Etcd is being deleted")
	case !metav1.IsControlledBy(set, m.etcd):
		err = errors.New("the StatefulSet of that name is not this Etcd's")
	case source.Status.LastOperation.State == "Processing" || cmp.Or(source.Status.ObservedGeneration, m.etcd.GetGeneration()) < m.etcd.GetGeneration():
		err = notYet{errors.New("Waiting for etcd-druid to carry out the Etcd's spec.")} //nolint:staticcheck // It is a condition's message.
	case observed.ObservedGeneration < set.Generation || *set.Spec.Replicas != source.Spec.Replicas || observed.Replicas != source.Spec.Replicas ||
		observed.UpdatedReplicas != observed.Replicas || set.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType && observed.CurrentRevision != observed.UpdateRevision:
		err = notYet{errors.New("Waiting for the StatefulSet's rollout to finish.")} //nolint:staticcheck // It is a condition's message.
	}
	return source, set, err
}

// checkLayout looks at what cannot be changed in a StatefulSet, or while its pods run.
func checkLayout(names naming.Etcd, set *appsv1.StatefulSet) error {
	selector, err := metav1.LabelSelectorAsSelector(set.Spec.Selector)
	if err != nil || names.Name != set.Name || set.Spec.ServiceName != names.PeerService() || set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement ||
		!selector.Matches(names.Selector()) || !names.Selector().AsSelector().Matches(labels.Set(set.Spec.Template.Labels)) {
		return fmt.Errorf("its StatefulSet is not as a current etcd-druid makes it: it needs a name of at most 52 characters, the Service %s, parallel pods, and the labels %s",
			names.PeerService(), names.Selector())
	}
	return nil
}

// checkMembers reaches them as the HCPEtcdCluster will, and takes their version.
func (m *migration) checkMembers(ctx context.Context, cluster *v1beta1.HCPEtcdCluster) error {
	manifests, spec := etcd.For(cluster), cluster.Spec.Managed
	domains, err := etcdtls.Supplied(ctx, m.client, manifests.Etcd, spec.TLS, time.Now())
	pods, podsErr := m.pods(ctx, cluster)
	if err := cmp.Or(err, podsErr); err != nil {
		return err
	}
	access := etcdaccess.OfPods(cluster, member.Config{Patient: true}, pods)
	if access.TLS, err = etcdtls.Config(etcdtls.ForClients(domains.Client)); err != nil {
		return err
	}
	survey := access.Probe(ctx)
	healthy, err := survey.Healthy()
	if err == nil && len(healthy) != int(*spec.Replicas) {
		err = fmt.Errorf("%w: %d of its %d members are healthy. %s", member.ErrUnhealthy, len(healthy), *spec.Replicas, survey.Faults())
	}
	if err != nil {
		return err
	}
	for _, probe := range healthy {
		if len(probe.Alarms) > 0 || probe.Version != healthy[0].Version {
			return fmt.Errorf("%w: %s runs %s beside %s, with the alarms %v", member.ErrUnhealthy, probe.Endpoint, probe.Version, healthy[0].Version, probe.Alarms)
		}
	}
	if m.record.ClusterID, spec.Version = etcdplan.Hex(healthy[0].ClusterID), healthy[0].Version; etcdplan.Supported(spec.Version) != nil {
		if etcdplan.Minor(spec.Version) != 5 {
			return etcdplan.Supported(spec.Version)
		}
		spec.Version = newest35
	}
	return checkSeats(ctx, member.Admin{Config: access, Endpoint: healthy[0].Endpoint}, manifests)
}

func checkSeats(ctx context.Context, admin member.Admin, manifests etcd.Manifests) error {
	ctx, cancel := context.WithTimeout(ctx, member.DefaultTimeout)
	defer cancel()
	seats, err := admin.Seats(ctx)
	var found, wanted []string
	for _, seat := range seats {
		found = append(found, seat.Name+"="+seat.PeerURL)
	}
	for ordinal := range int(*manifests.Spec.Replicas) {
		wanted = append(wanted, manifests.InitialCluster(ordinal))
	}
	if slices.Sort(found); err == nil && !slices.Equal(found, wanted) {
		return fmt.Errorf("etcd's members are %v, not %v", found, wanted)
	}
	return err
}

func (m *migration) checkStore(ctx context.Context, cluster *v1beta1.HCPEtcdCluster, credentials *corev1.Secret) error {
	if cluster.Spec.BackupPolicy == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	var to destination.Destination
	binding, err := destination.Bind(cluster.Spec.BackupPolicy.Storage, v1beta1.HCPEtcdBackupConfig{})
	if err == nil {
		to, err = binding.Open(credentials, m.pod)
	}
	if err == nil {
		_, err = to.Repository.Store.List(ctx, "")
	}
	if err != nil {
		return fmt.Errorf("its store cannot be used: %w", err)
	}
	m.record.Notes = slices.Insert(m.record.Notes, 0, "Its backups go to "+to.Repository.Store.URL("")+", and the old ones stay where they are.")
	return nil
}

func (m *migration) pods(ctx context.Context, cluster *v1beta1.HCPEtcdCluster) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := m.client.List(ctx, &pods, client.InNamespace(m.key.Namespace), client.MatchingLabels(naming.EtcdOf(cluster).Selector()))
	return pods.Items, err
}
