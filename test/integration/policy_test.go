package integration

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/storetest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// governed is a HostedCluster with a backup policy, whose operator has only a public key. No Job can run here.
type governed struct {
	*hosted
	etcd        *etcdtest.Cluster
	s3          *s3test.Fake
	key         command.Key
	credentials *corev1.Secret
}

func govern(t *testing.T, change func(*v1beta1.EtcdBackupPolicy)) *governed {
	t.Helper()
	t.Parallel()
	g := &governed{s3: s3test.NewFake(t)}
	g.hosted, g.etcd = draftHostedOnEtcd(t, techPreview(t))
	var err error
	g.key, err = command.NewKey(t.TempDir())
	must(t, err)
	g.Spec.Etcd, g.credentials = objects.EtcdSpec(g.etcd.Endpoints(), g.key.Recipient), objects.S3Secret(g.Namespace)
	policy := objects.Policy(objects.S3Storage(g.s3.Endpoint, "etcd"))
	policy.Verification.Mode, policy.Schedule = v1beta1.Disabled, "@yearly"
	change(policy)
	g.Spec.Etcd.BackupPolicy, g.Annotations = policy, map[string]string{v1beta1.SkipFinalFlushAnnotation: ""}
	create(t, g.cp, g.credentials)
	g.launch()
	return g
}

// beside launches another HostedCluster in the same namespace, with the same repository and key.
func (g *governed) beside(name string, etcd *etcdtest.Cluster) *governed {
	g.t.Helper()
	other := *g
	other.hosted, other.etcd = draftHosted(g.t, g.cp, g.Namespace, name), etcd
	other.Spec.Etcd, other.Annotations = objects.EtcdSpec(etcd.Endpoints(), g.key.Recipient), map[string]string{v1beta1.SkipFinalFlushAnnotation: ""}
	other.Spec.Etcd.BackupPolicy = g.Spec.Etcd.BackupPolicy.DeepCopy()
	other.launch()
	return &other
}

