package backuppolicy

import (
	"context"
	"errors"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/engine/store/dirstore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
)

func TestARecorderThatResumesDuringASurveyNeedsNoSnapshot(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	etcd, repo := etcdtest.New(t, etcdtest.Options{}), catalog.Repository{Store: dirstore.New(t.TempDir())}
	access := member.Config{Endpoints: etcd.Endpoints(), TLS: etcd.TLS}
	newRecorder := func() *record.Recorder {
		return record.New("uid", func(context.Context) (member.Config, error) { return access, nil }, record.Settings{Repository: repo, Codec: codec.Zstd})
	}
	run := func(r *record.Recorder) {
		go r.Run(t.Context())
		check(r.CatchUp(t.Context()))
	}
	first := newRecorder()
	run(first)
	_, err := backup.Run(t.Context(), backup.Request{
		Etcd: access, Repository: repo, Codec: codec.Zstd, Cluster: "uid", Origin: catalog.Policy, Timeline: first.Witness(t.Context()),
	})
	check(err)

	p := &pass{keeper: &keeper{uid: "uid", route: "open", recorder: newRecorder()}, cluster: &v1beta1.HCPEtcdCluster{}, policy: &v1beta1.EtcdBackupPolicy{}}
	p.policy.Retention.ChangeLogHours, p.policy.ChangeLog.FoldThreshold = new(int32(1)), new(resource.MustParse("1Mi"))
	p.cluster.Spec.BackupPolicy, p.to.Repository, p.schedules.snapshotsErr = p.policy, repo, errors.New("there is no schedule")
	p.look(t.Context())
	check(p.survey.err)
	run(p.recorder)
	if occasion := p.occasion(t.Context()); occasion != "" {
		t.Errorf("a snapshot is asked for, as %s", occasion)
	}
}
