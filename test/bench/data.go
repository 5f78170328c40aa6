package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

const fragmented, byAPIServer = "fragmented", "apiserver"

// database is an etcd, and the way in which it gets its data.
type database struct {
	*etcdtest.Cluster
	add        func(ctx context.Context, size int, seed uint64) error
	fragmented bool
}

func (b *bench) synthetic(etcd *etcdtest.Cluster) database {
	return database{etcd, func(ctx context.Context, size int, seed uint64) error { return etcd.Fill(ctx, size, seed, b.generator) }, b.data == fragmented}
}

func (b *bench) startEtcd(ctx context.Context, dir string) (_ database, stop func(), _ error) {
	if b.data != byAPIServer {
		etcd, err := etcdtest.Start(ctx, filepath.Join(dir, "etcd"), etcdtest.Options{Flags: []string{quota}})
		return b.synthetic(etcd), etcd.Stop, err
	}
	cp, err := controlplane.Start(ctx, filepath.Join(dir, "hosted"), "--etcd-compaction-interval=0", "--watch-cache=false", "--disable-admission-plugins=ServiceAccount")
	if err != nil {
		return database{}, nil, err
	}
	return database{Cluster: cp.Etcd, add: func(ctx context.Context, size int, seed uint64) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(8)
		for i := range uint64(1 + size/4096) {
			group.Go(func() error {
				object, err := workloadObject(rand.New(rand.NewPCG(seed, i)))
				return errors.Join(err, cp.Client.Create(ctx, object))
			})
		}
		return group.Wait()
	}}, cp.Stop, nil
}

// workloadObject is a Pod or, once in five, a Secret with a certificate.
func workloadObject(r *rand.Rand) (client.Object, error) {
	app := fmt.Sprintf("app-%x", r.IntN(4096))
	meta := objects.Named("default", fmt.Sprintf("%s-%x", app, r.Uint64()))
	if meta.Labels = map[string]string{"app.kubernetes.io/name": app, "pod-template-hash": fmt.Sprintf("%x", r.Uint32())}; r.IntN(5) == 0 {
		bundle, err := certs.New()
		return &corev1.Secret{ObjectMeta: meta, Data: bundle.SecretData()}, err
	}
	pod := &corev1.Pod{ObjectMeta: meta}
	for i := range 1 + r.IntN(9) {
		pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{
			Name: fmt.Sprint(app, "-", i), Image: fmt.Sprintf("example.com/%s@sha256:%016x%016x%016x%016x", app, r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()),
			Env: []corev1.EnvVar{{Name: "TRACE_ID", Value: fmt.Sprintf("%x", r.Uint64())}}, Ports: []corev1.ContainerPort{{ContainerPort: 1024 + r.Int32N(9000)}},
			Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(10*r.Int64N(200), resource.DecimalSI)}},
		})
	}
	return pod, nil
}

// fill returns the size of the file.
func (d database) fill(ctx context.Context, target int64) (int64, error) {
	size, err := d.grow(ctx, target)
	if err != nil || !d.fragmented {
		return size, err
	}
	deleted, err := d.Client.Delete(ctx, "/registry/objects/ns-1", clientv3.WithPrefix()) // That is 111 of the 200 namespaces.
	if err == nil {
		_, err = d.Client.Compact(ctx, deleted.Header.Revision, clientv3.WithCompactPhysical())
	}
	return size, err
}

func (d database) grow(ctx context.Context, target int64) (int64, error) {
	for seed := uint64(1); ; seed++ {
		time.Sleep(200 * time.Millisecond) // etcd commits to its file ten times a second.
		status, err := d.Client.Status(ctx, d.Members[0].ClientURL)
		if err != nil {
			return 0, err
		}
		if status.DbSize >= target*99/100 {
			return status.DbSize, nil
		}
		if err := d.add(ctx, int(target-status.DbSize)/2, seed); err != nil {
			return 0, err
		}
	}
}
