package integration

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
)

func TestBackupSurvivesAKilledOperatorAtEachStep(t *testing.T) {
	p := protect(t, 1, 17<<20)
	isStart := func(r *http.Request) bool { return r.Method == http.MethodPost && r.URL.Query().Has("uploads") }
	isEnd := func(r *http.Request) bool { return r.Method == http.MethodPost && r.URL.Query().Has("uploadId") }
	isManifest := func(r *http.Request) bool {
		return r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, ".json")
	}
	for _, step := range []struct {
		name    string
		matches func(*http.Request) bool
		deliver bool
		signal  syscall.Signal
	}{
		{"before-the-upload", isStart, false, syscall.SIGKILL},
		{"upload-created", isStart, true, syscall.SIGKILL},
		{"in-mid-stream", isPart, true, syscall.SIGKILL},
		{"told-to-stop", isPart, true, syscall.SIGTERM},
		{"object-stored", isEnd, true, syscall.SIGKILL},
		{"before-the-manifest", isManifest, false, syscall.SIGKILL},
		{"manifest-stored", isManifest, true, syscall.SIGKILL},
	} {
		operator, err := p.cp.Process(t.Context(), p.namespace, naming.ControlPlaneOperator)
		must(t, err)
		reached, release := p.holdAt(step.matches, step.deliver)
		b := p.request(step.name)
		<-reached
		must(t, p.cp.Client.Get(t.Context(), client.ObjectKeyFromObject(b), b))
		if b.Finished() {
			t.Fatalf("%s: finished early: %+v", step.name, b.Status)
		}
		before, _ := p.s3.Direct.Contents(t, b.Name+"/")
		operator.Signal(step.signal)
		<-operator.Exited()
		release()

		p.restores(b)
		p.reportsUp(b, b)
		if len(before) == 2 && !strings.HasSuffix(string(b.Status.SnapshotURL), before[0]) {
			t.Errorf("%s: the finished backup %s was not adopted: the URL is %s", step.name, before[0], b.Status.SnapshotURL)
		}
	}
}

func TestBackupIsRetriedAfterEtcdIsKilledInMidStream(t *testing.T) {
	// More than the operator can hold in memory, so the stream is still open when the upload is held.
	p := protect(t, 1, 100<<20)
	killed := make(chan struct{})
	p.s3.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Query().Has("uploads") && r.Method == http.MethodPost {
			p.s3.Inject(nil)
			p.etcd.Members[0].Kill()
			close(killed)
		}
		next.ServeHTTP(w, r)
	})
	b := p.request("interrupted")
	<-killed
	awaitCondition(t, p.cp, b, hyperv1.BackupCompleted, metav1.ConditionFalse, hyperv1.EtcdUnhealthyReason)
	if stored, uploads := p.s3.Contents(t, ""); len(stored)+len(uploads) > 0 {
		t.Errorf("the bucket holds %q and the unfinished uploads %q", stored, uploads)
	}
	must(t, p.etcd.Resume(t.Context(), p.etcd.Members...))
	p.restores(b)
}

func TestDeletingARequestCancelsItsUpload(t *testing.T) {
	p := protect(t, 1, 17<<20)
	reached, _ := p.holdAt(isPart, true)
	b := p.request("deleted")
	<-reached
	must(t, p.cp.Client.Delete(t.Context(), b))
	must(t, controlplane.Await(t.Context(), func(context.Context) error {
		if stored, uploads := p.s3.Direct.Contents(t, ""); len(stored)+len(uploads) > 0 {
			return fmt.Errorf("the bucket holds %q and the unfinished uploads %q", stored, uploads)
		}
		return nil
	}))
	p.restores(p.request("deleted"))
}
