package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
)

const (
	namespace  = "clusters"
	prefix     = "etcd"
	repository = "s3://" + s3test.Bucket + "/" + prefix
)

type demo struct {
	dir      string
	cp       *controlplane.ControlPlane
	etcd     *etcdtest.Cluster
	s3       *s3test.Fake
	key      command.Key
	cluster  *hyperv1.HostedCluster
	written  etcdtest.Dump
	recorder command.Recorder
}

func (d *demo) play(ctx context.Context) error {
	for i, step := range []struct {
		title string
		run   func(context.Context) error
	}{
		{"Start a kube-apiserver, a TLS etcd and an S3 server", d.start},
		{"Install Holdfast for TechPreviewNoUpgrade", d.install},
		{"Create a HostedCluster whose backups are encrypted to an age key", d.createCluster},
		{"Write data to its etcd", d.write},
		{"Create an HCPEtcdBackup", d.backUp},
		{"Destroy etcd", d.destroy},
		{"Restore it from the bucket and the key", d.restore},
		{"Start etcd and compare every key", d.compare},
		{"Now a smaller disaster. Record the management cluster's own etcd, and fill a namespace", d.fillNamespace},
		{"Delete the namespace by mistake, and go on working", d.deleteNamespace},
		{"Find the deletion, and bring back the namespace alone", d.undo},
	} {
		fmt.Printf("\n== %d. %s\n", i+1, step.title)
		if err := step.run(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (d *demo) start(ctx context.Context) (err error) {
	if d.cp, err = controlplane.Start(ctx, filepath.Join(d.dir, "management")); err != nil {
		return err
	}
	if d.etcd, err = etcdtest.Start(ctx, filepath.Join(d.dir, "etcd"), etcdtest.Options{}); err != nil {
		return err
	}
	if d.s3, err = s3test.StartFake(); err != nil {
		return err
	}
	fmt.Printf("kube-apiserver %s, etcd %s, S3 %s\n", d.cp.Config.Host, d.etcd.Members[0].ClientURL, d.s3.Endpoint)
	d.key, err = command.NewKey(d.dir)
	return err
}

func (d *demo) stop() {
	if d.cp != nil {
		d.cp.Stop()
	}
	if d.etcd != nil {
		d.etcd.Stop()
	}
	if d.s3 != nil {
		d.s3.Stop()
	}
}

func (d *demo) install(ctx context.Context) error {
	fmt.Println("There is no kubelet here, so each operator runs as a local process, under its ServiceAccount.")
	fmt.Println(`A hosted API server needs a node, so the cluster will have its etcd but not be Available. "make e2e" runs real pods.`)
	if err := d.cp.RunWorkloads(ctx); err != nil {
		return err
	}
	return d.holdfast(ctx, "install", "--feature-set", "TechPreviewNoUpgrade", "--image", controlplane.Image)
}

func (d *demo) createCluster(ctx context.Context) error {
	d.cluster = &hyperv1.HostedCluster{
		ObjectMeta: objects.Named(namespace, "demo"),
		Spec:       hyperv1.HostedClusterSpec{Etcd: objects.EtcdSpec(d.etcd.Endpoints(), d.key.Recipient)},
	}
	if err := errors.Join(
		d.cp.Client.Create(ctx, &corev1.Namespace{ObjectMeta: objects.Named("", namespace)}),
		d.cp.Client.Create(ctx, objects.EtcdSecret(namespace, d.etcd)),
		d.cp.Client.Create(ctx, d.cluster),
	); err != nil {
		return err
	}
	return d.showCluster(ctx, metav1.ConditionTrue)
}

func (d *demo) write(ctx context.Context) (err error) {
	if err := d.etcd.Fill(ctx, 20e6, 1, etcdtest.KubernetesLike); err != nil {
		return err
	}
	if d.written, err = d.etcd.Dump(ctx, 0); err == nil {
		fmt.Printf("%d keys, at revision %d\n", len(d.written.Records), d.written.Revision)
	}
	return err
}

func (d *demo) backUp(ctx context.Context) error {
	where := d.cluster.Status.ControlPlaneNamespace
	backup := objects.Backup(where, "first", objects.S3Storage(d.s3.Endpoint, prefix))
	if err := errors.Join(d.cp.Client.Create(ctx, objects.S3Secret(where)), d.cp.Client.Create(ctx, backup)); err != nil {
		return err
	}
	if _, err := d.cp.AwaitCondition(ctx, backup, hyperv1.BackupCompleted, metav1.ConditionTrue, ""); err != nil {
		return err
	}
	return d.kubectl(ctx, "get", "hcpetcdbackup", backup.Name, "-n", where, "-o", "yaml")
}

func (d *demo) destroy(ctx context.Context) error {
	d.etcd.Stop()
	if err := os.RemoveAll(d.etcd.Members[0].DataDir); err != nil {
		return err
	}
	fmt.Println("Killed it and deleted", d.etcd.Members[0].DataDir)
	return d.showCluster(ctx, metav1.ConditionFalse)
}

func (d *demo) restore(ctx context.Context) error {
	if err := d.holdfast(ctx, "list", "--from", repository); err != nil {
		return err
	}
	m := d.etcd.Members[0]
	return d.holdfast(ctx, "restore", "--from", repository, "--identity", d.key.IdentityFile,
		"--data-dir", m.DataDir, "--name", m.Name, "--initial-advertise-peer-urls", m.PeerURL)
}

func (d *demo) compare(ctx context.Context) error {
	if err := d.etcd.Resume(ctx, d.etcd.Members...); err != nil {
		return err
	}
	if err := errors.Join(d.etcd.Holds(ctx, d.written), d.showCluster(ctx, metav1.ConditionTrue)); err != nil {
		return err
	}
	fmt.Printf("\nAll %d keys are back, with the same values, revisions, versions and leases.\n", len(d.written.Records))
	return nil
}

// invite writes what someone needs to go on by hand.
func (d *demo) invite() error {
	second := objects.Backup(d.cluster.Status.ControlPlaneNamespace, "second", objects.S3Storage(d.s3.Endpoint, prefix))
	second.SetGroupVersionKind(hyperv1.SchemeGroupVersion.WithKind("HCPEtcdBackup"))
	manifest, err := yaml.Marshal(second)
	holdfast := command.Holdfast(context.Background(), nil).Path
	env := append(d.env(), "ETCDCTL_ENDPOINTS="+d.etcd.Members[0].ClientURL,
		"ETCDCTL_CACERT="+d.etcd.Files.CA, "ETCDCTL_CERT="+d.etcd.Files.Cert, "ETCDCTL_KEY="+d.etcd.Files.Key)
	script := fmt.Sprintf("export PATH=%q:%q:\"$PATH\"\n", filepath.Dir(holdfast), filepath.Dir(d.cp.Kubectl))
	for _, variable := range env {
		script += fmt.Sprintf("export %q\n", variable)
	}
	fmt.Printf(`
Everything stays up until you press Ctrl-C. The kubeconfig is %s. In another shell:

  cd %s && . ./env
  kubectl apply -f backup.yaml
  kubectl get hostedclusters,hcpetcdbackups -A
  holdfast restore --from %s --identity key.txt --data-dir restored
`, d.cp.Kubeconfig, d.dir, repository)
	return errors.Join(err,
		os.WriteFile(filepath.Join(d.dir, "env"), []byte(script), 0o600), os.WriteFile(filepath.Join(d.dir, "backup.yaml"), manifest, 0o600))
}

func (d *demo) showCluster(ctx context.Context, available metav1.ConditionStatus) error {
	if _, err := d.cp.AwaitCondition(ctx, d.cluster, hyperv1.EtcdAvailable, available, ""); err != nil {
		return err
	}
	return d.kubectl(ctx, "get", "hostedclusters", "-n", namespace)
}

func (d *demo) env() []string {
	return append(d.s3.Env(), "KUBECONFIG="+d.cp.Kubeconfig, "KUBECACHEDIR="+filepath.Join(d.dir, "kubectl-cache"))
}

func (d *demo) holdfast(ctx context.Context, args ...string) error {
	return show(command.Holdfast(ctx, d.env(), args...))
}

func (d *demo) kubectl(ctx context.Context, args ...string) error {
	return show(d.cp.KubectlCommand(ctx, args...))
}

func show(cmd *exec.Cmd) error {
	fmt.Println("$", filepath.Base(cmd.Path), strings.Join(cmd.Args[1:], " "))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
