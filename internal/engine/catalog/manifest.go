// Package catalog is the stored format: how a repository names its objects, and the manifest that makes one a backup.
package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// Format is the version of the stored format that this code writes, and the newest that it reads.
const Format = 1

const maxManifestSize = 1 << 20

// ErrDamaged marks stored bytes that are not what was written.
var ErrDamaged = errors.New("damaged")

// Manifest describes one snapshot. It is stored last and unencrypted, and holds nothing secret.
type Manifest struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Cluster is the identity under which the repository keeps the snapshot.
	Cluster string `json:"cluster"`
	// Source tells a person which cluster that is.
	Source string `json:"source,omitempty"`
	// TakenAt is just before the snapshot began. It holds every write acknowledged by then.
	TakenAt  time.Time `json:"takenAt"`
	Revision int64     `json:"revision"`
	// Size is the length of etcd's snapshot file.
	Size       int64      `json:"size"`
	Etcd       Etcd       `json:"etcd"`
	Object     Object     `json:"object"`
	Encryption Encryption `json:"encryption,omitzero"`
}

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
	var version struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(data, &version); err != nil {
		return Manifest{}, fmt.Errorf("is %w: %w", ErrDamaged, err)
	}
	if version.Format > Format {
		return Manifest{}, fmt.Errorf("is in format %d, and this version of Holdfast reads up to format %d: use a newer one", version.Format, Format)
	}
	var m Manifest
	err := json.Unmarshal(data, &m)
	if err == nil {
		m.Cluster = ref.Cluster
		err = m.validate(ref)
	}
	if err != nil {
		return Manifest{}, fmt.Errorf("is %w: %w", ErrDamaged, err)
	}
	return m, nil
}

func (m Manifest) validate(ref Ref) error {
	switch {
	case m.Format < 1:
		return errors.New("it names no format")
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
	return snapshotDir(m.Cluster) + m.Object.Name
}
