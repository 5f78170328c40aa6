package restorer

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
)

// checkSaving finds out that the policy's store is down while the API server still runs. The source's has just been read.
func (p *Pass) checkSaving(ctx context.Context, r *request) error {
	if !p.View.Quorum() || p.Cluster.Spec.BackupPolicy == nil || r.source.Storage.StorageType == "" && r.source.BackupName == "" {
		return nil
	}
	to, err := p.open(ctx, &request{})
	if err == nil {
		err = p.answers(ctx, to.Repository)
	}
	if err != nil {
		return fmt.Errorf("the present data is backed up first, so give the backupPolicy a store that works: %w", err)
	}
	return nil
}

func (p *Pass) savingBackup() *v1beta1.HCPEtcdBackup {
	return &v1beta1.HCPEtcdBackup{Namespace: p.Cluster.Namespace, Name: "before-restore-" + p.restore().ID, Labels: p.labels()}
}

// save asks for a backup of the present data, to the policy's store or else to where its own backup came from. One that has not finished by
// the end of its phase is called off, since it would be of something else.
func (p *Pass) save(ctx context.Context) error {
	backup, r := p.savingBackup(), p.current()
	if !p.Requests {
		return nil
	}
	if p.restore().Phase != etcdplan.Saving {
		if err := p.Client.Get(ctx, client.ObjectKeyFromObject(backup), backup); err != nil || backup.Finished() {
			return client.IgnoreNotFound(err)
		}
		return p.Client.Remove(ctx, backup)
	}
	if r == nil || !p.View.Quorum() {
		return nil
	}
	var from source
	if policy := p.Cluster.Spec.BackupPolicy; policy != nil {
		from.task.Storage = policy.Storage
	} else if err := p.locate(ctx, r, &from); err != nil {
		return err
	}
	backup.Spec = v1beta1.HCPEtcdBackupSpec{EtcdClusterName: p.Cluster.Name, Storage: from.task.Storage}
	return client.IgnoreAlreadyExists(p.Client.Create(ctx, backup))
}
