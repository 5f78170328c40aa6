package restorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/jobs"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/job"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/task"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

// startPatience is how long a Job's pod may take to start. Its image is on the node, unless that is down.
const startPatience = 2 * time.Minute

func (p *Pass) runner() jobs.Runner {
	return jobs.Runner{Client: p.Client, Owner: apply.Owner("restore of " + p.Cluster.Name)}
}

func (p *Pass) labels() client.MatchingLabels {
	return client.MatchingLabels{naming.RestoreLabel: p.Make.Name}
}

// wantedJobs has the ordinal of each Job that the phase needs, by name.
func (p *Pass) wantedJobs() map[string]int {
	wanted, restore := map[string]int{}, p.restore()
	if restore.Phase == etcdplan.Inspecting || restore.Phase == etcdplan.Staging {
		for _, ordinal := range restore.Members {
			wanted[fmt.Sprintf("restore-%s-%s-%d", restore.ID, strings.ToLower(string(restore.Phase)), ordinal)] = ordinal
		}
	}
	return wanted
}

func (p *Pass) outcomes(ctx context.Context) (map[int]task.Outcome, error) {
	var pods corev1.PodList
	if err := p.Client.List(ctx, &pods, client.InNamespace(p.Cluster.Namespace), p.labels()); err != nil {
		return nil, err
	}
	outcomes := map[int]task.Outcome{}
	for name, ordinal := range p.wantedJobs() {
		j := &batchv1.Job{}
		if err := p.Client.Get(ctx, client.ObjectKey{Namespace: p.Cluster.Namespace, Name: name}, j); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		outcome, ended, err := p.runner().Outcome(ctx, j)
		if err != nil {
			return nil, err
		}
		m := p.View.Members[ordinal]
		started, stuck, obstacle := false, !m.Pod.Placed, "it has no pod: see the HCPEtcdCluster's lastErrors, and the Events"
		for _, pod := range pods.Items {
			if pod.Labels[batchv1.JobNameLabel] == name {
				started, stuck, obstacle = started || pod.Status.Phase != corev1.PodPending && pod.DeletionTimestamp == nil, true, podspec.Obstacle(&pod)
			}
		}
		if ended != nil {
			outcome.Error = flagsAsFields.Replace(outcome.Error)
			outcomes[ordinal] = outcome
		} else if !started && p.View.Now.Sub(p.restore().Since) > startPatience {
			// A member that answers is within reach, whatever keeps its Job from running.
			outcomes[ordinal] = task.Outcome{Error: "its Job is not running: " + cmp.Or(obstacle, "its pod is being deleted"), Unreached: stuck && m.Probe.ID == 0 && !m.Waiting}
		}
	}
	return outcomes, nil
}

// runJobs starts those of the phase, and removes all others.
func (p *Pass) runJobs(ctx context.Context) error {
	var list batchv1.JobList
	if err := p.Client.List(ctx, &list, client.InNamespace(p.Cluster.Namespace), p.labels()); err != nil {
		return err
	}
	missing, errs := p.wantedJobs(), []error(nil)
	for _, j := range list.Items {
		if _, wanted := missing[j.Name]; !wanted && p.runner().Owner.Owns(&j) {
			errs = append(errs, p.runner().Remove(ctx, &j))
		}
		delete(missing, j.Name)
	}
	if len(missing) == 0 || p.current() == nil {
		return errors.Join(errs...)
	}
	if lingering, err := p.lingering(ctx); lingering || err != nil {
		return errors.Join(append(errs, err)...)
	}
	t, err := p.task(ctx, p.current())
	if err != nil {
		return err
	}
	restore := p.restore()
	for name, ordinal := range missing {
		peers := restore.Members
		if restore.Phase == etcdplan.Inspecting {
			peers = []int{ordinal}
		}
		t.Staging.Name, t.Staging.Generation, t.Staging.InitialCluster = p.Make.Pod(ordinal), restore.Generation(ordinal), p.Make.InitialCluster(peers...)
		m := job.Manifests{Meta: p.Make.Meta(name), Image: p.Image, Placement: p.Make.Spec.Placement, Policy: p.Cluster.Spec.BackupPolicy, Beside: p.Pods[ordinal]}
		if m.Meta.Labels = p.labels(); slices.Contains(p.View.Reachable(), ordinal) {
			errs = append(errs, p.runner().Start(ctx, m, t))
		}
	}
	return errors.Join(errs...)
}

// lingering reports whether a pod of a Job that was called off may yet run, and clear away what the next one stages.
func (p *Pass) lingering(ctx context.Context) (bool, error) {
	var pods corev1.PodList
	err := p.Client.List(ctx, &pods, client.InNamespace(p.Cluster.Namespace), p.labels())
	wanted := p.wantedJobs()
	return slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool {
		_, current := wanted[pod.Labels[batchv1.JobNameLabel]]
		return !current && p.mayRun(pod)
	}), err
}

// task is what the phase's Jobs have in common.
func (p *Pass) task(ctx context.Context, r *request) (task.Task, error) {
	restore := p.restore()
	staging := task.Staging{
		DataDir: volume.Dir(p.Make.DataDir()), RaiseTo: restore.RaiseTo, Discard: restore.DryRun, Version: p.View.Record.Target().Version, Quota: p.Make.Spec.Quota.Value(),
	}
	if restore.Phase == etcdplan.Inspecting {
		return task.Task{Kind: task.Stage, Staging: staging}, nil
	}
	from, err := p.open(ctx, r)
	if err != nil {
		return task.Task{}, err
	}
	bundles, err := openBundles(ctx, from, restore)
	if err != nil {
		return task.Task{}, err
	}
	t := from.task
	staging.URL, staging.Revision = r.url, restore.Plan.Revision
	staging.AtRest, err = p.atRest(ctx, bundles)
	t.Kind, t.Cluster, t.Backup, t.Staging = task.Stage, restore.Cluster, string(restore.Plan.BackupID), staging
	return t, err
}
