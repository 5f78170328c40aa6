package hcpetcdbackup

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

var errGone = errors.New("the object is deleted, replaced or finished")

func (j *job) recordQueued(ctx context.Context) {
	_ = j.updateRequest(ctx, func(r *hyperv1.HCPEtcdBackup) { // If the request is gone, the job is about to be cancelled.
		setCompleted(r, outcome{reason: hyperv1.BackupInProgressReason, message: "Queued behind another backup or a defragmentation"})
	})
}

// recordStart reports whether the request had been started before. If so its condition stays, so that the cause of
// the last failure does not flicker away with each retry.
func (j *job) recordStart(ctx context.Context) (before bool, err error) {
	started := outcome{reason: hyperv1.BackupInProgressReason, message: "Streaming a snapshot of HCPEtcdCluster " + j.cluster.Name}
	err = j.updateRequest(ctx, func(r *hyperv1.HCPEtcdBackup) {
		if before = r.Status.StartTime != nil; !before {
			r.Status.StartTime = new(metav1.NowMicro())
			setCompleted(r, started)
		}
	})
	if err == nil && !before {
		j.announce(ctx, corev1.EventTypeNormal, started)
	}
	return before, err
}

// record writes an outcome, and reports whether the job is over. The cluster's status comes first: a crash in between
// leaves the request unfinished, and the next job writes both again.
func (j *job) record(ctx context.Context, o outcome, stored result) (over bool) {
	kind := corev1.EventTypeWarning
	if o.reason == hyperv1.BackupSucceededReason {
		kind, o.message = corev1.EventTypeNormal, fmt.Sprintf("Stored revision %d at %s", stored.Revision, stored.url)
	}
	if err := j.updateRequest(ctx, func(*hyperv1.HCPEtcdBackup) {}); err != nil {
		return true
	}
	if o.final && j.cluster != nil {
		if err := j.recordOnCluster(ctx, o, stored); err != nil && !errors.Is(err, errGone) {
			return true
		}
	}
	err := j.updateRequest(ctx, func(r *hyperv1.HCPEtcdBackup) {
		setCompleted(r, o)
		if o.final {
			r.Status.CompletionTime = new(metav1.NowMicro())
		}
		if r.Succeeded() {
			describe(&r.Status, stored)
		}
	})
	if err == nil {
		j.announce(ctx, kind, o)
	}
	return err != nil || o.final
}

func (j *job) recordOnCluster(ctx context.Context, o outcome, stored result) error {
	return update(ctx, j.services, j.cluster, func(c *hyperv1.HCPEtcdCluster) error {
		last := o.condition(hyperv1.EtcdBackupSucceeded)
		last.Message = fmt.Sprintf("HCPEtcdBackup %s: %s", j.request.Name, o.message)
		status.SetCondition(c, &c.Status.Conditions, last)
		// A backup that was adopted after a crash can be older than one recorded since.
		takenAt, recorded := metav1.NewTime(stored.TakenAt).Rfc3339Copy(), c.Status.LastSuccessfulEtcdBackupTime
		if last.Status == metav1.ConditionTrue && !takenAt.Before(recorded) {
			c.Status.LastSuccessfulEtcdBackupURL, c.Status.LastSuccessfulEtcdBackupTime = hyperv1.SnapshotURL(stored.url), &takenAt
		}
		return nil
	})
}

func describe(s *hyperv1.HCPEtcdBackupStatus, stored result) {
	s.SnapshotURL, s.BackupID = hyperv1.SnapshotURL(stored.url), stored.ID
	s.Revision, s.EtcdVersion = stored.Revision, stored.Etcd.Version
	s.SnapshotSizeBytes, s.StoredSizeBytes, s.Digest = stored.Size, stored.Object.Size, "sha256:"+stored.Object.SHA256
	s.EncryptionMetadata.AWS.KMSKeyARN = hyperv1.KMSKeyARN(stored.Encryption.KMSKeyARN)
	s.EncryptionMetadata.Azure.EncryptionKeyURL = hyperv1.KeyVaultKeyURL(stored.Encryption.KeyVault.KeyURL)
	for _, recipient := range stored.Encryption.AgeRecipients {
		s.AgeRecipients = append(s.AgeRecipients, hyperv1.AgeRecipient(recipient))
	}
}

func (o outcome) condition(conditionType string) metav1.Condition {
	c := metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: o.reason, Message: o.message}
	if o.reason == hyperv1.BackupSucceededReason {
		c.Status = metav1.ConditionTrue
	}
	return c
}

func setCompleted(r *hyperv1.HCPEtcdBackup, o outcome) {
	status.SetCondition(r, &r.Status.Conditions, o.condition(hyperv1.BackupCompleted))
}

func (j *job) announce(ctx context.Context, kind string, o outcome) {
	ctrl.LoggerFrom(ctx).Info(o.message, "reason", o.reason)
	j.events.Eventf(j.request, nil, kind, o.reason, "Backup", "%s", status.EventNote(o.message))
}

// updateRequest never changes a finished request.
func (j *job) updateRequest(ctx context.Context, change func(*hyperv1.HCPEtcdBackup)) error {
	return update(ctx, j.services, j.request, func(r *hyperv1.HCPEtcdBackup) error {
		if r.Finished() {
			return errGone
		}
		change(r)
		return nil
	})
}

// update applies change to the present status of obj, and stores the result in obj. It keeps trying until ctx ends,
// since a stored backup must not go unreported because the API server was away.
func update[T any, P interface {
	*T
	client.Object
}](ctx context.Context, s services, obj P, change func(P) error) error {
	backoff := wait.Backoff{Duration: 10 * time.Millisecond, Factor: 2, Steps: 10}
	return backoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		present := P(new(T))
		err := s.live.Get(ctx, client.ObjectKeyFromObject(obj), present)
		if apierrors.IsNotFound(err) || err == nil && present.GetUID() != obj.GetUID() {
			return false, errGone
		}
		var refusal error
		if err == nil {
			err = status.Patch(ctx, s.client, present, func() { refusal = change(present) })
		}
		if err == nil {
			*obj = *present
		} else if !apierrors.IsConflict(err) && ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot write the status yet")
		}
		return err == nil, refusal
	})
}
