package etcdplan

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/version"
)

// Release is an etcd image, and the version that it is said to hold.
type Release struct {
	Version string `json:"version,omitempty"`
	Image   string `json:"image,omitempty"`
}

// Phase is how far an upgrade to the next minor version has come.
type Phase string

const (
	// Pending waits until every member is healthy, and for a snapshot if there is a backup policy. No pod has changed.
	Pending Phase = "Pending"
	// Rolling replaces the pods. It can be called off while one member has yet to run the new version.
	Rolling Phase = "Rolling"
	// Confirming waits for etcd to raise the version of the cluster and of its storage.
	Confirming Phase = "Confirming"
)

// Upgrade is one in progress.
type Upgrade struct {
	To    Release   `json:"to,omitzero"`
	Phase Phase     `json:"phase,omitempty"`
	Since time.Time `json:"since,omitzero"`
}

// oldest is the first release that stores a learner's promotion safely.
var oldest = version.MustParseGeneric("3.5.24")

// Minor is the middle number of a version, or 0 if it has none.
func Minor(text string) uint {
	parsed, err := version.ParseGeneric(text)
	if err != nil {
		return 0
	}
	return parsed.Minor()
}

// Supported says why Holdfast does not run a version.
func Supported(text string) error {
	if parsed, err := version.ParseGeneric(text); err != nil || parsed.LessThan(oldest) || parsed.Minor() > 7 {
		return fmt.Errorf("version %s is refused: Holdfast runs %s to 3.7", text, oldest)
	}
	return nil
}

// Target is what a new pod runs.
func (r Record) Target() Release {
	if r.Upgrade.Phase == Rolling || r.Upgrade.Phase == Confirming {
		return r.Upgrade.To
	}
	return r.Release
}

// Approach moves the record one phase towards the wanted release. An error says why that release is refused, in which
// case the cluster keeps what it has.
func (v *View) Approach(wanted Release) error {
	r := &v.Record
	from, to := Minor(r.Release.Version), Minor(wanted.Version)
	switch err := Supported(wanted.Version); {
	case err != nil:
		return err
	case r.ClusterID == "" || from == 0:
		r.Release = wanted
	case r.Upgrade.Phase == Rolling || r.Upgrade.Phase == Confirming:
		return v.goOn(wanted)
	case to == from:
		r.Release, r.Upgrade = wanted, Upgrade{}
	default:
		if err := v.mayUpgrade(wanted); err != nil {
			r.Upgrade = Upgrade{}
			return err
		}
		if r.Upgrade.To != wanted {
			// Times in a status have no fractions, so only one in a later second is sure to be later.
			r.Upgrade = Upgrade{To: wanted, Phase: Pending, Since: v.Now.UTC().Truncate(time.Second).Add(time.Second)}
		} else if v.Whole() && len(v.Alarms()) == 0 && !v.awaitsSnapshot() {
			r.Upgrade.Phase = Rolling
		}
	}
	return nil
}

func (v View) awaitsSnapshot() bool {
	return v.SnapshotFirst && v.LastSnapshot.Before(v.Record.Upgrade.Since)
}

func (v View) mayUpgrade(wanted Release) error {
	switch from, to := Minor(v.Record.Release.Version), Minor(wanted.Version); {
	case to < from:
		return fmt.Errorf("version %s is refused: the data is that of %s, and etcd is never downgraded", wanted.Version, v.Record.Release.Version)
	case to > from+1:
		return fmt.Errorf("version %s is refused: upgrade from %s to 3.%d first", wanted.Version, v.Record.Release.Version, from+1)
	}
	return nil
}

// goOn carries on an upgrade that has begun to change pods. A still higher version waits for its end.
func (v *View) goOn(wanted Release) error {
	r := &v.Record
	from, target, to := Minor(r.Release.Version), Minor(r.Upgrade.To.Version), Minor(wanted.Version)
	behind := func(m Member) bool {
		return m.Ordinal < r.Pods && !m.Pod.Terminating && (Minor(m.Probe.Version) == from || m.Pod.Unpulled)
	}
	var refusal error
	switch {
	case to == target:
		r.Upgrade.To = wanted
	case to == from && r.Upgrade.Phase == Rolling && v.some(behind):
		r.Release, r.Upgrade = wanted, Upgrade{}
		return nil
	case to < target:
		refusal = fmt.Errorf("version %s is refused: every member may have run %s, and etcd is never downgraded", wanted.Version, r.Upgrade.To.Version)
	}
	switch {
	case !v.Whole() || v.some(func(m Member) bool { return m.Seated() && Minor(m.Probe.Version) != target }):
	case r.Upgrade.Phase == Rolling:
		r.Upgrade.Phase = Confirming
	case !v.some(func(m Member) bool { return m.Seated() && Minor(m.Probe.StorageVersion) != target }):
		r.Release, r.Upgrade = r.Upgrade.To, Upgrade{}
	}
	return refusal
}

// Mislabelled reports an image that holds another minor version than the spec says.
func (v View) Mislabelled() error {
	target := v.Record.Target()
	for _, m := range v.Members {
		if m.Pod.Exists && !m.Pod.Outdated && m.Probe.Version != "" && Minor(m.Probe.Version) != Minor(target.Version) {
			return fmt.Errorf("the image %s holds etcd %s, not %s: no other member gets it until the spec's version and image agree", target.Image, m.Probe.Version, target.Version)
		}
	}
	return nil
}
