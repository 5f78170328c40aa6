package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"filippo.io/age"
	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/cmd/install"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/schedule"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/objects"
)

const fleetNamespace, unrelatedSecrets, keyChanges, rest = "clusters", 20000, 200, 30 * time.Second

// fleet is a management cluster on which only the hypershift-operator runs.
type fleet struct {
	*controlplane.ControlPlane
	clusters []hyperv1.HostedCluster
	table    io.Writer
}

func (b *bench) measureFleet(ctx context.Context, dir string, count int, table io.Writer) error {
	cp, err := controlplane.Start(ctx, dir)
	if err != nil {
		return err
	}
	defer cp.Stop()
	cp.RunOnlyIn = install.DefaultNamespace
	storage, secret := b.store.resource(fleetNamespace, "fleet")
	group := &hyperv1.HostedClusterGroup{ObjectMeta: objects.Named(fleetNamespace, "all"), Spec: hyperv1.HostedClusterGroupSpec{
		Selector: &metav1.LabelSelector{}, BackupPolicy: hyperv1.EtcdBackupPolicy{Storage: storage},
	}}
	if err := errors.Join(cp.Install(ctx, "--feature-set=TechPreviewNoUpgrade"), cp.Client.Create(ctx, &corev1.Namespace{ObjectMeta: objects.Named("", fleetNamespace)}),
		cp.Client.Create(ctx, secret), cp.Client.Create(ctx, group)); err != nil {
		return err
	}
	f := &fleet{ControlPlane: cp, clusters: make([]hyperv1.HostedCluster, count), table: table}
	fmt.Fprintf(table, "\n%d HostedClusters in a group\t\n", count)
	for _, step := range []func(context.Context) error{f.create, f.rest, f.changeKeys, f.read, f.addSecrets} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	fmt.Fprintf(table, "peak RSS of a hypershift-operator\t%s\n", f.memory(command.PeakMemory))
	return f.spread(group.Spec.BackupPolicy)
}

func (f *fleet) memory(of func(pid int) int64) string {
	var highest int64
	for _, replica := range f.Replicas(install.DefaultNamespace, install.OperatorName) {
		highest = max(highest, of(replica.PID))
	}
	return inMiB(highest)
}

func (f *fleet) createAll(ctx context.Context, count int, object func(int) client.Object) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i := range count {
		group.Go(func() error { return f.Client.Create(ctx, object(i)) })
	}
	return group.Wait()
}

// create waits for the control-plane-operators' Deployments, which come after all else of a cluster.
func (f *fleet) create(ctx context.Context) error {
	start := time.Now()
	if err := f.createAll(ctx, len(f.clusters), func(i int) client.Object {
		f.clusters[i].ObjectMeta = objects.Named(fleetNamespace, fmt.Sprint("c", i))
		return &f.clusters[i]
	}); err != nil {
		return err
	}
	for _, kind := range []schema.GroupVersionKind{hyperv1.SchemeGroupVersion.WithKind("HostedControlPlane"), appsv1.SchemeGroupVersion.WithKind("Deployment")} {
		for made := (metav1.PartialObjectMetadataList{}); len(made.Items) < len(f.clusters); {
			time.Sleep(time.Second)
			made.SetGroupVersionKind(kind)
			if err := f.Client.List(ctx, &made, client.MatchingLabels(apply.Managed)); err != nil {
				return err
			} else if time.Since(start) > 10*time.Minute {
				return fmt.Errorf("there are only %d of kind %s", len(made.Items), kind.Kind)
			}
		}
	}
	fmt.Fprintf(f.table, "until all have their namespace and objects\t%.0f s\n", time.Since(start).Seconds())
	return nil
}

func (f *fleet) rest(context.Context) error {
	time.Sleep(rest)
	before, err1 := f.Requests()
	time.Sleep(rest)
	after, err2 := f.Requests()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	writes := slices.DeleteFunc(after[len(before):], func(r controlplane.Request) bool { return !r.Writes() || r.ObjectRef.Resource == "leases" })
	fmt.Fprintf(f.table, "writes in %s at rest, but for the Lease\t%d\n", rest, len(writes))
	return nil
}

func (f *fleet) changeKeys(ctx context.Context) error {
	var times []time.Duration
	for i := range keyChanges {
		hc := &f.clusters[i*len(f.clusters)/keyChanges]
		key, err := age.GenerateX25519Identity()
		if err != nil {
			return err
		}
		start, patch := time.Now(), fmt.Appendf(nil, `{"spec":{"etcd":{"managed":{"backup":{"age":{"recipients":[%q]}}}}}}`, key.Recipient())
		if err := f.Client.Patch(ctx, hc, client.RawPatch(types.MergePatchType, patch)); err != nil {
			return err
		}
		hcp := &hyperv1.HostedControlPlane{ObjectMeta: objects.Named(hc.Status.ControlPlaneNamespace, hc.Name)}
		if err := f.AwaitObject(ctx, hcp, func() error {
			if !slices.Equal(hcp.Spec.Etcd.Managed.Backup.Age.Recipients, hc.Spec.Etcd.Managed.Backup.Age.Recipients) {
				return errors.New("it has the old key")
			}
			return nil
		}); err != nil {
			return err
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	fmt.Fprintf(f.table, "a new key reaches the HostedControlPlane\tmedian %.2f s, 99th percentile %.2f s\n", times[len(times)/2].Seconds(), times[len(times)*99/100].Seconds())
	return nil
}

func (f *fleet) read(ctx context.Context) error {
	start := time.Now()
	if run := command.Run(command.Holdfast(ctx, nil, "status", "-A", "--kubeconfig", f.Kubeconfig)); run.Stdout == "" {
		return run.Err()
	}
	fmt.Fprintf(f.table, "holdfast status -A\t%.2f s\n", time.Since(start).Seconds())
	start = time.Now()
	_, _, err := controlplane.Scrape(ctx, f.Replicas(install.DefaultNamespace, install.OperatorName)[0].MetricsAddress, f.Config.BearerToken)
	fmt.Fprintf(f.table, "a scrape\t%.2f s\n", time.Since(start).Seconds())
	return err
}

func (f *fleet) addSecrets(ctx context.Context) error {
	before := f.memory(command.Memory)
	err := f.createAll(ctx, unrelatedSecrets, func(i int) client.Object {
		return &corev1.Secret{ObjectMeta: objects.Named(fleetNamespace, fmt.Sprint("unrelated-", i)), Data: map[string][]byte{"value": make([]byte, 2048)}}
	})
	time.Sleep(2 * time.Second)
	fmt.Fprintf(f.table, "RSS before and after %d unrelated Secrets\t%s, %s\n", unrelatedSecrets, before, f.memory(command.Memory))
	return err
}

// spread works out the starts as each cluster's operator would.
func (f *fleet) spread(policy hyperv1.EtcdBackupPolicy) error {
	cron, err := schedule.Parse(string(policy.Schedule), time.UTC)
	if err != nil {
		return err
	}
	var tenths [10]int
	slot, window := cron.Next(time.Now()), time.Duration(*policy.SpreadSeconds)*time.Second
	for _, hc := range f.clusters {
		tenths[10*schedule.Spread{Schedule: cron, Window: window, Seed: string(hc.UID)}.Start(slot).Sub(slot)/window]++
	}
	fmt.Fprintf(f.table, "starts in each tenth of %s\t%v\n", window, tenths)
	return nil
}
