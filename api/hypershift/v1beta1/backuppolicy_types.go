package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SkipFinalFlushAnnotation, on a HostedCluster or an HCPEtcdCluster, lets its deletion go on although the last changes
// to its etcd are not in the store.
const SkipFinalFlushAnnotation = "hypershift.openshift.io/skip-final-flush"

// Mode turns a feature on or off.
// +kubebuilder:validation:Enum=Enabled;Disabled
type Mode string

// The modes.
const (
	Enabled  Mode = "Enabled"
	Disabled Mode = "Disabled"
)

// CronSchedule is a cron expression of five fields, or a word such as @daily. One that is wrong, or never comes, is refused
// in the status.
// +kubebuilder:validation:MaxLength=128
type CronSchedule string

// EtcdBackupPolicy keeps an etcd restorable to any revision or moment in a window, and proves that it is.
type EtcdBackupPolicy struct {
	// storage is where everything goes. For a HostedCluster, its Secret is beside that.
	// +required
	Storage HCPEtcdBackupStorage `json:"storage,omitzero"`

	// schedule is when snapshots are taken. The first is taken at once.
	// +optional
	// +kubebuilder:default="0 0 * * *"
	Schedule CronSchedule `json:"schedule,omitempty"`

	// timeZone is that of the schedules, by its IANA name.
	// +optional
	// +kubebuilder:default=UTC
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty"`

	// spreadSeconds delays each scheduled start by a share of this that is fixed for the cluster, so that a fleet does not
	// start at once. At most half the time to the next start is used.
	// +optional
	// +kubebuilder:default=1800
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	SpreadSeconds *int32 `json:"spreadSeconds,omitempty"`

	// snapshotTimeoutSeconds is how long one attempt at a snapshot may take. A Job may take twice that.
	// +optional
	// +kubebuilder:default=3600
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=21600
	SnapshotTimeoutSeconds int32 `json:"snapshotTimeoutSeconds,omitempty"`

	// compression is zstd (the default), gzip, zlib, lzw or none, for snapshots and the change log.
	// +optional
	Compression Compression `json:"compression,omitempty"`

	// changeLog records every change between snapshots.
	// +optional
	// +kubebuilder:default={}
	ChangeLog EtcdChangeLog `json:"changeLog,omitzero"`

	// retention deletes what the policy has made and no longer needs.
	// +optional
	// +kubebuilder:default={type: Exponential}
	Retention EtcdBackupRetention `json:"retention,omitzero"`

	// verification is the drills.
	// +optional
	// +kubebuilder:default={}
	Verification EtcdBackupVerification `json:"verification,omitzero"`

	// recorderResources are those of the control-plane-operator, which takes the snapshots and records the log.
	// +optional
	RecorderResources *corev1.ResourceRequirements `json:"recorderResources,omitempty"`

	// jobResources are those of drills and folds, which need ephemeral storage of twice the database, and the unpacked log.
	// +optional
	JobResources *corev1.ResourceRequirements `json:"jobResources,omitempty"`
}

// EtcdChangeLog is how changes are recorded.
type EtcdChangeLog struct {
	// mode is Enabled or Disabled.
	// +optional
	// +kubebuilder:default=Enabled
	Mode Mode `json:"mode,omitempty"`

	// intervalSeconds is how often changes are stored, and so how much can be lost. Nothing is stored while there are none.
	// +optional
	// +kubebuilder:default=5
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=3600
	IntervalSeconds int32 `json:"intervalSeconds,omitempty"`

	// memoryLimit is how much change is stored without waiting for the interval. The recorder holds at most twice this.
	// +optional
	// +kubebuilder:default="4Mi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!quantity(string(self)).isLessThan(quantity('1Mi')) && !quantity(string(self)).isGreaterThan(quantity('256Mi'))",message="memoryLimit must be between 1Mi and 256Mi"
	MemoryLimit *resource.Quantity `json:"memoryLimit,omitempty"`

	// foldThreshold is how much stored log may follow the newest snapshot. Then the two are merged into a new one or, if
	// the operator has no key to read them, a fresh snapshot is taken.
	// +optional
	// +kubebuilder:default="128Mi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!quantity(string(self)).isLessThan(quantity('1Mi')) && !quantity(string(self)).isGreaterThan(quantity('8Gi'))",message="foldThreshold must be between 1Mi and 8Gi"
	FoldThreshold *resource.Quantity `json:"foldThreshold,omitempty"`
}

