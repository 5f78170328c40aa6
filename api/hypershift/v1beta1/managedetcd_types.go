package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// RenewCertificatesAnnotation, set to a new value on a HostedCluster or an HCPEtcdCluster, renews the
// certificates that Holdfast made for it at once. Without it they are renewed after two thirds of their life.
const RenewCertificatesAnnotation = "hypershift.openshift.io/renew-certificates"

// MigrateAnnotation, on an Etcd of Gardener's etcd-druid, has Holdfast take that etcd over if it is "true", and report what
// that would do if it is "dry-run".
const MigrateAnnotation = "hypershift.openshift.io/migrate"

// ManagedEtcdSpec is an etcd that Holdfast runs.
// +openshift:validation:FeatureGateAwareXValidation:featureGate=EtcdDruidMigration,rule="has(self.etcdDruidLayout) ? has(oldSelf.etcdDruidLayout) && self.etcdDruidLayout == oldSelf.etcdDruidLayout : !has(oldSelf.etcdDruidLayout)",message="etcdDruidLayout cannot be added, changed or removed"
type ManagedEtcdSpec struct {
	// replicas is the number of members: 1, 3 or 5. 0 stops them all and keeps their data. The default is 1, or 3 in a
	// HighlyAvailable HostedCluster.
	// +optional
	// +kubebuilder:validation:Enum=0;1;3;5
	Replicas *int32 `json:"replicas,omitempty"`

	// version is etcd's release, 3.5.24 to 3.7. It can be raised by one minor version at a time. A lower minor version is
	// refused in the status, unless it calls off an upgrade that has not taken hold.
	// +optional
	// +kubebuilder:default="3.6.17"
	// +kubebuilder:validation:MaxLength=8
	// +kubebuilder:validation:XValidation:rule="self.matches('^3[.](5[.](2[4-9]|[3-9][0-9])|[67][.][0-9]+)$')",message="version must be from 3.5.24 to 3.7, with a patch number, such as 3.6.17"
	// +kubebuilder:validation:XValidation:rule="!(oldSelf.startsWith('3.5.') && self.startsWith('3.7.'))",message="etcd is upgraded by one minor version at a time"
	Version string `json:"version,omitempty"`

	// image replaces etcd's official image. It must have /usr/local/bin/etcd. If its tag is a version, that takes the
	// place of the field version.
	// +optional
	Image ImageName `json:"image,omitempty"`

	// storage is each member's volume.
	// +optional
	// +kubebuilder:default={}
	Storage ManagedEtcdStorageSpec `json:"storage,omitzero"`

	// quota is the size of the database at which etcd refuses writes. The volume needs room for three times this, and 1Gi.
	// +optional
	// +kubebuilder:default="2Gi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!quantity(string(self)).isLessThan(quantity('1Mi')) && !quantity(string(self)).isGreaterThan(quantity('48Gi'))",message="quota must be between 1Mi and 48Gi"
	Quota *resource.Quantity `json:"quota,omitempty"`

	// autoCompaction is how much history etcd keeps. The default is 30 minutes.
	// +optional
	AutoCompaction EtcdAutoCompaction `json:"autoCompaction,omitzero"`

	// defragmentation is when members give the space that compaction freed back to their volumes.
	// +optional
	// +kubebuilder:default={}
	Defragmentation EtcdDefragmentation `json:"defragmentation,omitzero"`

	// metrics is Basic, or Extensive, which adds histograms of requests.
	// +optional
	// +kubebuilder:default=Basic
	Metrics EtcdMetricsLevel `json:"metrics,omitempty"`

	// ports are those that the members listen on.
	// +optional
	// +kubebuilder:default={client: 2379, peer: 2380, metrics: 2381}
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="ports cannot be changed"
	Ports EtcdPorts `json:"ports,omitzero"`

	// tls names your own certificates. Without it, Holdfast makes and renews them.
	// +optional
	TLS ManagedEtcdTLS `json:"tls,omitzero"`

	// resources are those of each member. The default requests 100m of CPU and 256Mi of memory.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// priorityClassName is that of the members' pods.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	PriorityClassName string `json:"priorityClassName,omitempty"`

	// affinity is that of the members' pods.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// topologySpreadConstraints replace the default, which spreads the members over zones and nodes where it can. One
	// without a labelSelector selects the members.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// In a HostedCluster, each of these defaults to the field of the same name in its spec.
	Placement `json:",inline"`

	// podMetadata is added to the members' pods.
	// +optional
	PodMetadata ExtraMetadata `json:"podMetadata,omitzero"`

	// clientServiceMetadata is added to the Service that clients use.
	// +optional
	ClientServiceMetadata ExtraMetadata `json:"clientServiceMetadata,omitzero"`

	// backup is the encryption that every backup of this etcd gets. A change applies to later backups only.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	Backup HCPEtcdBackupConfig `json:"backup,omitzero"`

	// etcdDruidLayout keeps what a cluster that came from etcd-druid cannot change: its pods' labels, its claims' names, and
	// the directory new.etcd on each volume. Such a cluster gets no NetworkPolicy, so that the same clients reach it as before.
	// +optional
	// +openshift:enable:FeatureGate=EtcdDruidMigration
	EtcdDruidLayout EtcdDruidLayout `json:"etcdDruidLayout,omitzero"`
}

