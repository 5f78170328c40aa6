// Package jobs starts the Jobs that run tasks, and collects their outcomes.
package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/job"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/task"
)

// Runner makes Jobs for one owner.
type Runner struct {
	Client apply.Client
	Owner  apply.Owner
}

// Start does nothing if the Job exists. It asks the API server, since a task must not change under a Job that the cache has yet to show.
func (r Runner) Start(ctx context.Context, m job.Manifests, t task.Task) error {
	secret, err := m.Secret(t)
	if err != nil {
		return err
	}
	if err := r.Client.Live.Get(ctx, client.ObjectKeyFromObject(secret), &batchv1.Job{}); !apierrors.IsNotFound(err) {
		return err
	}
	if _, err := apply.Object(ctx, r.Client, r.Owner, secret.DeepCopy(), func(existing *corev1.Secret) { existing.Data = secret.Data }); err != nil {
		return err
	}
	_, err = apply.Object(ctx, r.Client, r.Owner, m.Job(), func(*batchv1.Job) {})
	return err
}

// Outcome returns when the Job ended, or nil if it has not. One that has left no outcome has failed, whatever Kubernetes says of it.
func (r Runner) Outcome(ctx context.Context, j *batchv1.Job) (_ task.Outcome, ended *metav1.Time, _ error) {
	i := slices.IndexFunc(j.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed || c.Type == batchv1.JobFailureTarget)
	})
	if i < 0 {
		return task.Outcome{}, nil, nil
	}
	end := j.Status.Conditions[i]
	var pods corev1.PodList
	if err := r.Client.Live.List(ctx, &pods, client.InNamespace(j.Namespace), client.MatchingLabels{batchv1.ControllerUidLabel: string(j.UID)}); err != nil {
		return task.Outcome{}, nil, err
	}
	silent := task.Outcome{Error: "the Job has ended without an outcome: " + cmp.Or(end.Message, "its pod is gone")}
	for _, pod := range pods.Items {
		for _, c := range pod.Status.ContainerStatuses {
			var outcome task.Outcome
			if exit := c.State.Terminated; exit == nil {
				continue
			} else if json.Unmarshal([]byte(exit.Message), &outcome) != nil {
				silent.Error = fmt.Sprintf("the Job has ended with %s, exit code %d: see jobResources", exit.Reason, exit.ExitCode)
			} else if (outcome.Error == "") == (end.Type == batchv1.JobComplete) {
				return outcome, &end.LastTransitionTime, nil
			}
		}
	}
	return silent, &end.LastTransitionTime, nil
}

// Remove deletes a Job with its pods and its task.
func (r Runner) Remove(ctx context.Context, j *batchv1.Job) error {
	secret := &corev1.Secret{}
	err := client.IgnoreNotFound(r.Client.Find(ctx, client.ObjectKeyFromObject(j), secret))
	if r.Owner.Owns(secret) {
		err = r.Client.Remove(ctx, secret)
	}
	return errors.Join(err, client.IgnoreNotFound(r.Client.Delete(ctx, j, client.PropagationPolicy(metav1.DeletePropagationBackground), client.Preconditions{UID: &j.UID})))
}
