package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/client/clientset"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const (
	peerObject                = "peer/snapshot.db"
	cliPrefix, operatorPrefix = "cli", "operator"

	savedFile, downloadedFile, peerDir = "saved.db", "downloaded.db", "peer"
)

// subject is one filled etcd, and the ways to back it up and restore it.
type subject struct {
	*bench
	etcd               *etcdtest.Cluster
	scratch, namespace string

	etcdctl, etcdutl string
	storage          hyperv1.HCPEtcdBackupStorage
	clients          clientset.Interface
	// backup is the CLI's last.
	backup      catalog.Manifest
	operatorPID int
}

// newSubject also returns the size of the database.
func (b *bench) newSubject(ctx context.Context, dir string, megabytes int) (_ *subject, size int64, stop func(), _ error) {
	etcd, stop, err := b.startEtcd(ctx, dir)
	if err != nil {
		return nil, 0, nil, err
	}
	s := &subject{bench: b, etcd: etcd.Cluster, scratch: filepath.Join(dir, "scratch"), namespace: fmt.Sprint("bench-", megabytes)}
	var errs [4]error
	s.etcdctl, errs[0] = tools.Etcdctl(ctx)
	s.etcdutl, errs[1] = tools.Etcdutl(ctx)
	s.clients, errs[2] = clientset.NewForConfig(s.cp.Config)
	size, errs[3] = etcd.fill(ctx, int64(megabytes)*1e6)
	if err := errors.Join(errs[:]...); err != nil {
		stop()
		return nil, 0, nil, err
	}
	return s, size, stop, nil
}

// create makes the namespace, and returns once the cluster in it is Ready.
func (s *subject) create(ctx context.Context, cluster *hyperv1.HCPEtcdCluster, secrets ...client.Object) error {
	for _, obj := range slices.Concat([]client.Object{&corev1.Namespace{ObjectMeta: objects.Named("", s.namespace)}}, secrets, []client.Object{cluster}) {
		if err := s.cp.Client.Create(ctx, obj); err != nil {
			return err
		}
	}
	_, err := s.cp.AwaitCondition(ctx, cluster, hyperv1.Ready, metav1.ConditionTrue, "")
	return err
}

// register gives the etcd an HCPEtcdCluster, and so a control-plane-operator of its own.
func (s *subject) register(ctx context.Context) (withdraw func() error, err error) {
	storage, secret := s.store.resource(s.namespace, operatorPrefix)
	s.storage = storage
	cluster := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(s.namespace, "etcd"), Spec: objects.EtcdSpec(s.etcd.Endpoints(), s.key.Recipient)}
	if err := s.create(ctx, cluster, secret, objects.EtcdSecret(s.namespace, s.etcd)); err != nil {
		return nil, err
	}
	operator, err := s.cp.Process(ctx, s.namespace, naming.ControlPlaneOperator)
	if err != nil {
		return nil, err
	}
	s.operatorPID = operator.PID()
	return func() error { return s.cp.Client.Delete(ctx, cluster) }, nil
}

func (s *subject) peerBackup(ctx context.Context) (used usage, err error) {
	path := s.path(savedFile)
	if _, used.peakMemory, err = watchMemory(exec.CommandContext(ctx, s.etcdctl, append(s.etcd.ClientFlags(), "snapshot", "save", path)...)); err != nil {
		return used, err
	}
	file, err := os.Open(path)
	if err != nil {
		return used, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return used, err
	}
	used.stored = info.Size()
	return used, s.store.upload(ctx, file, peerObject)
}

func (s *subject) restorers() []*contender {
	return []*contender{
		{job: "restore", name: "download, etcdutl snapshot restore", run: s.peerRestore, leaves: []string{s.path(downloadedFile), s.path(peerDir)}},
		{job: "restore", name: "holdfast restore", run: s.restoreFrom(cliPrefix, s.restoredDir())},
	}
}

func (s *subject) peerRestore(ctx context.Context) (used usage, err error) {
	file, err := os.Create(s.path(downloadedFile))
	if err != nil {
		return used, err
	}
	if err := errors.Join(s.store.download(ctx, peerObject, file), file.Close()); err != nil {
		return used, err
	}
	_, used.peakMemory, err = watchMemory(exec.CommandContext(ctx, s.etcdutl, "snapshot", "restore", file.Name(),
		"--data-dir", s.path(peerDir), "--bump-revision", "1000000000", "--mark-compacted"))
	return used, err
}

func (s *subject) cliBackup(ctx context.Context) (usage, error) {
	repository, env := s.store.cli(cliPrefix)
	out, peak, err := watchMemory(command.Holdfast(ctx, env,
		append(s.etcd.ClientFlags(), "backup", "--to", repository, "--recipient", s.key.Recipient, "-o", "json")...))
	if err != nil {
		return usage{}, err
	}
	err = json.Unmarshal(out, &s.backup)
	return usage{peakMemory: peak, stored: s.backup.Object.Size}, err
}

func (s *subject) path(name string) string { return filepath.Join(s.scratch, name) }

func (s *subject) restoredDir() string { return s.path("restored") }

// resourceBackup lasts from the create call until a watch has seen the request complete.
func (s *subject) resourceBackup(ctx context.Context) (usage, error) {
	backups := s.clients.HypershiftV1beta1().HCPEtcdBackups(s.namespace)
	request := objects.Backup(s.namespace, "", s.storage)
	request.GenerateName = "bench-"
	request, err := backups.Create(ctx, request, metav1.CreateOptions{})
	if err != nil {
		return usage{}, err
	}
	if request, err = follow(ctx, backups.Watch, request.ObjectMeta, (*hyperv1.HCPEtcdBackup).Finished); err != nil {
		return usage{}, err
	}
	if !request.Succeeded() {
		return usage{}, fmt.Errorf("%v", request.Status.Conditions)
	}
	return usage{peakMemory: command.PeakMemory(s.operatorPID), stored: request.Status.StoredSizeBytes}, nil
}

// follow watches one object until it is done.
func follow[T client.Object](ctx context.Context, open func(context.Context, metav1.ListOptions) (watch.Interface, error), from metav1.ObjectMeta, done func(T) bool) (last T, _ error) {
	changes, err := open(ctx, metav1.SingleObject(from))
	if err != nil {
		return last, err
	}
	_, err = watchtools.UntilWithoutRetry(ctx, changes, func(e watch.Event) (ok bool, _ error) {
		if last, ok = e.Object.(T); !ok {
			return false, fmt.Errorf("the watch sent %v", e.Object)
		}
		return done(last), nil
	})
	return last, err
}

// watchMemory runs a command, and returns its output and its peak resident size.
func watchMemory(cmd *exec.Cmd) (output []byte, peak int64, err error) {
	result := command.Run(cmd)
	return []byte(result.Stdout), result.PeakMemory, result.Err()
}
