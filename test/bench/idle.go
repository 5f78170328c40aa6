package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

// measureIdle looks at a control-plane-operator that has taken a snapshot, and now records a write a second.
func (b *bench) measureIdle(ctx context.Context, dir string, table io.Writer) error {
	const namespace = "idle"
	etcd, err := etcdtest.Start(ctx, dir, etcdtest.Options{})
	if err != nil {
		return err
	}
	defer etcd.Stop()
	storage, secret := b.store.resource(namespace, "idle")
	cluster := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(namespace, "etcd"), Spec: objects.EtcdSpec(etcd.Endpoints(), b.key.Recipient)}
	cluster.Spec.BackupPolicy = &hyperv1.EtcdBackupPolicy{Storage: storage}
	cluster.Spec.BackupPolicy.Verification.Mode = hyperv1.Disabled
	if err := errors.Join(etcd.Fill(ctx, 20e6, 1, b.generator), b.cp.Client.Create(ctx, &corev1.Namespace{ObjectMeta: objects.Named("", namespace)}),
		b.cp.Client.Create(ctx, secret), b.cp.Client.Create(ctx, objects.EtcdSecret(namespace, etcd)), b.cp.Client.Create(ctx, cluster)); err != nil {
		return err
	}
	if _, err := b.cp.AwaitCondition(ctx, cluster, hyperv1.FullSnapshotBackupReady, metav1.ConditionTrue, ""); err != nil {
		return err
	}
	for range 30 {
		time.Sleep(time.Second)
		if _, err := etcd.Client.Put(ctx, "tick", ""); err != nil {
			return err
		}
	}
	operator, err := b.cp.Process(ctx, namespace, naming.ControlPlaneOperator)
	if err != nil {
		return err
	}
	fmt.Fprintf(table, "\nan idle control-plane-operator that records\tRSS %s, of which heap %s\n",
		inMiB(command.Memory(operator.PID())), inMiB(command.Heap(operator.PID())))
	return b.cp.Client.Delete(ctx, cluster)
}