// RetentionType is a way to choose the snapshots to keep.
// +kubebuilder:validation:Enum=Exponential;LimitBased
type RetentionType string

const (
	// ExponentialRetention keeps one for each hour of a day, each day of a week, and each week of four.
	ExponentialRetention RetentionType = "Exponential"
	// LimitBasedRetention keeps a number of the newest.
	LimitBasedRetention RetentionType = "LimitBased"
)

// EtcdBackupRetention is how much is kept. The newest chain always is, and so is every backup that was taken on demand.
// +kubebuilder:validation:XValidation:rule="has(self.maxBackups) == (self.type == 'LimitBased')",message="maxBackups is required when type is LimitBased, and forbidden otherwise"
type EtcdBackupRetention struct {
	// type is Exponential (hourly for a day, daily for a week, weekly for four) or LimitBased.
	// +optional
	// +kubebuilder:default=Exponential
	Type RetentionType `json:"type,omitempty"`

	// maxBackups is how many snapshots LimitBased keeps, besides the one that the log starts from.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	MaxBackups int32 `json:"maxBackups,omitempty"`

	// changeLogHours is how far back any moment stays restorable. With 0, only the log after the newest snapshot is kept.
	// +optional
	// +kubebuilder:default=24
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=840
	ChangeLogHours *int32 `json:"changeLogHours,omitempty"`
}

// EtcdBackupVerification is when a Job restores the newest point into a throwaway etcd, and compares it with the live one.
type EtcdBackupVerification struct {
	// mode is Enabled or Disabled.
	// +optional
	// +kubebuilder:default=Enabled
	Mode Mode `json:"mode,omitempty"`

	// schedule is when. The first drill follows the first snapshot.
	// +optional
	// +kubebuilder:default="0 3 * * *"
	Schedule CronSchedule `json:"schedule,omitempty"`
}

// EtcdBackupPolicyStatus is what a policy has achieved.
type EtcdBackupPolicyStatus struct {
	// repository is what "holdfast restore --from" takes.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Repository string `json:"repository,omitempty"`

	// cluster is what "holdfast restore --cluster" takes.
	// +optional
	Cluster Word `json:"cluster,omitempty"`

	// window is the newest stretch that can be restored. To spare the API server its end is written every five minutes;
	// while DeltaSnapshotBackupReady is true, it really reaches the last write.
	// +optional
	Window RestorableWindow `json:"window,omitzero"`

	// lastSnapshotTime is when the policy last took a snapshot.
	// +optional
	LastSnapshotTime *metav1.Time `json:"lastSnapshotTime,omitempty"`

	// nextSnapshotTime is when it will next.
	// +optional
	NextSnapshotTime *metav1.Time `json:"nextSnapshotTime,omitempty"`

	// lastDrill is the last that has ended.
	// +optional
	LastDrill EtcdDrill `json:"lastDrill,omitzero"`
}

// RestorableWindow is a stretch in which every revision can be restored.
type RestorableWindow struct {
	// timeline is the history that it belongs to. It is absent without a change log.
	// +optional
	Timeline Word `json:"timeline,omitempty"`

	// fromRevision is its first revision.
	// +optional
	FromRevision int64 `json:"fromRevision,omitempty"`

	// fromTime is its first moment.
	// +optional
	FromTime *metav1.Time `json:"fromTime,omitempty"`

	// toRevision is its last revision.
	// +optional
	ToRevision int64 `json:"toRevision,omitempty"`

	// toTime is its last moment.
	// +optional
	ToTime *metav1.Time `json:"toTime,omitempty"`
}

// DrillFailed is the result of a drill that did not pass.
const DrillFailed Word = "Failed"

// EtcdDrill is a trial restore.
type EtcdDrill struct {
	// time is when it ended.
	// +optional
	Time *metav1.Time `json:"time,omitempty"`

	// result is Verified (its hash is the live etcd's), Restored (there was no such hash), DigestsOnly (there was no
	// key), or Failed.
	// +optional
	Result Word `json:"result,omitempty"`

	// message says what was checked, or what is wrong.
	// +optional
	Message Message `json:"message,omitempty"`

	// revision is the one that was restored.
	// +optional
	Revision int64 `json:"revision,omitempty"`

	// restoreMilliseconds is how long it took until the restored etcd was ready.
	// +optional
	RestoreMilliseconds int64 `json:"restoreMilliseconds,omitempty"`
}
