// Package hcpetcdrestore rejects the HCPEtcdRestores that name no managed etcd. The others are carried out by package
// restorer, as part of looking after that etcd.
package hcpetcdrestore

import (
	"cmp"
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/restorer"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/operator"
	"github.com/hcp-holdfast/holdfast/internal/status"
)

// grace lets one "kubectl apply" create a request before its HCPEtcdCluster.
const grace = 5 * time.Second

type reconciler struct{ status.Reporter }

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1beta1.HCPEtcdRestore{}).
		Complete(reconciler{status.Reporter{Client: mgr.GetClient(), Events: mgr.GetEventRecorder(naming.ControlPlaneOperator)}})
}

func (r reconciler) Reconcile(ctx context.Context, key ctrl.Request) (ctrl.Result, error) {
	request := &v1beta1.HCPEtcdRestore{}
	if err := r.Client.Get(ctx, key.NamespacedName, request); err != nil || request.Finished() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var clusters v1beta1.HCPEtcdClusterList
	if err := r.Client.List(ctx, &clusters, client.InNamespace(key.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	cluster, err := etcdaccess.Named(clusters.Items, key.Namespace, request.Spec.EtcdClusterName)
	ended := metav1.Condition{Type: v1beta1.RestoreCompleted, Status: metav1.ConditionFalse, Reason: v1beta1.RestoreRejectedReason}
	switch begun := len(request.Status.Conditions) > 0; {
	case err == nil && cluster.Spec.Managed == nil:
		ended.Message = "An external etcd is not Holdfast's to rewrite. Stop its members and API servers, and run for each member: " + command(cluster, request.Spec.Source)
	// A second cluster in the namespace takes no request away from the first.
	case err == nil || time.Since(request.CreationTimestamp.Time) < grace || begun && request.Spec.EtcdClusterName == "" && len(clusters.Items) > 0:
		return ctrl.Result{RequeueAfter: grace}, nil
	case begun:
		ended.Reason, ended.Message = v1beta1.RestoreFailedReason, err.Error()
	default:
		ended.Message = err.Error()
	}
	return operator.Result(0, restorer.Report(ctx, r.Reporter, request, request.Status, ended, true))
}

func command(cluster *v1beta1.HCPEtcdCluster, source v1beta1.EtcdRestoreSource) string {
	member := fmt.Sprint(" --data-dir DIR --name MEMBER --initial-cluster MEMBERS --bump-revision ", restore.Beyond(0, time.Now()))
	if source.Type == v1beta1.SurvivorRestoreSource {
		return "holdfast restore --from SURVIVOR/member/snap/db --skip-hash-check" + member
	}
	repository, identity := "REPOSITORY", string(cluster.UID)
	if url := cluster.Status.BackupPolicy.Repository; url != "" && source.Storage.StorageType == "" {
		repository = url
	}
	text := fmt.Sprintf("holdfast restore --from %s --cluster %q", repository, cmp.Or(source.Cluster, identity))
	if len(cluster.Spec.BackupConfig().Age.Recipients) > 0 {
		text += " --identity KEY_FILE"
	}
	switch {
	case source.Type == v1beta1.BackupRestoreSource:
		text += fmt.Sprintf(" --backup %q", cmp.Or(source.BackupID, "BACKUP_ID"))
	case source.Time != "":
		text += fmt.Sprintf(" --to-time %q", source.Time)
	case source.Revision != 0:
		text += fmt.Sprint(" --to-revision ", source.Revision)
	}
	return text + member
}