func (g *governed) awaitProtected() {
	g.t.Helper()
	g.await(v1beta1.FullSnapshotBackupReady, metav1.ConditionTrue, "")
	g.await(v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
}

func (g *governed) write() {
	g.t.Helper()
	must(g.t, g.etcd.Fill(g.t.Context(), 1<<20, uint64(time.Now().UnixNano()), etcdtest.Incompressible))
}

// passFoldThreshold writes more than 1Mi in one revision, which calls for exactly one snapshot. Several revisions could fall
// into two segments, and then call for a second at any later time.
func (g *governed) passFoldThreshold() {
	g.t.Helper()
	_, err := g.etcd.Client.Put(g.t.Context(), "large", string(storetest.Bytes(5<<18)))
	must(g.t, err)
}

func (g *governed) awaitInventory(check func(catalog.Inventory) bool) (inv catalog.Inventory) {
	g.t.Helper()
	repo := catalog.Repository{Store: g.s3.Direct.Store(g.t, "etcd", "")}
	must(g.t, controlplane.Await(g.t.Context(), func(ctx context.Context) (err error) {
		if inv, err = repo.Inventory(ctx, string(g.Status.BackupPolicy.Cluster)); err == nil && !check(inv) {
			err = fmt.Errorf("the repository holds %+v", inv)
		}
		return err
	}))
	return inv
}

// wantRestorable waits for the log to catch up, and restores what the status points at.
func (g *governed) wantRestorable() catalog.Inventory {
	g.t.Helper()
	want, err := g.etcd.Dump(g.t.Context(), 0)
	must(g.t, err)
	inv := g.awaitInventory(func(inv catalog.Inventory) bool {
		windows := chain.Windows(inv)
		return len(windows) > 0 && windows[len(windows)-1].To.Revision == want.Revision
	})
	dir, s := filepath.Join(g.t.TempDir(), "data"), g.Status.BackupPolicy
	must(g.t, command.Run(command.Holdfast(g.t.Context(), g.s3.Direct.Env(),
		"restore", "--from", s.Repository, "--cluster", string(s.Cluster), "--identity", g.key.IdentityFile, "--data-dir", dir)).Err())
	restored := etcdtest.New(g.t, etcdtest.From(tools.Etcd37, dir))
	defer restored.Stop()
	must(g.t, restored.Holds(g.t.Context(), want))
	return inv
}

func (g *governed) killOperator() {
	g.t.Helper()
	operator, err := g.cp.Process(g.t.Context(), g.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)
	must(g.t, err)
	operator.Kill()
}

func (g *governed) requests() []v1beta1.HCPEtcdBackup {
	g.t.Helper()
	var list v1beta1.HCPEtcdBackupList
	must(g.t, g.cp.Client.List(g.t.Context(), &list, client.InNamespace(g.Status.ControlPlaneNamespace)))
	return list.Items
}

func refuseAll(status int, code string) s3test.Fault {
	return s3test.RefuseIf(status, code, func(*http.Request) bool { return true })
}

func TestAPolicyOutlastsACrashAndNewCredentialsWithoutAGap(t *testing.T) {
	g := govern(t, func(*v1beta1.EtcdBackupPolicy) {})
	g.awaitProtected()
	if s := g.Status.BackupPolicy; s.LastSnapshotTime == nil || s.NextSnapshotTime.UTC().YearDay() != 1 || s.Window.Timeline == "" || s.Window.FromRevision == 0 {
		t.Errorf("the status is %+v", s)
	}
	g.write()
	g.killOperator()
	g.write()
	g.wantRestorable()

	g.s3.Inject(s3test.RefuseIf(http.StatusForbidden, "InvalidAccessKeyId", func(r *http.Request) bool { return !strings.Contains(r.Header.Get("Authorization"), "rotated") }))
	g.etcd.Stop()
	must(t, errors.Join(g.etcd.RenewCertificates(), g.etcd.Resume(t.Context(), g.etcd.Members...)))
	g.write()
	certificates := &corev1.Secret{ObjectMeta: metaIn(g.Namespace, "etcd-client")}
	editLive(t, g.cp, certificates, func() { certificates.Data = g.etcd.Certs.SecretData() })
	wantMentions(t, g.await(v1beta1.DeltaSnapshotBackupReady, metav1.ConditionFalse, v1beta1.StaleReason), "behind")
	editLive(t, g.cp, g.credentials, func() {
		g.credentials.Data["credentials"] = []byte(strings.Replace(string(s3test.CredentialsFile()), s3test.AccessKeyID, "rotated", 1))
	})
	g.awaitProtected()
	if inv := g.wantRestorable(); len(inv.Timelines) != 1 || len(inv.Snapshots) != 1 || len(g.requests()) != 1 {
		t.Errorf("got %d timelines, %d snapshots and %d requests, want one of each", len(inv.Timelines), len(inv.Snapshots), len(g.requests()))
	}

	resume := g.cp.Suspend(g.Status.ControlPlaneNamespace, naming.ControlPlaneOperator)
	// The HCPEtcdCluster says so only once the operator has let go of its Lease, and so has stopped recording.
	awaitCondition(t, g.cp, g.etcdCluster(), v1beta1.DeltaSnapshotBackupReady, metav1.ConditionUnknown, "")
	g.await(v1beta1.DeltaSnapshotBackupReady, metav1.ConditionUnknown, "")
	g.write()
	dump, err := g.etcd.Dump(t.Context(), 0)
	must(t, err)
	_, err = g.etcd.Client.Compact(t.Context(), dump.Revision)
	must(t, err)
	resume()
	g.awaitProtected()
	if inv := g.wantRestorable(); len(chain.Gaps(inv, chain.Windows(inv))) != 1 || g.Status.BackupPolicy.Window.FromRevision != dump.Revision {
		t.Errorf("after a compaction: %+v, with the status %+v", inv, g.Status.BackupPolicy)
	}

	g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy = nil })
	must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error {
		return errors.Join(differs(v1beta1.EtcdBackupPolicyStatus{}, g.Status.BackupPolicy), differs(nil, g.etcdCluster().Finalizers),
			differs(false, strings.Contains(fmt.Sprint(g.Status.Conditions), "SnapshotBackupReady")))
	}))
}

