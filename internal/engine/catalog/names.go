package catalog

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"
)

const (
	clusterExpr    = `[A-Za-z0-9][A-Za-z0-9._-]{0,127}`
	idExpr         = `[0-9]{8}T[0-9]{6}Z-[0-9a-f]{12}`
	manifestSuffix = ".json"
	snapshots      = "snapshots"
)

var (
	clusterPattern  = regexp.MustCompile(`^` + clusterExpr + `$`)
	idPattern       = regexp.MustCompile(`^` + idExpr + `$`)
	objectPattern   = regexp.MustCompile(`^(` + idExpr + `)\.[0-9a-f]{8}\.db(\.[a-z]+)*$`)
	locationPattern = regexp.MustCompile(`^(.*/)?(` + clusterExpr + `)/snapshots/(` + idExpr + `)\.[^/]+$`)
)

// Ref names one snapshot in a repository.
type Ref struct {
	Cluster, ID string
}

// CheckCluster reports whether a name can be a cluster's identity, which is a directory in the repository.
func CheckCluster(name string) error {
	if !clusterPattern.MatchString(name) {
		return fmt.Errorf("the cluster name %q must be 1 to 128 letters, digits, '.', '_' and '-', and start with a letter or digit", name)
	}
	return nil
}

// IsID reports whether text can be a backup's ID, in any letter case.
func IsID(text string) bool {
	return idPattern.MatchString(strings.ToUpper(text[:min(len(text), 16)]) + strings.ToLower(text[min(len(text), 16):]))
}

// NewID derives a backup's ID from when it was asked for and from something that no other request has. A request
// that is tried again gets the same ID, and so finds what it stored before.
func NewID(requested time.Time, unique string) string {
	sum := sha256.Sum256([]byte(unique))
	return fmt.Sprintf("%s-%x", requested.UTC().Format(idTimeLayout), sum[:6])
}

const idTimeLayout = "20060102T150405Z"

// TimeOfID is the time that NewID was given, in whole seconds, or zero for what is no ID.
func TimeOfID(id string) time.Time {
	stamp, _, _ := strings.Cut(id, "-")
	t, _ := time.Parse(idTimeLayout, stamp)
	return t
}

// SplitLocation splits the address of a snapshot's object or manifest into its repository and the snapshot.
func SplitLocation(location string) (repository string, ref Ref, ok bool) {
	parts := locationPattern.FindStringSubmatch(location)
	if parts == nil {
		return "", Ref{}, false
	}
	return parts[1], Ref{Cluster: parts[2], ID: parts[3]}, true
}

// NewObjectName names the object of one attempt at the snapshot. No two attempts share a name, so a writer that was
// given up for dead cannot touch the object of the one that took over.
func (r Ref) NewObjectName(extensions string) string {
	var attempt [4]byte
	rand.Read(attempt[:])
	return fmt.Sprintf("%s.%x.db%s", r.ID, attempt, extensions)
}

func (r Ref) owns(objectName string) bool {
	parts := objectPattern.FindStringSubmatch(objectName)
	return parts != nil && parts[1] == r.ID
}

// prefix starts the name of everything stored for the snapshot.
func (r Ref) prefix() string {
	return snapshotDir(r.Cluster) + r.ID + "."
}

// ManifestName is the name of the snapshot's manifest, which lies beside its object.
func (r Ref) ManifestName() string {
	return r.ID + manifestSuffix
}

// ManifestPath is the manifest's name in the store.
func (r Ref) ManifestPath() string {
	return snapshotDir(r.Cluster) + r.ManifestName()
}

func snapshotDir(cluster string) string {
	return cluster + "/" + snapshots + "/"
}

// idOfManifest returns the ID in a manifest's or a timeline's name.
func idOfManifest(name string) (string, bool) {
	id, ok := strings.CutSuffix(name, manifestSuffix)
	return id, ok && idPattern.MatchString(id)
}
