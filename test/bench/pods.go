package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/node"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/proxy"
)

const ownBackup, identitySecret = "own", "backup-key"

// measurePods restores a managed etcd in its place, beside the ways that end at a data directory.
func (b *bench) measurePods(ctx context.Context, dir string, megabytes int, table io.Writer) error {
	defer os.RemoveAll(dir)
	s, size, stop, err := b.newSubject(ctx, dir, megabytes)
	if err != nil {
		return err
	}
	defer stop()
	if err := s.round(ctx, []*contender{{name: "etcdctl", run: s.peerBackup, leaves: []string{s.path(savedFile)}}, {name: "holdfast backup", run: s.cliBackup}}); err != nil {
		return err
	}
	want, err := s.etcd.Dump(ctx, s.backup.Revision)
	if err != nil {
		return err
	}
	cluster, err := s.manage(ctx)
	if err != nil {
		return err
	}
	closed := &contender{job: "restore", name: "  of which the cluster is not Ready"}
	contenders := append(s.restorers(), &contender{job: "restore", name: fmt.Sprintf("HCPEtcdRestore of %d, by the clientset", b.members), run: func(ctx context.Context) (usage, error) {
		since, err := s.resourceRestore(ctx)
		closed.times = append(closed.times, time.Since(since))
		return usage{}, err
	}})
	for range b.runs {
		_, err := s.cp.AwaitCondition(ctx, cluster, hyperv1.Progressing, metav1.ConditionFalse, "")
		if err := errors.Join(err, os.RemoveAll(s.restoredDir()), race(ctx, contenders...)); err != nil {
			return err
		}
	}
	if err := s.managedHolds(ctx, cluster, want); err != nil {
		return err
	}
	report(table, fmt.Sprint(size/1e6, " MB"), append(contenders, closed))
	return errors.Join(s.cp.Client.Delete(ctx, cluster), s.cp.AwaitGone(ctx, cluster))
}

// manage starts a managed etcd on the CLI's backup, and takes the backup that is then restored.
func (s *subject) manage(ctx context.Context) (*hyperv1.HCPEtcdCluster, error) {
	identity, err := os.ReadFile(s.key.IdentityFile)
	if err != nil {
		return nil, err
	}
	exposed, err := behindLink(ctx, s.store, node.Address, proxy.Shape{})
	if err != nil {
		return nil, err
	}
	key := hyperv1.SecretReference{Name: identitySecret}
	source, credentials := exposed.resource(s.namespace, cliPrefix)
	spec := &hyperv1.ManagedEtcdSpec{Replicas: new(int32(s.members)), Version: s.backup.Etcd.Version}
	spec.Backup.Age = hyperv1.HCPEtcdBackupConfigAge{Recipients: []hyperv1.AgeRecipient{hyperv1.AgeRecipient(s.key.Recipient)}, IdentitySecret: key}
	spec.Storage.RestoreFrom = &hyperv1.EtcdRestoreFrom{Storage: source, Cluster: s.backup.Cluster, IdentitySecret: key}
	cluster := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(s.namespace, "etcd"), Spec: hyperv1.EtcdSpec{Managed: spec}}
	if err := s.create(ctx, cluster, credentials, &corev1.Secret{ObjectMeta: objects.Named(s.namespace, identitySecret), Data: map[string][]byte{"key.txt": identity}}); err != nil {
		return nil, err
	}
	storage, _ := exposed.resource(s.namespace, operatorPrefix)
	backup := objects.Backup(s.namespace, ownBackup, storage)
	if err := s.cp.Client.Create(ctx, backup); err != nil {
		return nil, err
	}
	_, err = s.cp.AwaitCondition(ctx, backup, hyperv1.BackupCompleted, metav1.ConditionTrue, "")
	return cluster, err
}

// resourceRestore lasts from the create call until a watch has seen the request succeed. The cluster serves until staged.
func (s *subject) resourceRestore(ctx context.Context) (staged time.Time, _ error) {
	restores := s.clients.HypershiftV1beta1().HCPEtcdRestores(s.namespace)
	request, err := restores.Create(ctx, &hyperv1.HCPEtcdRestore{
		GenerateName: "bench-",
		Spec:         hyperv1.HCPEtcdRestoreSpec{Source: hyperv1.EtcdRestoreSource{Type: hyperv1.BackupRestoreSource, BackupName: ownBackup}},
	}, metav1.CreateOptions{})
	if err != nil {
		return staged, err
	}
	request, err = follow(ctx, restores.Watch, request.ObjectMeta, func(r *hyperv1.HCPEtcdRestore) bool {
		if c := meta.FindStatusCondition(r.Status.Conditions, hyperv1.RestoreCompleted); staged.IsZero() && c != nil && !slices.Contains([]string{"Pending", "Inspecting", "Staging"}, c.Reason) {
			staged = time.Now()
		}
		return r.Finished()
	})
	if err == nil && !meta.IsStatusConditionTrue(request.Status.Conditions, hyperv1.RestoreCompleted) {
		err = fmt.Errorf("%v", request.Status.Conditions)
	}
	return staged, err
}

func (s *subject) managedHolds(ctx context.Context, cluster *hyperv1.HCPEtcdCluster, want etcdtest.Dump) error {
	access, err := etcdaccess.Config(ctx, s.cp.Client, cluster)
	if err != nil {
		return err
	}
	etcd, err := access.Dial(ctx, access.Endpoints[0])
	if err != nil {
		return err
	}
	defer etcd.Close()
	return (&etcdtest.Cluster{Client: etcd}).Holds(ctx, want)
}
