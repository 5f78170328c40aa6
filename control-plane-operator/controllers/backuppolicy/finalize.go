package backuppolicy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

func (r *reconciler) setFinalizer(ctx context.Context, cluster *v1beta1.HCPEtcdCluster, wanted bool) error {
	if wanted {
		return r.client.EditFinalizers(ctx, cluster, controllerutil.AddFinalizer, naming.FinalFlushFinalizer)
	}
	return r.client.EditFinalizers(ctx, cluster, controllerutil.RemoveFinalizer, naming.FinalFlushFinalizer)
}

// withdraw clears the traces of a policy that is gone, but for what it has stored and a drill that has failed.
func (r *reconciler) withdraw(ctx context.Context, cluster *v1beta1.HCPEtcdCluster) error {
	if cluster.UID == "" {
		return nil
	}
	p, left := &pass{reconciler: r, cluster: cluster}, outlasting(cluster.Status.BackupPolicy)
	if err := errors.Join(r.setFinalizer(ctx, cluster, false), p.dropIdentities(ctx)); err != nil || cluster.Status.BackupPolicy == left && !hasPolicyConditions(cluster) {
		return err
	}
	var secrets corev1.SecretList
	var jobs batchv1.JobList
	errs := []error{r.client.List(ctx, &secrets, p.own()...), r.client.List(ctx, &jobs, p.own()...)}
	for _, secret := range secrets.Items {
		if p.owner().Owns(&secret) && secret.Name != naming.EtcdOf(cluster).IdentitiesSecret() {
			errs = append(errs, r.client.Remove(ctx, &secret))
		}
	}
	for _, j := range jobs.Items {
		errs = append(errs, p.runner().Remove(ctx, &j))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return r.reporter.Patch(ctx, cluster, &cluster.Status.Conditions, func() {
		cluster.Status.BackupPolicy = left
		status.SetPolicyConditions(cluster, &cluster.Status.Conditions, nil)
	})
}

func hasPolicyConditions(cluster *v1beta1.HCPEtcdCluster) bool {
	return slices.ContainsFunc(cluster.Status.Conditions, func(c metav1.Condition) bool { return slices.Contains(status.PolicyConditions, c.Type) })
}

// finalFlush lets the cluster go once its last write is in the store, and a snapshot leads up to it.
func (p *pass) finalFlush(ctx context.Context) error {
	if !controllerutil.ContainsFinalizer(p.cluster, naming.FinalFlushFinalizer) {
		return nil
	}
	failure := p.flush(ctx)
	if failure == nil {
		return p.setFinalizer(ctx, p.cluster, false)
	}
	return p.reporter.Patch(ctx, p.cluster, &p.cluster.Status.Conditions, func() {
		status.SetCondition(p.cluster, &p.cluster.Status.Conditions, unmet(v1beta1.DeltaSnapshotBackupReady, v1beta1.DeletingReason,
			fmt.Errorf("the deletion waits for the last changes to be stored, unless the annotation %s is set: %w", v1beta1.SkipFinalFlushAnnotation, failure)))
	})
}

func (p *pass) flush(ctx context.Context) error {
	reason := readiness(p.cluster).Reason
	if !p.logging() || reason == v1beta1.EtcdClaimedReason || reason == v1beta1.DataLostReason && p.route == "" {
		return nil
	}
	if p.route == "" {
		return p.unusable
	}
	var clients corev1.PodList
	if err := p.client.List(ctx, &clients, client.InNamespace(p.cluster.Namespace), client.MatchingLabels{naming.EtcdClientLabel: naming.EtcdOf(p.cluster).Name}); err != nil {
		return err
	}
	if slices.ContainsFunc(clients.Items, func(pod corev1.Pod) bool { return !podspec.Ended(&pod) }) {
		return errors.New("the API server has yet to stop")
	}
	waiting, cancel := context.WithTimeout(ctx, flushTimeout)
	defer cancel()
	// With no member running, what the recorder holds is all that there is to have.
	if reason == v1beta1.ScaledToZeroReason || reason == v1beta1.DataLostReason || controllerutil.ContainsFinalizer(p.cluster, metav1.FinalizerDeleteDependents) {
		return p.recorder.Flush(waiting, false)
	}
	if err := cmp.Or(p.recorder.CatchUp(waiting), p.recorder.Flush(waiting, true), p.readRequests(ctx)); err != nil {
		return err
	}
	p.schedules.snapshotsErr = errors.New("the cluster is being deleted")
	if p.look(ctx); p.survey.based {
		return nil
	}
	return cmp.Or(p.trimRequests(ctx), p.survey.err, p.requestSnapshot(ctx), errors.New("the log has no snapshot yet"))
}