func TestABadScheduleIsRefusedAndTheLogGoesOn(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.Schedule = "0 /6 * * *"
		policy.RecorderResources = &corev1.ResourceRequirements{Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("300Mi")}}
	})
	wantMentions(t, g.await(v1beta1.FullSnapshotBackupReady, metav1.ConditionFalse, v1beta1.PolicyUnusableReason), `"0 /6 * * *"`)
	g.await(v1beta1.DeltaSnapshotBackupReady, metav1.ConditionTrue, "")
	must(t, differs("300Mi", g.deployment().Spec.Template.Spec.Containers[0].Resources.Limits.Memory().String()))
	for want, change := range map[string]func(*v1beta1.EtcdBackupPolicy){
		"no day of any year": func(policy *v1beta1.EtcdBackupPolicy) { policy.Schedule, policy.TimeZone = "0 0 31 2 *", "UTC" },
		"is unknown":         func(policy *v1beta1.EtcdBackupPolicy) { policy.Schedule, policy.TimeZone = "@daily", "Europe/Atlantis" },
	} {
		g.edit(func(spec *v1beta1.HostedClusterSpec) { change(spec.Etcd.BackupPolicy) })
		must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error {
			return differs(true, strings.Contains(conditionOf(g.Status.Conditions, v1beta1.FullSnapshotBackupReady).Message, want))
		}))
	}
	g.edit(func(spec *v1beta1.HostedClusterSpec) {
		spec.Etcd.BackupPolicy.Schedule, spec.Etcd.BackupPolicy.TimeZone = "@daily", "Asia/Kolkata"
	})
	g.awaitProtected()
	must(t, differs("18:30", g.Status.BackupPolicy.NextSnapshotTime.UTC().Format("15:04")))
}

func TestWithOnlyAPublicKeyASnapshotTakesThePlaceOfAFoldAndRetentionFollows(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.ChangeLog.FoldThreshold = new(resource.MustParse("1Mi"))
		policy.Retention = v1beta1.EtcdBackupRetention{Type: v1beta1.LimitBasedRetention, MaxBackups: 1, ChangeLogHours: new(int32(0))}
	})
	g.awaitProtected()
	onDemand := objects.Backup(g.Status.ControlPlaneNamespace, "mine", g.Spec.Etcd.BackupPolicy.Storage)
	create(t, g.cp, onDemand)
	awaitCondition(t, g.cp, onDemand, v1beta1.BackupCompleted, metav1.ConditionTrue, "")

	g.s3.Inject(s3test.RefuseIf(http.StatusForbidden, "AccessDenied", func(r *http.Request) bool { return r.Method == http.MethodDelete }))
	for count := 3; count <= 6; count++ {
		g.passFoldThreshold()
		g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) >= count })
	}
	wantMentions(t, g.await(v1beta1.BackupsPruned, metav1.ConditionFalse, v1beta1.PruneFailedReason), "AccessDenied")
	g.awaitProtected()

	g.s3.Inject(nil)
	g.passFoldThreshold()
	inv := g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) == 2 })
	g.await(v1beta1.BackupsPruned, metav1.ConditionTrue, "")
	must(t, differs(onDemand.Status.BackupID, inv.Snapshots[0].ID))
	must(t, controlplane.Await(t.Context(), func(context.Context) error { return differs(4, len(g.requests())) }))
	g.wantRestorable()
}

func TestInASharedBucketEachPolicyDeletesOnlyItsOwn(t *testing.T) {
	old := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.ChangeLog.FoldThreshold = new(resource.MustParse("1Mi"))
		policy.Retention = v1beta1.EtcdBackupRetention{Type: v1beta1.LimitBasedRetention, MaxBackups: 10, ChangeLogHours: new(int32(0))}
	})
	neighbour := old.beside(old.Name+"-2", etcdtest.New(t, etcdtest.Options{Certs: old.etcd.Certs}))
	backUpTwice := func(g *governed) {
		g.awaitProtected()
		g.passFoldThreshold()
		g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) >= 2 })
	}
	backUpTwice(old)
	backUpTwice(neighbour)
	old.wantRestorable()
	removeLive(t, old.cp, old.DeepCopy())
	recreated := old.beside(old.Name, old.etcd)
	backUpTwice(recreated)

	home := func(g *governed) string { return "etcd/" + string(g.Status.BackupPolicy.Cluster) + "/" }
	for _, key := range []string{"etcd/notes.txt", home(recreated) + "snapshots/theirs.db", home(neighbour) + "log/theirs"} {
		old.s3.Direct.Write(t, key, []byte("a stranger's"))
	}
	for _, g := range []*governed{recreated, neighbour} {
		before, _ := g.s3.Direct.Contents(t, "")
		g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy.Retention.MaxBackups = 1 })
		g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) == 1 && len(inv.Objects) == 1 })
		g.wantRestorable()
		after, _ := g.s3.Direct.Contents(t, "")
		for _, key := range before {
			if own := strings.HasPrefix(key, home(g)) && !strings.Contains(key, "theirs"); !own && !slices.Contains(after, key) {
				t.Errorf("the policy of %s has deleted %s", home(g), key)
			}
		}
	}
	if kept := old.awaitInventory(func(catalog.Inventory) bool { return true }).Snapshots; len(kept) < 2 {
		t.Errorf("the deleted cluster is left with %+v", kept)
	}
}

