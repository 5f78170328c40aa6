package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Word is a short value that the operator chooses. Later releases may add to those that a field lists.
// +kubebuilder:validation:MaxLength=64
type Word string

// Message is a sentence for people.
// +kubebuilder:validation:MaxLength=1024
type Message string

// Roles of a member.
const (
	LeaderRole   Word = "Leader"
	FollowerRole Word = "Follower"
	LearnerRole  Word = "Learner"
)

// States of a member.
const (
	// MemberReady has answered a linearizable read.
	MemberReady Word = "Ready"
	// MemberNotReady is down, cut off or without quorum.
	MemberNotReady Word = "NotReady"
	// MemberJoining is a learner that is catching up.
	MemberJoining Word = "Joining"
	// MemberEmpty has no data, and waits to be told to join.
	MemberEmpty Word = "Empty"
)

// Types of an operation on a managed etcd.
const (
	CreateOperation        Word = "Create"
	ScaleOperation         Word = "Scale"
	JoinOperation          Word = "Join"
	UpdateOperation        Word = "Update"
	UpgradeOperation       Word = "Upgrade"
	DefragmentOperation    Word = "Defragment"
	RepairNoSpaceOperation Word = "RepairNoSpace"
	RecoverOperation       Word = "Recover"
	RestoreOperation       Word = "Restore"
)

// States of an operation.
const (
	OperationProcessing Word = "Processing"
	OperationSucceeded  Word = "Succeeded"
	OperationError      Word = "Error"
)

// Codes of an error.
const (
	// ApplyFailedCode means that a Kubernetes object could not be written.
	ApplyFailedCode Word = "ApplyFailed"
	// CertificatesUnusableCode means that the Secrets in spec.managed.tls were refused. The members keep what they have.
	CertificatesUnusableCode Word = "CertificatesUnusable"
	// VersionRefusedCode means that the version is lower than the running one, or too far ahead of it.
	VersionRefusedCode Word = "VersionRefused"
	// ScheduleInvalidCode means that a schedule cannot be parsed, or never comes.
	ScheduleInvalidCode Word = "ScheduleInvalid"
	// StepFailedCode means that etcd or a member refused a step. It is tried again.
	StepFailedCode Word = "StepFailed"
	// DefragmentationFailedCode means that a member's last defragmentation failed or timed out.
	DefragmentationFailedCode Word = "DefragmentationFailed"
	// QuotaExceededCode means that the data does not fit in the quota, even after a repair.
	QuotaExceededCode Word = "QuotaExceeded"
	// CorruptCode means that etcd has raised a CORRUPT alarm, which Holdfast never clears.
	CorruptCode Word = "Corrupt"
	// DataLostCode means that too many members lost their data for the rest to have quorum.
	DataLostCode Word = "DataLost"
	// ClusterIDMismatchCode means that the members' volumes hold different clusters.
	ClusterIDMismatchCode Word = "ClusterIDMismatch"
)

// EtcdMemberStatus is what was observed of one member.
type EtcdMemberStatus struct {
	// name is the member's pod or, for an external etcd, its endpoint.
	// +optional
	// +kubebuilder:validation:MaxLength=300
	Name string `json:"name,omitempty"`

	// id is the member's ID in hex.
	// +optional
	ID Word `json:"id,omitempty"`

	// role is Leader, Follower or Learner, if the member has answered.
	// +optional
	Role Word `json:"role,omitempty"`

	// state is Ready, NotReady, Joining or Empty.
	// +optional
	State Word `json:"state,omitempty"`

	// version is the release that it runs.
	// +optional
	Version Word `json:"version,omitempty"`

	// message says why it is not ready.
	// +optional
	Message Message `json:"message,omitempty"`
}

// EtcdOperation is work on a managed etcd.
type EtcdOperation struct {
	// type is Create, Scale, Join, Update, Upgrade, Defragment, RepairNoSpace or Recover.
	// +optional
	Type Word `json:"type,omitempty"`

	// state is Processing, Succeeded or Error.
	// +optional
	State Word `json:"state,omitempty"`

	// description is the present step, or what it waits for.
	// +optional
	Description Message `json:"description,omitempty"`

	// runID is on each of the operation's lines in the control-plane-operator's log.
	// +optional
	RunID Word `json:"runID,omitempty"`

	// lastUpdateTime is when any of these last changed.
	// +optional
	LastUpdateTime *metav1.Time `json:"lastUpdateTime,omitempty"`
}

// EtcdError is something that is wrong now.
type EtcdError struct {
	// code is for programs; docs/etcd.md lists them.
	// +optional
	Code Word `json:"code,omitempty"`

	// description names the cause.
	// +optional
	Description Message `json:"description,omitempty"`

	// observedAt is when it was first seen.
	// +optional
	ObservedAt *metav1.Time `json:"observedAt,omitempty"`
}
