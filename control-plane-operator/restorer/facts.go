package restorer

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

func (p *Pass) gather(ctx context.Context, current *request) (f etcdplan.RestoreFacts, err error) {
	f.Withdrawn, f.Prepare = current == nil, func() error {
		if err := p.AdmitsNewPod(ctx); err != nil {
			return err
		}
		return p.installKeys(ctx, current)
	}
	if f.Busy = !p.Turn.TryAcquire(1); !f.Busy {
		p.Turn.Release(1)
	}
	if f.Jobs, err = p.outcomes(ctx); err != nil {
		return f, err
	}
	if p.restore().Phase == etcdplan.Saving && p.Requests {
		backup := p.savingBackup()
		if err := p.Client.Get(ctx, client.ObjectKeyFromObject(backup), backup); client.IgnoreNotFound(err) != nil {
			return f, err
		}
		if backup.Succeeded() {
			f.Saved = backup.Status.BackupID
		} else if backup.Finished() {
			f.SaveFault = meta.FindStatusCondition(backup.Status.Conditions, v1beta1.BackupCompleted).Message
		}
	}
	return f, p.observeAPIServer(ctx, &f)
}

// observeAPIServer takes one for stopped only once the status tells its controller to keep it so.
func (p *Pass) observeAPIServer(ctx context.Context, f *etcdplan.RestoreFacts) error {
	if p.hcp == nil {
		f.APIServerStopped, f.APIServerServing = true, true
		return nil
	}
	var deployment appsv1.Deployment
	var pods corev1.PodList
	err := errors.Join(
		client.IgnoreNotFound(p.Client.Get(ctx, client.ObjectKey{Namespace: p.hcp.Namespace, Name: kube.APIServer}, &deployment)),
		p.Client.List(ctx, &pods, client.InNamespace(p.hcp.Namespace), client.MatchingLabels(kube.Selector(kube.APIServer))),
	)
	ready := meta.FindStatusCondition(p.Cluster.Status.Conditions, v1beta1.Ready)
	running := slices.ContainsFunc(pods.Items, p.mayRun)
	f.APIServerStopped = ready != nil && ready.Reason == v1beta1.RestoringReason && !running && (deployment.Spec.Replicas == nil || *deployment.Spec.Replicas == 0)
	f.APIServerServing = slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil && podspec.Ready(&pod) })
	return err
}

// mayRun takes a pod that outlasts its grace period to be on a node that is cut off.
func (p *Pass) mayRun(pod corev1.Pod) bool {
	return !podspec.Ended(&pod) && (pod.DeletionTimestamp == nil || p.View.Now.Sub(pod.DeletionTimestamp.Time) < grace)
}