func TestOldKeysOutlastAPolicyUntilTheSpecNamesNone(t *testing.T) {
	g := govern(t, func(*v1beta1.EtcdBackupPolicy) {})
	g.awaitProtected()
	kept := &corev1.Secret{ObjectMeta: g.inside(naming.EtcdOf(g.etcdCluster()).IdentitiesSecret())}
	var identities [][]byte
	holdsAll := func() error {
		return differs(identities, slices.SortedFunc(maps.Values(kept.Data), bytes.Compare))
	}
	for _, name := range []string{"old-key", "new-key"} {
		key, err := command.NewKey(t.TempDir())
		must(t, err)
		identity, err := os.ReadFile(key.IdentityFile)
		must(t, err)
		identities = append(identities, identity)
		slices.SortFunc(identities, bytes.Compare)
		create(t, g.cp, &corev1.Secret{ObjectMeta: metaIn(g.Namespace, name), Data: map[string][]byte{"key.txt": identity}})
		g.edit(func(spec *v1beta1.HostedClusterSpec) {
			spec.Etcd.Unmanaged.Backup.Age = v1beta1.HCPEtcdBackupConfigAge{
				Recipients: []v1beta1.AgeRecipient{v1beta1.AgeRecipient(key.Recipient)}, IdentitySecret: v1beta1.SecretReference{Name: name},
			}
		})
		must(t, g.cp.AwaitObject(t.Context(), kept, holdsAll))
	}

	// The status is cleared only after the policy's Secrets have gone.
	g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.BackupPolicy = nil })
	cluster := g.etcdCluster()
	must(t, g.cp.AwaitObject(t.Context(), cluster, func() error { return differs(v1beta1.EtcdBackupPolicyStatus{}, cluster.Status.BackupPolicy) }))
	wantUntouched(t, g.cp, kept)

	g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.Backup.Age.IdentitySecret.Name = "" })
	must(t, g.cp.AwaitGone(t.Context(), kept))
}

func TestWithoutALogAPolicyTakesSnapshotsAndAJobThatCannotStartIsAFailedDrill(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.ChangeLog.Mode, policy.Verification.Mode = v1beta1.Disabled, v1beta1.Enabled
		policy.JobResources = &corev1.ResourceRequirements{Requests: corev1.ResourceList{"bananas": resource.MustParse("1")}}
	})
	g.await(v1beta1.FullSnapshotBackupReady, metav1.ConditionTrue, "")
	wantMentions(t, g.await(v1beta1.BackupVerified, metav1.ConditionFalse, v1beta1.DrillFailedReason), "bananas")
	wantMentions(t, g.await(v1beta1.BackupsPruned, metav1.ConditionFalse, ""), "until a drill has passed")
	if inv := g.wantRestorable(); len(inv.Timelines) > 0 || len(g.etcdCluster().Finalizers) > 0 || strings.Contains(fmt.Sprint(g.Status.Conditions), v1beta1.DeltaSnapshotBackupReady) {
		t.Errorf("got %+v, with the status %+v", inv, g.Status)
	}
}

