// Backup shows Holdfast's Go client at work: it creates an HCPEtcdBackup, waits for it through an informer, and
// prints the snapshot's URL.
//
//	go run ./examples/backup -namespace clusters-example -bucket etcd-backups -credentials backup-store
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/client/clientset"
	"github.com/hcp-holdfast/holdfast/client/informers"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "backup:", err)
		os.Exit(1)
	}
}

func run() error {
	backup := &v1beta1.HCPEtcdBackup{GenerateName: "example-"}
	backup.Spec.Storage.StorageType = v1beta1.S3BackupStorage
	s3, rules := &backup.Spec.Storage.S3, clientcmd.NewDefaultClientConfigLoadingRules()
	flag.StringVar(&rules.ExplicitPath, "kubeconfig", "", "kubeconfig file (default $KUBECONFIG, then ~/.kube/config)")
	flag.StringVar(&backup.Namespace, "namespace", "default", "namespace of the HCPEtcdCluster")
	flag.StringVar(&s3.Bucket, "bucket", "", "S3 bucket")
	flag.StringVar(&s3.KeyPrefix, "prefix", "etcd", "key prefix in the bucket")
	flag.StringVar(&s3.Region, "region", "us-east-1", "the bucket's region")
	flag.StringVar(&s3.Endpoint, "endpoint", "", "URL of an S3 server other than Amazon's")
	flag.StringVar(&s3.Credentials.Name, "credentials", "", "Secret that holds an AWS credentials file")
	timeout := flag.Duration("timeout", 10*time.Minute, "how long to wait")
	flag.Parse()

	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if err != nil {
		return err
	}
	client, err := clientset.NewForConfig(config)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), *timeout)
	defer cancel()

	created, err := client.HypershiftV1beta1().HCPEtcdBackups(backup.Namespace).Create(ctx, backup, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	finished, err := await(ctx, client, created)
	if err != nil {
		return fmt.Errorf("waiting for %s: %w", created.Name, err)
	}
	if !finished.Succeeded() {
		condition := meta.FindStatusCondition(finished.Status.Conditions, v1beta1.BackupCompleted)
		return fmt.Errorf("%s: %s: %s", finished.Name, condition.Reason, condition.Message)
	}
	fmt.Println(finished.Status.SnapshotURL)
	return nil
}

// await returns the backup once it has reached a final state.
func await(ctx context.Context, client clientset.Interface, backup *v1beta1.HCPEtcdBackup) (*v1beta1.HCPEtcdBackup, error) {
	factory := informers.NewSharedInformerFactoryWithOptions(client, 0,
		informers.WithNamespace(backup.Namespace),
		informers.WithTweakListOptions(func(opts *metav1.ListOptions) {
			opts.FieldSelector = fields.OneTermEqualSelector("metadata.name", backup.Name).String()
		}))
	backups := factory.Hypershift().V1beta1().HCPEtcdBackups()

	changed := make(chan struct{}, 1)
	notify := func(any) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	_, err := backups.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: notify, UpdateFunc: func(_, updated any) { notify(updated) }, DeleteFunc: notify,
	})
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer factory.Shutdown()
	defer stop()
	factory.StartWithContext(ctx)

	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-changed:
		}
		current, err := backups.Lister().HCPEtcdBackups(backup.Namespace).Get(backup.Name)
		if err != nil {
			return nil, errors.New("it was deleted")
		}
		if current.Finished() {
			return current, nil
		}
	}
}
