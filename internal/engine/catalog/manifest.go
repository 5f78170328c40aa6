// Package catalog is the stored format: how a repository names its objects, and the manifest that makes one a backup.
package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Format is the version of the stored format that this code writes, and the newest that it reads.
const Format = 1

const maxManifestSize = 1 << 20

// ErrDamaged marks stored bytes that are not what was written.
var ErrDamaged = errors.New("damaged")

// Manifest describes one snapshot. It is stored last and unencrypted, and holds nothing secret in the clear.
type Manifest struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Cluster is the identity under which the repository keeps the snapshot.
	Cluster string `json:"cluster"`
	// Source tells a person which cluster that is.
	Source string `json:"source,omitempty"`
	// Origin is empty for a backup that someone asked for, which is never pruned.
	Origin Origin `json:"origin,omitempty"`
	// Timeline is the change log that goes on from the snapshot, if there is one.
	Timeline string `json:"timeline,omitempty"`
	// TakenAt is just before the snapshot began. It holds every write acknowledged by then.
	TakenAt  time.Time `json:"takenAt"`
	Revision int64     `json:"revision"`
	// Size is the length of etcd's snapshot file.
	Size       int64      `json:"size"`
	Etcd       Etcd       `json:"etcd"`
	Object     Object     `json:"object"`
	Encryption Encryption `json:"encryption,omitzero"`
	Bundle     Bundle     `json:"bundle,omitzero"`

	// foreignPath is where a snapshot is that Holdfast did not store.
	foreignPath string
}

// Bundle is what a control plane needs besides its data, encrypted as the snapshot is.
type Bundle struct {
	// Fingerprint changes when its keys do.
	Fingerprint string `json:"fingerprint"`
	// Sealed is left out of an Inventory, where it would take most of the memory. SealedBundle gets it in any case.
	Sealed []byte `json:"sealed,omitempty"`

	// leftIn is where the whole manifest is, if Sealed has been left out.
	leftIn store.Store
}

// Origin is what made a snapshot.
type Origin string

const (
	// Policy is a schedule or a recorder.
	Policy Origin = "policy"
	// Fold is the merging of an earlier snapshot with the change log.
	Fold Origin = "fold"
)

// Prunable reports whether retention covers the snapshot.
func (m Manifest) Prunable() bool { return m.Origin == Policy || m.Origin == Fold }

// Etcd is the member that gave a snapshot. IDs are in hex, as etcdctl prints them.
type Etcd struct {
	Version   string `json:"version"`
	ClusterID string `json:"clusterID"`
	MemberID  string `json:"memberID"`
}

// Object is the stored form of a snapshot.
type Object struct {
	// Name is relative to the manifest's directory.
	Name        string `json:"name"`
	Size        int64  `json:"size"`
	SHA256      string `json:"sha256"`
	Compression string `json:"compression"`
}

// Encryption lists the keys that protect an object.
type Encryption struct {
	crypt.Seal
	// KMSKeyARN is the key that the store confirmed for its own encryption.
	KMSKeyARN string `json:"kmsKeyARN,omitempty"`
}

var sha256Pattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// parseManifest reads the manifest stored for a snapshot. Its place in the repository decides the cluster, so a
// cluster's directory can be copied under another name.
func parseManifest(data []byte, ref Ref) (Manifest, error) {
	m, err := Parse[Manifest](data)
	if err != nil {
		return Manifest{}, err
	}
	m.Cluster = ref.Cluster
	if err := m.validate(ref); err != nil {
		return Manifest{}, fmt.Errorf("is %w: %w", ErrDamaged, err)
	}
	return m, nil
}

// Parse reads stored JSON, and refuses a newer format by name. Its error completes a sentence about the object.
func Parse[T any](data []byte) (value T, _ error) {
	var version struct {
		Format int `json:"format"`
	}
	err := json.Unmarshal(data, &version)
	switch {
	case err == nil && version.Format > Format:
		return value, fmt.Errorf("is in format %d, and this version of Holdfast reads up to format %d: use a newer one", version.Format, Format)
	case err == nil && version.Format < 1:
		err = errors.New("it names no format")
	case err == nil:
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("is %w: %w", ErrDamaged, err)
	}
	return value, nil
}

func (m Manifest) validate(ref Ref) error {
	switch {
	case m.Timeline != "" && !idPattern.MatchString(m.Timeline):
		return errors.New("its timeline is not an ID")
	case m.ID != ref.ID:
		return fmt.Errorf("it describes backup %q", m.ID)
	case !ref.owns(m.Object.Name):
		return fmt.Errorf("the object %q is not one of this backup", m.Object.Name)
	case m.TakenAt.IsZero() || m.Revision < 1:
		return errors.New("it has no time or no revision")
	case m.Size < 1 || m.Size > snapfile.MaxSize || m.Object.Size < 1:
		return errors.New("its sizes are out of range")
	case !sha256Pattern.MatchString(m.Object.SHA256):
		return errors.New("it has no SHA-256 of its object")
	}
	_, err := codec.Named(m.Object.Compression)
	return err
}

// Ref is the manifest's place in its repository.
func (m Manifest) Ref() Ref {
	return Ref{Cluster: m.Cluster, ID: m.ID}
}

// ObjectPath is the stored snapshot's name in the store.
func (m Manifest) ObjectPath() string {
	return cmp.Or(m.foreignPath, snapshotDir(m.Cluster)+m.Object.Name)
}

// SealedBundle is empty if the backup has no bundle.
func (m Manifest) SealedBundle(ctx context.Context) (_ []byte, err error) {
	if m.Bundle.leftIn != nil {
		m, err = Repository{Store: m.Bundle.leftIn}.Read(ctx, m.Ref())
	}
	return m.Bundle.Sealed, err
}
