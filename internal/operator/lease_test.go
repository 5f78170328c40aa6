package operator

import (
	"testing"
	"time"

	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestLeaderStopsBeforeItsLeaseCanBeTaken(t *testing.T) {
	if longest := renewPeriod + retryPeriod + renewDeadline; longest >= leaseDuration {
		t.Errorf("a leader may work for %s on a Lease of %s", longest, leaseDuration)
	}
}

func TestLockSkipsEarlyRenewalsButNeverARelease(t *testing.T) {
	lock, err := newLock(controlplane.New(t).Config, "default", "test")
	if err != nil {
		t.Fatal(err)
	}
	quiet, _ := lock.(*quietLock)
	if err := lock.Create(t.Context(), resourcelock.LeaderElectionRecord{LeaseDurationSeconds: 100}); err != nil {
		t.Fatal(err)
	}
	for i, step := range []struct {
		situation, holder string
		sinceRenewal      time.Duration
		written           bool
	}{
		{"a renewal that is due", lock.Identity(), renewPeriod, true},
		{"an early renewal", lock.Identity(), 0, false},
		{"an early release", "", 0, true},
	} {
		quiet.renewed = time.Now().Add(-step.sinceRenewal)
		if err := lock.Update(t.Context(), resourcelock.LeaderElectionRecord{HolderIdentity: step.holder, LeaseDurationSeconds: i + 1}); err != nil {
			t.Fatal(err)
		}
		stored, _, err := lock.Get(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if written := stored.LeaseDurationSeconds == i+1; written != step.written {
			t.Errorf("%s: written is %t", step.situation, written)
		}
	}
}