// EtcdDruidLayout is set by a migration.
type EtcdDruidLayout struct {
	// volumeClaimTemplate starts the name of each member's claim.
	// +required
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	VolumeClaimTemplate string `json:"volumeClaimTemplate,omitempty"`
}

// ManagedEtcdStorageType is a kind of volume.
// +kubebuilder:validation:Enum=PersistentVolume
type ManagedEtcdStorageType string

// PersistentVolumeEtcdStorage gives each member a PersistentVolumeClaim.
const PersistentVolumeEtcdStorage ManagedEtcdStorageType = "PersistentVolume"

// ManagedEtcdStorageSpec is where members keep their data, and what they start with.
// +kubebuilder:validation:XValidation:rule="has(self.restoreSnapshotURL) ? has(oldSelf.restoreSnapshotURL) && self.restoreSnapshotURL == oldSelf.restoreSnapshotURL : !has(oldSelf.restoreSnapshotURL)",message="restoreSnapshotURL cannot be added, changed or removed"
// +openshift:validation:FeatureGateAwareXValidation:featureGate=HCPEtcdBackup,rule="!has(self.restoreFrom) || has(oldSelf.restoreFrom)",message="restoreFrom cannot be added: create an HCPEtcdRestore"
// +openshift:validation:FeatureGateAwareXValidation:featureGate=HCPEtcdBackup,rule="!has(self.restoreFrom) || !has(self.restoreSnapshotURL)",message="restoreFrom and restoreSnapshotURL exclude each other"
type ManagedEtcdStorageSpec struct {
	// type is PersistentVolume.
	// +optional
	// +kubebuilder:default=PersistentVolume
	Type ManagedEtcdStorageType `json:"type,omitempty"`

	// persistentVolume describes each member's claim.
	// +optional
	// +kubebuilder:default={}
	PersistentVolume PersistentVolumeEtcdStorageSpec `json:"persistentVolume,omitzero"`

	// restoreSnapshotURL is a snapshot that a new cluster starts with: Holdfast's, or one from etcdctl. An s3 URL, and one
	// inside the backupPolicy's repository, is read with that policy's credentials. The cluster never starts empty instead.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1
	RestoreSnapshotURL []RestoreSnapshotURL `json:"restoreSnapshotURL,omitempty"`

	// restoreFrom is a point in a repository that a new cluster starts with. The cluster never starts empty instead. It
	// can be corrected until the restore has succeeded, and has no effect after that.
	// +optional
	// +openshift:enable:FeatureGate=HCPEtcdBackup
	RestoreFrom *EtcdRestoreFrom `json:"restoreFrom,omitempty"`
}

