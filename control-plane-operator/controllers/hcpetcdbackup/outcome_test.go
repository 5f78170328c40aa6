package hcpetcdbackup

import (
	"errors"
	"strings"
	"testing"
	"time"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

func TestClassify(t *testing.T) {
	cause := errors.New("the cause")
	for name, test := range map[string]struct {
		err        error
		failingFor time.Duration
		want       string
	}{
		"an unhealthy etcd is retried":       {member.ErrUnhealthy, time.Minute, hyperv1.EtcdUnhealthyReason},
		"but not for ever":                   {member.ErrUnhealthy, retryWindow, hyperv1.BackupFailedReason},
		"an unavailable store is retried":    {store.ErrUnavailable, time.Minute, hyperv1.BackupInProgressReason},
		"nor that for ever":                  {store.ErrUnavailable, retryWindow, hyperv1.BackupFailedReason},
		"an absent API server is retried":    {waiting(cause), time.Minute, hyperv1.BackupInProgressReason},
		"a missing Secret gets a moment":     {absent(cause), 0, hyperv1.BackupInProgressReason},
		"and then fails":                     {absent(cause), absenceWindow, hyperv1.BackupFailedReason},
		"a missing cluster is then rejected": {absent(rejected(cause)), absenceWindow, hyperv1.BackupRejectedReason},
		"anything else fails at once":        {cause, 0, hyperv1.BackupFailedReason},
	} {
		got := classify(test.err, test.failingFor)
		var request hyperv1.HCPEtcdBackup
		setCompleted(&request, got)
		if got.reason != test.want || got.final != request.Finished() || !strings.Contains(got.message, test.err.Error()) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
