package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	watchtools "k8s.io/client-go/tools/watch"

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
	peerObject = "peer/snapshot.db"
	cliPrefix  = "cli"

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
	// revision is that of the CLI's last backup.
	revision    int64
	operatorPID int
}

// register gives the etcd an HCPEtcdCluster, and so a control-plane-operator of its own.
func (s *subject) register(ctx context.Context) (withdraw func() error, err error) {
	var errs [3]error
	s.etcdctl, errs[0] = tools.Etcdctl(ctx)
	s.etcdutl, errs[1] = tools.Etcdutl(ctx)
	s.clients, errs[2] = clientset.NewForConfig(s.cp.Config)
	storage, secret := s.store.resource(s.namespace, "operator")
	s.storage = storage
	cluster := &hyperv1.HCPEtcdCluster{ObjectMeta: objects.Named(s.namespace, "etcd"), Spec: objects.EtcdSpec(s.etcd.Endpoints(), s.key.Recipient)}
	if err := errors.Join(errors.Join(errs[:]...),
		s.cp.Client.Create(ctx, &corev1.Namespace{ObjectMeta: objects.Named("", s.namespace)}),
		s.cp.Client.Create(ctx, secret), s.cp.Client.Create(ctx, objects.EtcdSecret(s.namespace, s.etcd)), s.cp.Client.Create(ctx, cluster),
	); err != nil {
		return nil, err
	}
	if _, err := s.cp.AwaitCondition(ctx, cluster, hyperv1.Ready, metav1.ConditionTrue, ""); err != nil {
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
	var m catalog.Manifest
	err = json.Unmarshal(out, &m)
	s.revision = m.Revision
	return usage{peakMemory: peak, stored: m.Object.Size}, err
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
	changes, err := backups.Watch(ctx, metav1.SingleObject(request.ObjectMeta))
	if err != nil {
		return usage{}, err
	}
	if _, err := watchtools.UntilWithoutRetry(ctx, changes, func(e watch.Event) (ok bool, _ error) {
		if request, ok = e.Object.(*hyperv1.HCPEtcdBackup); !ok {
			return false, fmt.Errorf("the watch sent %v", e.Object)
		}
		return request.Finished(), nil
	}); err != nil {
		return usage{}, err
	}
	if !request.Succeeded() {
		return usage{}, fmt.Errorf("%v", request.Status.Conditions)
	}
	return usage{peakMemory: command.PeakMemory(s.operatorPID), stored: request.Status.StoredSizeBytes}, nil
}

// watchMemory runs a command, and returns its output and its peak resident size.
func watchMemory(cmd *exec.Cmd) (output []byte, peak int64, err error) {
	result := command.Run(cmd)
	return []byte(result.Stdout), result.PeakMemory, result.Err()
}
