// Package task is what a control-plane-operator asks of a Job, and what the Job answers.
package task

import (
	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
)

// Kind is work that needs scratch disk.
type Kind string

// The kinds.
const (
	Drill Kind = "drill"
	Fold  Kind = "fold"
)

// Task holds credentials and keys, so it is passed in a Secret.
type Task struct {
	Kind    Kind   `json:"kind"`
	Cluster string `json:"cluster"`
	// Timeline stands for its newest point. Without one, Backup names a snapshot.
	Timeline string `json:"timeline,omitempty"`
	Backup   string `json:"backup,omitempty"`
	// Attested says that the live etcd's hash has just been stored.
	Attested bool `json:"attested,omitempty"`

	Storage     v1beta1.HCPEtcdBackupStorage `json:"storage"`
	Encryption  v1beta1.HCPEtcdBackupConfig  `json:"encryption,omitzero"`
	Compression v1beta1.Compression          `json:"compression,omitempty"`
	// Credentials is the data of the Secret that Storage names, and Identities holds files of age private keys.
	Credentials map[string][]byte `json:"credentials"`
	Identities  map[string][]byte `json:"identities,omitempty"`
}

// Outcome is the Job's termination message.
type Outcome struct {
	Error string       `json:"error,omitempty"`
	Drill drill.Report `json:"drill,omitzero"`
}
