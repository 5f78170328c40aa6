package hcpetcdbackup

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

const (
	firstRetry = 250 * time.Millisecond
	maxRetry   = 30 * time.Second
)

// job is the work on one request.
type job struct {
	services
	request *hyperv1.HCPEtcdBackup
	// cluster is nil until the request has been matched with one.
	cluster *hyperv1.HCPEtcdCluster
}

// serve returns once the request is finished or ctx ends. It keeps nothing that matters in memory: the backup's ID
// follows from the request, so after a crash the next job finds in the store whatever this one completed.
func (j *job) serve(ctx context.Context) {
	var failingSince time.Time
	for delay := firstRetry; ; delay = min(2*delay, maxRetry) {
		if j.takeTurn(ctx) != nil {
			return
		}
		stored, err := j.attempt(ctx)
		if failingSince.IsZero() {
			failingSince = time.Now()
		}
		// The outcome is recorded within the turn, so that the cluster's last backup is the last one taken.
		finished := ctx.Err() != nil || j.record(ctx, classify(err, time.Since(failingSince)), stored)
		j.turn.Release(1)
		if finished {
			debug.FreeOSMemory() // Otherwise an idle operator keeps the stream's buffers for minutes.
			return
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
	}
}

func (j *job) takeTurn(ctx context.Context) error {
	if j.turn.TryAcquire(1) {
		return nil
	}
	if len(j.request.Status.Conditions) == 0 {
		j.recordQueued(ctx)
	}
	return j.turn.Acquire(ctx, 1)
}

// result is a stored backup.
type result struct {
	catalog.Manifest
	url string
}

func (j *job) attempt(ctx context.Context) (result, error) {
	req, err := j.prepare(ctx)
	if err != nil {
		return result{}, err
	}
	timeout := backup.DefaultTimeout
	if policy := j.cluster.Spec.BackupPolicy; policy != nil && j.request.Labels[naming.BackupPolicyLabel] != "" && metav1.IsControlledBy(j.request, j.cluster) {
		req.Origin, timeout = catalog.Policy, time.Duration(policy.SnapshotTimeoutSeconds)*time.Second
		if recorder := j.recorders.Get(j.cluster.UID, req.Repository.Store.URL("")); recorder != nil {
			req.Timeline = recorder.Witness(ctx)
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the backup did not finish within %s", timeout))
	defer cancel()
	// The start is in the status before anything is in the store.
	if req.Resume, err = j.recordStart(ctx); err != nil {
		return result{}, err
	}
	req.Warn = func(err error) { ctrl.LoggerFrom(ctx).Info("The backup goes on despite a fault", "fault", err.Error()) }
	m, err := backup.Run(ctx, req)
	return result{Manifest: m, url: req.Repository.URL(m)}, err
}
