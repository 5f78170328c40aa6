package operator

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// A leader that cannot reach the API server stops at most renewPeriod + retryPeriod + renewDeadline after its last
// write. That sum must stay below leaseDuration.
const (
	leaseDuration = 90 * time.Second
	renewDeadline = 60 * time.Second
	renewPeriod   = 20 * time.Second
	retryPeriod   = 4 * time.Second
)

// newLock holds the Lease in the pod's name. A pod runs one such container at a time, so after a crash the new one
// can take the Lease back without waiting for it to expire.
func newLock(config *rest.Config, namespace, name string) (resourcelock.Interface, error) {
	holder := resourcelock.ResourceLockConfig{Identity: cmp.Or(os.Getenv("POD_NAME"), rand.Text())}
	lock, err := resourcelock.NewFromKubeconfig(resourcelock.LeasesResourceLock, namespace, name, holder, config, renewDeadline)
	return &quietLock{Interface: lock}, err
}

// quietLock renews once per renewPeriod. client-go has one period for renewing and for trying to acquire, and a
// fleet needs the first long, to spare the API server, and the second short, for a quick handover.
type quietLock struct {
	resourcelock.Interface
	renewed time.Time
}

func (l *quietLock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	now := time.Now()
	if record.HolderIdentity == l.Identity() && now.Sub(l.renewed) < renewPeriod {
		return nil
	}
	if err := l.Interface.Update(ctx, record); err != nil {
		return err
	}
	l.renewed = now
	return nil
}
