// Package task is what a control-plane-operator asks of a Job, and what the Job answers.
package task

import (
	"bytes"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/cloudauth"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/drill"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

// Kind is work that needs scratch disk.
type Kind string

// The kinds.
const (
	Drill Kind = "drill"
	Fold  Kind = "fold"
	Stage Kind = "stage"
)

// Task holds credentials and keys, so it is passed in a Secret.
type Task struct {
	Kind    Kind   `json:"kind"`
	Cluster string `json:"cluster"`
	// Timeline stands for its newest point. Without one, Backup names a snapshot.
	Timeline string `json:"timeline,omitempty"`
	Backup   string `json:"backup,omitempty"`
	// Attested says that the live etcd's hash has just been stored.
	Attested bool    `json:"attested,omitempty"`
	Staging  Staging `json:"staging,omitzero"`

	Storage     v1beta1.HCPEtcdBackupStorage `json:"storage"`
	Encryption  v1beta1.HCPEtcdBackupConfig  `json:"encryption,omitzero"`
	Compression v1beta1.Compression          `json:"compression,omitempty"`
	// Credentials is the data of the Secret that Storage names, and Identities holds files of age private keys.
	Credentials map[string][]byte `json:"credentials"`
	Identities  map[string][]byte `json:"identities,omitempty"`
}

// Staging builds a member's next data directory beside its present one. The data is that behind URL, or else that of the
// task's Backup and its log up to Revision, or else the member's own.
type Staging struct {
	URL      string `json:"url,omitempty"`
	Revision int64  `json:"revision,omitempty"`

	DataDir        volume.Dir        `json:"dataDir"`
	Generation     volume.Generation `json:"generation"`
	Name           string            `json:"name"`
	InitialCluster string            `json:"initialCluster"`
	RaiseTo        int64             `json:"raiseTo"`
	// Discard removes the result again.
	Discard bool `json:"discard,omitempty"`

	// Version and Quota are those of the etcd that is to run on it.
	Version string `json:"version"`
	Quota   int64  `json:"quota"`
	// AtRest names the keys that the API server will have. It is empty if there is no API server.
	AtRest []string `json:"atRest,omitempty"`
}

// Outcome is the Job's termination message.
type Outcome struct {
	Error string       `json:"error,omitempty"`
	Drill drill.Report `json:"drill,omitzero"`
	// Revision is that of the data that was staged. Damaged says that the error lies in that data.
	Revision int64 `json:"revision,omitempty"`
	Damaged  bool  `json:"damaged,omitempty"`
	// Unreached is the operator's word for a Job that never started.
	Unreached bool `json:"-"`
}

// Open builds the clients of the task's store, if it has one, and gives them its keys.
func (t Task) Open(pod cloudauth.Pod) (to destination.Destination, _ error) {
	if t.Storage.StorageType != "" {
		binding, err := destination.Bind(t.Storage, t.Encryption)
		if err != nil {
			return to, err
		}
		if to, err = binding.Open(&corev1.Secret{Name: binding.SecretName(), Data: t.Credentials}, pod); err != nil {
			return to, err
		}
	}
	for name, file := range t.Identities {
		if err := to.Keys.AddIdentities(bytes.NewReader(file)); err != nil {
			return to, fmt.Errorf("the identity %s: %w", name, err)
		}
	}
	return to, nil
}