// PersistentVolumeEtcdStorageSpec is a member's PersistentVolumeClaim.
// +kubebuilder:validation:XValidation:rule="has(self.storageClassName) ? has(oldSelf.storageClassName) && self.storageClassName == oldSelf.storageClassName : !has(oldSelf.storageClassName)",message="storageClassName cannot be added, changed or removed"
type PersistentVolumeEtcdStorageSpec struct {
	// size is the least that each volume has. Raising it expands them, if their class allows; lowering it shrinks none.
	// +optional
	// +kubebuilder:default="8Gi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!quantity(string(self)).isLessThan(quantity('256Mi'))",message="size must be at least 256Mi"
	Size *resource.Quantity `json:"size,omitempty"`

	// storageClassName is the class of the volumes. The default is the management cluster's.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// EtcdCompactionMode is the unit of history.
// +kubebuilder:validation:Enum=Periodic;Revision
type EtcdCompactionMode string

const (
	// PeriodicCompaction keeps the revisions of a span of time.
	PeriodicCompaction EtcdCompactionMode = "Periodic"
	// RevisionCompaction keeps a number of revisions.
	RevisionCompaction EtcdCompactionMode = "Revision"
)

// EtcdAutoCompaction is how much history etcd keeps.
// +kubebuilder:validation:XValidation:rule="self.retention.matches(self.mode == 'Revision' ? '^[0-9]{1,12}$' : '^(0|([0-9]{1,4}[hms]){1,3})$')",message="retention must be a time such as 30m for mode Periodic, and a number for mode Revision"
type EtcdAutoCompaction struct {
	// mode is Periodic or Revision.
	// +required
	Mode EtcdCompactionMode `json:"mode,omitempty"`

	// retention is a time such as 30m or 1h30m, or a number of revisions. 0 leaves compaction to etcd's clients.
	// +required
	// +kubebuilder:validation:MaxLength=15
	Retention string `json:"retention,omitempty"`
}

// EtcdDefragmentation is when members are defragmented. They take turns, and only while all are healthy and none is
// streaming a snapshot. A member answers nothing during its turn.
type EtcdDefragmentation struct {
	// schedule is in UTC.
	// +optional
	Schedule CronSchedule `json:"schedule,omitempty"`

	// threshold is the free space in a member's database at which it is defragmented, if that is also a third of its
	// size. 0 leaves it to the schedule.
	// +optional
	// +kubebuilder:default="256Mi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!quantity(string(self)).isLessThan(quantity('0')) && !quantity(string(self)).isGreaterThan(quantity('48Gi'))",message="threshold must be between 0 and 48Gi"
	Threshold *resource.Quantity `json:"threshold,omitempty"`

	// timeoutSeconds is how long one member may take.
	// +optional
	// +kubebuilder:default=600
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=7200
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
}

// EtcdMetricsLevel is how much etcd reports to Prometheus.
// +kubebuilder:validation:Enum=Basic;Extensive
type EtcdMetricsLevel string

// The levels.
const (
	BasicEtcdMetrics     EtcdMetricsLevel = "Basic"
	ExtensiveEtcdMetrics EtcdMetricsLevel = "Extensive"
)

// UnprivilegedPort is one that a process may listen on without being root.
// +kubebuilder:validation:Minimum=1024
// +kubebuilder:validation:Maximum=65535
type UnprivilegedPort int32

// EtcdPorts are the ports of a member.
// +kubebuilder:validation:XValidation:rule="self.client != self.peer && self.client != self.metrics && self.peer != self.metrics",message="the three ports must differ"
type EtcdPorts struct {
	// client is for clients, with TLS.
	// +optional
	// +kubebuilder:default=2379
	Client UnprivilegedPort `json:"client,omitempty"`

	// peer is for the other members, with TLS.
	// +optional
	// +kubebuilder:default=2380
	Peer UnprivilegedPort `json:"peer,omitempty"`

	// metrics serves /metrics and the health checks, without TLS.
	// +optional
	// +kubebuilder:default=2381
	Metrics UnprivilegedPort `json:"metrics,omitempty"`
}

// ManagedEtcdTLS names Secrets with the keys ca.crt, tls.crt and tls.key, as cert-manager writes them. They are checked
// before any member gets them. A change, also to another CA, is rolled out without losing quorum.
type ManagedEtcdTLS struct {
	// serverSecret is what members show to clients. It must be valid for NAME-client.NAMESPACE.svc and
	// *.NAME-peer.NAMESPACE.svc, where NAME is the HCPEtcdCluster's.
	// +required
	ServerSecret SecretReference `json:"serverSecret,omitzero"`

	// clientSecret is what the operator and the API server show to members. Members accept any client of its CA or the
	// server's.
	// +required
	ClientSecret SecretReference `json:"clientSecret,omitzero"`

	// peerSecret is what members show to each other, as both server and client. It must be valid for
	// *.NAME-peer.NAMESPACE.svc. Give it a CA that signs nothing else.
	// +required
	PeerSecret SecretReference `json:"peerSecret,omitzero"`

	// clientCA takes the place of ca.crt in serverSecret and clientSecret.
	// +optional
	ClientCA CAReference `json:"clientCA,omitzero"`

	// peerCA takes the place of ca.crt in peerSecret.
	// +optional
	PeerCA CAReference `json:"peerCA,omitzero"`
}

// CAReference is a Secret of its own that holds certificate authorities.
type CAReference struct {
	SecretReference `json:",inline"`

	// key is where they are in it.
	// +optional
	// +kubebuilder:default=ca.crt
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}
