package status

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	hypershift "github.com/hcp-holdfast/holdfast/client/clientset/typed/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
)

// reader reads one namespace, or all if that is empty.
type reader struct {
	api       hypershift.HypershiftV1beta1Interface
	namespace string
}

func (r reader) read(ctx context.Context, names []string) (found report, err error) {
	if found.Clusters, err = r.clusters(ctx); err != nil || len(names) == 0 {
		return found, err
	}
	// A HostedCluster comes before an etcd of the same name.
	matches := slices.DeleteFunc(found.Clusters, func(c fleet.Cluster) bool { return c.Name != names[0] })
	slices.SortStableFunc(matches, func(a, b fleet.Cluster) int { return strings.Compare(b.Kind, a.Kind) })
	switch {
	case len(matches) == 0:
		return found, fmt.Errorf("there is no HostedCluster or HCPEtcdCluster %q in %s", names[0], cmp.Or(r.namespace, "any namespace"))
	case slices.ContainsFunc(matches, func(c fleet.Cluster) bool { return c.Namespace != matches[0].Namespace }):
		return found, cli.Usagef("several namespaces have a cluster %q: choose one with -n", names[0])
	}
	found.Clusters = matches[:1]
	found.Details, err = r.details(ctx, matches[0].Etcd)
	return found, err
}

func (r reader) clusters(ctx context.Context) ([]fleet.Cluster, error) {
	hosted, err := r.api.HostedClusters(r.namespace).List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return nil, errors.New("the cluster does not serve HostedClusters: is Holdfast installed there?")
	} else if err != nil {
		return nil, err
	}
	etcds, err := r.etcds(ctx, hosted.Items)
	return fleet.Join(hosted.Items, etcds, func(etcd *v1beta1.HCPEtcdCluster) bool { return r.namespace == "" || etcd.Namespace == r.namespace }, time.Now()), err
}

// etcds takes one request, unless the user may read only some namespaces. What they may not read is left out.
func (r reader) etcds(ctx context.Context, hosted []v1beta1.HostedCluster) ([]v1beta1.HCPEtcdCluster, error) {
	all, err := r.api.HCPEtcdClusters("").List(ctx, metav1.ListOptions{})
	if !apierrors.IsForbidden(err) || r.namespace == "" {
		return all.Items, err
	}
	namespaces := []string{r.namespace}
	for _, hc := range hosted {
		namespaces = append(namespaces, cmp.Or(hc.Status.ControlPlaneNamespace, r.namespace))
	}
	found := make([][]v1beta1.HCPEtcdCluster, len(namespaces))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	for i, namespace := range namespaces {
		group.Go(func() error {
			list, err := r.api.HCPEtcdClusters(namespace).List(ctx, metav1.ListOptions{})
			found[i] = list.Items
			return unlessHidden(err)
		})
	}
	err = group.Wait()
	return slices.Concat(found...), err
}

// unlessHidden forgives what the user may not read, and a kind that the feature set lacks.
func unlessHidden(err error) error {
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

type details struct {
	Members []v1beta1.EtcdMemberStatus `json:"members"`
	Errors  []v1beta1.EtcdError        `json:"errors,omitempty"`
	// Operations are newest first.
	Operations []operation `json:"operations"`
}

type operation struct {
	Time    time.Time `json:"time"`
	Kind    string    `json:"kind"`
	Name    string    `json:"name,omitempty"`
	State   string    `json:"state"`
	Message string    `json:"message,omitempty"`
}

const backupKind, maxOperations = "Backup", 10

func (r reader) details(ctx context.Context, etcd *v1beta1.HCPEtcdCluster) (*details, error) {
	if etcd == nil {
		return &details{}, nil
	}
	d := &details{Members: etcd.Status.Members, Errors: etcd.Status.LastErrors}
	if last := etcd.Status.LastOperation; last.LastUpdateTime != nil {
		d.Operations = append(d.Operations, operation{Time: last.LastUpdateTime.Time, Kind: string(last.Type), State: string(last.State), Message: string(last.Description)})
	}
	if drill := etcd.Status.BackupPolicy.LastDrill; drill.Time != nil {
		d.Operations = append(d.Operations, operation{Time: drill.Time.Time, Kind: "Drill", State: string(drill.Result), Message: string(drill.Message)})
	}
	add := func(kind string, request metav1.ObjectMeta, cluster string, conditions []metav1.Condition) {
		if cmp.Or(cluster, etcd.Name) == etcd.Name {
			state := append(conditions, metav1.Condition{Reason: "Pending"})[0]
			d.Operations = append(d.Operations, operation{Time: request.CreationTimestamp.Time, Kind: kind, Name: request.Name, State: state.Reason, Message: state.Message})
		}
	}
	backups, backupsErr := r.api.HCPEtcdBackups(etcd.Namespace).List(ctx, metav1.ListOptions{})
	for _, b := range backups.Items {
		add(backupKind, b.ObjectMeta, b.Spec.EtcdClusterName, b.Status.Conditions)
	}
	restores, restoresErr := r.api.HCPEtcdRestores(etcd.Namespace).List(ctx, metav1.ListOptions{})
	for _, restore := range restores.Items {
		add("Restore", restore.ObjectMeta, restore.Spec.EtcdClusterName, restore.Status.Conditions)
	}
	slices.SortStableFunc(d.Operations, func(a, b operation) int { return b.Time.Compare(a.Time) })
	d.Operations = d.Operations[:min(len(d.Operations), maxOperations)]
	return d, errors.Join(unlessHidden(backupsErr), unlessHidden(restoresErr))
}
