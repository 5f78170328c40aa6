// Package hostedclustergroup reports on groups. Their policies reach the members through the hostedcluster controller, one
// cluster at a time, so that nothing that is wrong with one member holds back another.
package hostedclustergroup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/featuregates"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclustergroups;hostedclusters,verbs=list;watch
// +kubebuilder:rbac:groups=hypershift.openshift.io,resources=hostedclustergroups/status,verbs=patch

const (
	// settle gathers the changes of many members into one write.
	settle = time.Second
	// maxListed is how many names of each kind of fault the condition has.
	maxListed = 10
)

type reconciler struct {
	client   client.Client
	reporter status.Reporter
	enabled  bool
}

// Setup adds the controller to mgr, if the feature set has the kind.
func Setup(mgr ctrl.Manager, features featuregates.Selection) error {
	if !features.InSchema(featuregates.HCPEtcdBackup) {
		return nil
	}
	r := &reconciler{
		client: mgr.GetClient(), enabled: features.Enabled(featuregates.HCPEtcdBackup),
		reporter: status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.HypershiftOperator)},
	}
	type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]
	soon := func(obj client.Object, q queue) {
		q.AddAfter(ctrl.Request{Namespace: obj.GetNamespace()}, settle)
	}
	namespaceOf := handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, q queue) { soon(e.Object, q) },
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) { soon(e.ObjectNew, q) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, q queue) { soon(e.Object, q) },
	}
	return ctrl.NewControllerManagedBy(mgr).Named("hostedclustergroup").WithOptions(operator.ControllerOptions(2)).
		Watches(&v1beta1.HostedClusterGroup{}, namespaceOf, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&v1beta1.HostedCluster{}, namespaceOf).Complete(r)
}

// Reconcile looks at all the groups of a namespace, since each one's conflicts depend on the others.
func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var list v1beta1.HostedClusterGroupList
	var clusters v1beta1.HostedClusterList
	if err := r.client.List(ctx, &list, client.InNamespace(request.Namespace)); err != nil || len(list.Items) == 0 {
		return ctrl.Result{}, err
	}
	if err := r.client.List(ctx, &clusters, client.InNamespace(request.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return ctrl.Result{}, err
	}
	var errs []error
	groups := fleet.GroupsOf(list.Items)
	for _, g := range groups {
		counts, resolved := survey(g, groups, clusters.Items)
		if !r.enabled {
			resolved = status.Unknown(resolved.Type, fmt.Sprintf("The feature gate %s is off, so no member gets the policy.", featuregates.HCPEtcdBackup))
		}
		errs = append(errs, r.reporter.Patch(ctx, g.HostedClusterGroup, &g.Status.Conditions, func() {
			counts.Conditions = g.Status.Conditions
			g.Status = counts
			status.SetCondition(g, &g.Status.Conditions, resolved)
		}))
	}
	// A member can turn stale by time alone.
	return operator.Result(time.Minute, errors.Join(errs...))
}

func survey(g fleet.Group, all fleet.Groups, clusters []v1beta1.HostedCluster) (counts v1beta1.HostedClusterGroupStatus, resolved metav1.Condition) {
	exists, in := map[string]bool{}, map[fleet.Protection]int32{}
	var missing, contested []string
	for i := range clusters {
		hc := &clusters[i]
		if exists[hc.Name] = true; !g.Claims(hc) {
			continue
		}
		protection, _ := fleet.Judge(hc.Status.Conditions, hc.Status.BackupPolicy, time.Now())
		in[protection]++
		if claiming := all.Claiming(hc); len(claiming) > 1 {
			contested = append(contested, fmt.Sprintf("%s (%s and %s)", hc.Name, claiming[0].Name, claiming[1].Name))
		}
	}
	for _, member := range g.Spec.Members {
		if !exists[member.Name] {
			missing = append(missing, member.Name)
		}
	}
	counts.ProtectedMembers, counts.StaleMembers, counts.UnprotectedMembers = in[fleet.Protected], in[fleet.Stale], in[fleet.Unprotected]
	counts.Members = counts.ProtectedMembers + counts.StaleMembers + counts.UnprotectedMembers

	resolved = metav1.Condition{Type: v1beta1.MembersReferencesResolved, Status: metav1.ConditionFalse, Message: listed("Missing", missing) + listed("Claimed by two groups", contested)}
	switch {
	case g.SelectorErr != nil:
		resolved.Reason, resolved.Message = v1beta1.SelectorInvalidReason, fmt.Sprintf("The selector is refused, and the members stay as they were: %v. %s", g.SelectorErr, resolved.Message)
	case len(missing) > 0:
		resolved.Reason = v1beta1.ReferencesMissingReason
	case len(contested) > 0:
		resolved.Reason = v1beta1.MembersConflictReason
	default:
		resolved.Status, resolved.Reason = metav1.ConditionTrue, v1beta1.AsExpectedReason
	}
	resolved.Message = strings.TrimSpace(resolved.Message)
	return counts, resolved
}

func listed(fault string, names []string) string {
	switch slices.Sort(names); {
	case len(names) == 0:
		return ""
	case len(names) > maxListed:
		names = append(names[:maxListed], fmt.Sprint("and ", len(names)-maxListed, " more"))
	}
	return fault + ": " + strings.Join(names, ", ") + ". "
}
