package hcpetcdcluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
)

// applyRecord reads the record into the view, brings it up to date, and stores it.
func (p *pass) applyRecord(ctx context.Context) error {
	_, err := apply.Edit(ctx, p.client, p.owner, &corev1.ConfigMap{ObjectMeta: p.make.Meta(p.make.Record())}, func(stored *corev1.ConfigMap) (err error) {
		if p.view.Record, err = etcdplan.ReadRecord(stored.Data); err != nil {
			return fmt.Errorf("ConfigMap %s: %w", stored.Name, err)
		}
		if err := p.checkCurrent(ctx, stored); err != nil {
			return err
		}
		restoring := p.view.Record.Restore.Holds()
		if p.view.Record.ClusterID == "" && !restoring {
			p.reconstruct()
		}
		if p.view.Mismatch() == "" && !restoring {
			p.view.Learn()
		}
		p.view.SnapshotFirst = p.Backups && p.cluster.Spec.BackupPolicy != nil
		if last := p.cluster.Status.BackupPolicy.LastSnapshotTime; last != nil {
			p.view.LastSnapshot = last.Time
		}
		if !restoring {
			p.fault(v1beta1.VersionRefusedCode, p.view.Approach(p.make.Release()))
		}
		if p.view.Record.Target().Image != "" {
			if err := p.restorer.Decide(ctx); err != nil {
				return err
			}
		}
		p.fault(v1beta1.ScheduleInvalidCode, p.planUpkeep())
		p.noteChore()
		stored.Data, err = p.view.Record.Data()
		return err
	})
	if err == nil && p.ended != nil {
		p.chore = nil
	}
	return err
}

// checkCurrent keeps a cache that lags from having a restore's earlier step taken again.
func (p *pass) checkCurrent(ctx context.Context, cached *corev1.ConfigMap) error {
	var live corev1.ConfigMap
	if !p.view.Record.Restore.Active() {
		return nil
	} else if err := p.client.Live.Get(ctx, client.ObjectKeyFromObject(cached), &live); err != nil || live.ResourceVersion == cached.ResourceVersion {
		return err
	}
	return apierrors.NewConflict(corev1.Resource("configmaps"), cached.Name, errors.New("the cache is behind"))
}

// reconstruct asks the other witnesses whether the cluster has had data: its volumes, its status, and whoever made it.
func (p *pass) reconstruct() {
	record := &p.view.Record
	version := string(p.cluster.Status.Version)
	record.ClusterID = cmp.Or(string(p.cluster.Status.ClusterID), p.cluster.Annotations[naming.EtcdClusterIDAnnotation])
	record.Pods = 0
	for ordinal, claim := range p.claims {
		if claim != nil && claim.DeletionTimestamp == nil && (claim.Spec.VolumeName != "" || claim.Annotations[naming.EtcdClusterIDAnnotation] != "") {
			record.Pods = ordinal + 1
			record.ClusterID = cmp.Or(record.ClusterID, claim.Annotations[naming.EtcdClusterIDAnnotation])
			version = cmp.Or(version, claim.Annotations[versionAnnotation])
			record.Remember(strings.Fields(claim.Annotations[attemptedAnnotation])...)
		}
	}
	if record.ClusterID == "" {
		return
	}
	record.Pods = max(record.Pods, 1)
	for ordinal := range min(record.Pods, max(p.view.Want, 1)) {
		record.Voters = append(record.Voters, ordinal) // A guess, which only words the status until there is quorum.
	}
	if record.Release = p.make.Release(); version != "" && etcdplan.Minor(version) != etcdplan.Minor(record.Release.Version) {
		record.Release = p.make.ReleaseOf(version)
	}
}

// planUpkeep counts a schedule from when it was first seen, so setting one starts nothing at once.
func (p *pass) planUpkeep() (err error) {
	spec, record := p.make.Spec.Defragmentation, &p.view.Record
	p.view.Threshold = spec.Threshold.Value()
	if record.Schedule != string(spec.Schedule) {
		record.Schedule, record.ScheduleSince = string(spec.Schedule), p.view.Now.UTC()
	}
	if spec.Schedule != "" {
		p.view.Schedule, err = schedule.Parse(string(spec.Schedule), time.UTC)
	}
	return err
}