func TestAFoldThatFailsGivesWayToASnapshot(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.ChangeLog.FoldThreshold = new(resource.MustParse("1Mi"))
	})
	g.edit(func(spec *v1beta1.HostedClusterSpec) { spec.Etcd.Unmanaged.Backup = v1beta1.HCPEtcdBackupConfig{} })
	g.settle()
	g.awaitProtected()
	g.passFoldThreshold()
	fold := &batchv1.Job{ObjectMeta: g.inside("etcd-backup-job")}
	must(t, g.cp.AwaitObject(t.Context(), fold, func() error { return nil }))
	fold.Status.StartTime = new(metav1.Now())
	for _, kind := range []batchv1.JobConditionType{batchv1.JobFailureTarget, batchv1.JobFailed} {
		fold.Status.Conditions = append(fold.Status.Conditions, batchv1.JobCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()})
	}
	must(t, g.cp.Client.Status().Update(t.Context(), fold))
	awaitWarning(t, g.cp, g.etcdCluster(), "FoldFailed")
	g.awaitInventory(func(inv catalog.Inventory) bool { return len(inv.Snapshots) == 2 })
	must(t, g.cp.AwaitGone(t.Context(), &corev1.Secret{ObjectMeta: g.inside(fold.Name)}))
}

func TestDeletionWaitsForTheLastChangesUnlessToldNotTo(t *testing.T) {
	for _, skip := range []bool{false, true} {
		t.Run(fmt.Sprint("skip ", skip), func(t *testing.T) {
			g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) { policy.ChangeLog.IntervalSeconds = 3600 })
			editLive(t, g.cp, g.HostedCluster, func() { g.Annotations = nil })
			g.awaitProtected()
			g.s3.Inject(refuseAll(http.StatusForbidden, "AccessDenied"))
			g.write()
			must(t, g.cp.Client.Delete(t.Context(), g.HostedCluster))
			must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error {
				message := conditionOf(g.Status.Conditions, v1beta1.Available).Message
				return differs(true, strings.Contains(message, v1beta1.SkipFinalFlushAnnotation) && strings.Contains(message, "AccessDenied"))
			}))
			if skip {
				editLive(t, g.cp, g.HostedCluster, func() { g.Annotations = map[string]string{v1beta1.SkipFinalFlushAnnotation: "true"} })
			} else {
				g.s3.Inject(nil)
			}
			must(t, g.cp.AwaitGone(t.Context(), g.DeepCopy()))
			if !skip {
				g.wantRestorable()
			}
		})
	}
}

func TestAnOutageOfTheStoreShowsAsStaleAcrossARestartAndIsMadeUpOnce(t *testing.T) {
	g := govern(t, func(policy *v1beta1.EtcdBackupPolicy) {
		policy.Schedule, policy.SnapshotTimeoutSeconds = "* * * * *", 5
	})
	g.awaitProtected()
	// The outage begins between two snapshots. Each is followed by a listing, whose failure would be the log's too.
	must(t, g.cp.AwaitObject(t.Context(), g.HostedCluster, func() error {
		s := g.Status.BackupPolicy
		return differs(true, s.NextSnapshotTime.Sub(s.LastSnapshotTime.Time) <= time.Minute && time.Until(s.NextSnapshotTime.Time) > 3*time.Second)
	}))
	g.s3.Inject(refuseAll(http.StatusServiceUnavailable, "SlowDown"))
	wantMentions(t, g.await(v1beta1.FullSnapshotBackupReady, metav1.ConditionFalse, v1beta1.StaleReason), "the last snapshot is from")
	// Nothing has been written, so the log lacks nothing.
	must(t, differs(metav1.ConditionTrue, conditionOf(g.Status.Conditions, v1beta1.DeltaSnapshotBackupReady).Status))
	before := len(g.awaitInventory(func(catalog.Inventory) bool { return true }).Snapshots)

	g.killOperator()
	if os.Getenv("FULL") != "" {
		time.Sleep(2 * time.Minute)
	}
	g.await(v1beta1.DeltaSnapshotBackupReady, metav1.ConditionFalse, "")
	g.await(v1beta1.FullSnapshotBackupReady, metav1.ConditionFalse, v1beta1.StaleReason)
	g.s3.Inject(nil)
	g.awaitProtected()
	// One makes up for all that were missed. The next minute's may have come as well.
	if made := slices.DeleteFunc(g.requests(), func(r v1beta1.HCPEtcdBackup) bool { return !r.Succeeded() }); len(made) > before+2 {
		t.Errorf("there were %d snapshots, and now %d", before, len(made))
	}
}
