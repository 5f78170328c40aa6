package hcpetcdcluster

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
)

// track brings lastOperation up to date with a step, and logs each change of it under its run ID.
func (p *pass) track(ctx context.Context, step etcdplan.Step, failure error) {
	p.fault(v1beta1.StepFailedCode, failure)
	last := p.operation
	next := follow(last, step, failure)
	if next == last {
		return
	}
	next.LastUpdateTime = new(metav1.NewTime(p.view.Now).Rfc3339Copy())
	p.operation = next
	ctrl.LoggerFrom(ctx).Info(string(next.Description), "operation", next.Type, "state", next.State, "runID", next.RunID)
	if next.RunID != last.RunID || next.State != last.State {
		kind := corev1.EventTypeNormal
		if next.State == v1beta1.OperationError {
			kind = corev1.EventTypeWarning
		}
		p.reporter.Events.Eventf(p.cluster, nil, kind, string(next.Type+next.State), string(next.Type), "%s", next.Description)
	}
}

func underWay(operation v1beta1.EtcdOperation) bool {
	return operation.State == v1beta1.OperationProcessing || operation.State == v1beta1.OperationError
}

// partOf lists the operations that a step of each type goes on with. A member that is being added looks the same
// whether the cluster is new, is growing, or has lost it.
var partOf = map[v1beta1.Word][]v1beta1.Word{
	v1beta1.ScaleOperation:  {v1beta1.CreateOperation, v1beta1.JoinOperation},
	v1beta1.UpdateOperation: {v1beta1.CreateOperation, v1beta1.UpgradeOperation},
}

func follow(last v1beta1.EtcdOperation, step etcdplan.Step, failure error) v1beta1.EtcdOperation {
	next, open := last, underWay(last)
	switch {
	case step.Action == etcdplan.Rest && open:
		next.State, next.Description = v1beta1.OperationSucceeded, "Done"
		return next
	case step.Action == etcdplan.Rest:
		return last
	case !open || step.Operation != "" && step.Operation != last.Type && !slices.Contains(partOf[step.Operation], last.Type):
		next.Type, next.RunID = cmp.Or(step.Operation, v1beta1.RecoverOperation), v1beta1.Word(uuid.NewUUID())
	}
	next.State, next.Description = v1beta1.OperationProcessing, message(step.Description)
	if failure != nil {
		next.State, next.Description = v1beta1.OperationError, message(step.Description+": "+failure.Error())
	}
	return next
}
