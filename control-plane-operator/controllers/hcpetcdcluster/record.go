package hcpetcdcluster

import (
	"cmp"
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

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
		if p.view.Record.ClusterID == "" {
			p.reconstruct()
		}
		if p.view.Mismatch() == "" {
			p.view.Learn()
		}
		p.view.SnapshotFirst = p.Backups && p.cluster.Spec.BackupPolicy != nil
		if last := p.cluster.Status.BackupPolicy.LastSnapshotTime; last != nil {
			p.view.LastSnapshot = last.Time
		}
		p.fault(v1beta1.VersionRefusedCode, p.view.Approach(p.make.Release()))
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
