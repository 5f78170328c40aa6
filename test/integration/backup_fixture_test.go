package integration

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/command"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/objects"
	"github.com/hcp-holdfast/holdfast/test/s3test"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// protected is an available HostedCluster on a real etcd, with an age recipient and a bucket to back up to.
type protected struct {
	*testing.T
	cp      *controlplane.ControlPlane
	etcd    *etcdtest.Cluster
	s3      *s3test.Fake
	key     command.Key
	cluster *hyperv1.HostedCluster
	// namespace is the control plane's.
	namespace string
}

// protect fills etcd with size bytes that do not compress, so that 6 MiB or more take a multipart upload.
func protect(t *testing.T, members, size int) *protected {
	t.Helper()
	p := &protected{T: t, cp: techPreview(t), etcd: etcdtest.New(t, etcdtest.Options{Members: members}), s3: s3test.NewFake(t)}
	var err error
	p.key, err = command.NewKey(t.TempDir())
	must(t, err)
	must(t, p.etcd.Fill(t.Context(), size, 1, etcdtest.Incompressible))

	home := newNamespace(t, p.cp)
	p.cluster = &hyperv1.HostedCluster{
		ObjectMeta: objects.Named(home, "c"), Spec: hyperv1.HostedClusterSpec{Etcd: objects.EtcdSpec(p.etcd.Endpoints(), p.key.Recipient)},
	}
	create(t, p.cp, objects.EtcdSecret(home, p.etcd), p.cluster)
	awaitCondition(t, p.cp, p.cluster, hyperv1.EtcdAvailable, metav1.ConditionTrue, "")
	p.namespace = p.cluster.Status.ControlPlaneNamespace
	create(t, p.cp, objects.S3Secret(p.namespace))
	return p
}

// request creates a backup into a prefix of its own.
func (p *protected) request(name string, edits ...func(*hyperv1.HCPEtcdBackupSpec)) *hyperv1.HCPEtcdBackup {
	p.Helper()
	b := objects.Backup(p.namespace, name, objects.S3Storage(p.s3.Endpoint, name+"/"))
	for _, edit := range edits {
		edit(&b.Spec)
	}
	create(p.T, p.cp, b)
	return b
}

// ends waits for the request to finish, and checks how.
func (p *protected) ends(b *hyperv1.HCPEtcdBackup, reason, message string) {
	p.Helper()
	must(p.T, p.cp.AwaitObject(p.Context(), b, func() error {
		if !b.Finished() {
			return fmt.Errorf("%s has not finished: %v", b.Name, b.Status.Conditions)
		}
		return nil
	}))
	c := meta.FindStatusCondition(b.Status.Conditions, hyperv1.BackupCompleted)
	if c.Reason != reason || !strings.Contains(c.Message, message) || b.Status.CompletionTime == nil {
		p.Fatalf("want %s with %q, got %+v", reason, message, b.Status)
	}
	wantObjects := 0
	if b.Succeeded() {
		wantObjects = 2
	} else if b.Status.SnapshotURL != "" {
		p.Errorf("a request that did not succeed has the URL %s", b.Status.SnapshotURL)
	}
	if b.Spec.Storage.StorageType == hyperv1.S3BackupStorage {
		if stored, uploads := p.s3.Direct.Contents(p, b.Name+"/"); len(stored) != wantObjects || len(uploads) > 0 {
			p.Errorf("the bucket holds %q and the unfinished uploads %q", stored, uploads)
		}
	}
}

// restores waits for success, restores the URL in the status with the CLI, and compares every key with the source's.
func (p *protected) restores(b *hyperv1.HCPEtcdBackup) {
	p.Helper()
	p.ends(b, hyperv1.BackupSucceededReason, "Stored revision")
	want, err := p.etcd.Dump(p.Context(), 0)
	must(p.T, err)
	if b.Status.Revision != want.Revision {
		p.Errorf("the status has revision %d, and etcd %d", b.Status.Revision, want.Revision)
	}
	dir := filepath.Join(p.TempDir(), "data")
	must(p.T, command.Run(command.Holdfast(p.Context(), p.s3.Direct.Env(),
		"restore", "--from", string(b.Status.SnapshotURL), "--identity", p.key.IdentityFile, "--data-dir", dir)).Err())
	restored := etcdtest.New(p, etcdtest.From(tools.Etcd37, dir))
	defer restored.Stop()
	must(p.T, restored.Holds(p.Context(), want))
}

// reportsUp waits until the HostedCluster shows how the last backup ended, and checks its last good one.
func (p *protected) reportsUp(last, lastGood *hyperv1.HCPEtcdBackup) {
	p.Helper()
	want := meta.FindStatusCondition(last.Status.Conditions, hyperv1.BackupCompleted)
	must(p.T, p.cp.AwaitObject(p.Context(), p.cluster, func() error {
		got := meta.FindStatusCondition(p.cluster.Status.Conditions, hyperv1.EtcdBackupSucceeded)
		if got == nil || got.Status != want.Status || got.Reason != want.Reason || !strings.Contains(got.Message, last.Name+":") {
			return fmt.Errorf("the HostedCluster has %v", got)
		}
		return nil
	}))
	if got := p.cluster.Status; got.LastSuccessfulEtcdBackupURL != lastGood.Status.SnapshotURL || got.LastSuccessfulEtcdBackupTime == nil {
		p.Errorf("the last good backup is %+v, want %s", got.EtcdBackupRecord, lastGood.Status.SnapshotURL)
	}
}

func (p *protected) emits(b *hyperv1.HCPEtcdBackup, reasons ...string) {
	p.Helper()
	must(p.T, p.cp.AwaitObject(p.Context(), b, func() error {
		var events eventsv1.EventList
		err := p.cp.Client.List(p.Context(), &events, client.InNamespace(p.namespace))
		for _, reason := range reasons {
			if !slices.ContainsFunc(events.Items, func(e eventsv1.Event) bool { return e.Regarding.UID == b.UID && e.Reason == reason }) {
				return fmt.Errorf("%s has no %s event", b.Name, reason)
			}
		}
		return err
	}))
}

// leaksNone checks the operator's log, and every backup and event of the namespace.
func (p *protected) leaksNone(secrets ...string) {
	p.Helper()
	public := p.cp.Log(p.namespace, naming.ControlPlaneOperator)
	for _, list := range []client.ObjectList{&eventsv1.EventList{}, &hyperv1.HCPEtcdBackupList{}, &hyperv1.HCPEtcdClusterList{}} {
		must(p.T, p.cp.Client.List(p.Context(), list, client.InNamespace(p.namespace)))
		text, err := json.Marshal(list)
		must(p.T, err)
		public += string(text)
	}
	for _, secret := range secrets {
		if strings.Contains(public, secret) {
			p.Errorf("%q is in a log, status or event:\n%s", secret, public)
		}
	}
}

// holdAt keeps the first request that matches waiting until release is called, and then drops its connection. If
// deliver is set, the store acts on it first.
func (p *protected) holdAt(matches func(*http.Request) bool, deliver bool) (reached <-chan struct{}, release func()) {
	arrived, released := make(chan struct{}), make(chan struct{})
	release = sync.OnceFunc(func() { close(released) })
	p.Cleanup(release)
	var first sync.Once
	p.s3.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		var hold bool
		if matches(r) {
			first.Do(func() { hold = true })
		}
		if !hold {
			next.ServeHTTP(w, r)
			return
		}
		if deliver {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		close(arrived)
		<-released
		panic(http.ErrAbortHandler)
	})
	return arrived, release
}

func isPart(r *http.Request) bool { return r.URL.Query().Get("partNumber") == "2" }
