package restore_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/mvccpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
	"github.com/hcp-holdfast/holdfast/internal/engine/restore"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// scramble applies random puts, transactions, range deletes, leases, compactions and defragmentations.
func (f *fixture) scramble(r *rand.Rand) {
	ctx, client := f.Context(), f.etcd.Client
	key := func() string { return fmt.Sprintf("/k/%02d", r.IntN(60)) }
	value := func() string { return strings.Repeat(fmt.Sprint(r.Uint32()), r.IntN(2<<r.IntN(13))) }
	for range 60 {
		var err error
		switch n := r.IntN(30); {
		case n < 15:
			_, err = client.Put(ctx, key(), value())
		case n < 20:
			_, err = client.Txn(ctx).Then(clientv3.OpPut(key()+"a", value()), clientv3.OpDelete(key()), clientv3.OpPut(key()+"\x00\xff", "")).Commit()
		case n < 24:
			_, err = client.Delete(ctx, key()[:4], clientv3.WithPrefix())
		case n < 27:
			lease, grantErr := client.Grant(ctx, 3600)
			f.check(grantErr)
			_, err = client.Put(ctx, key(), value(), clientv3.WithLease(lease.ID))
		case n < 29:
			deleted, deleteErr := client.Delete(ctx, key())
			f.check(deleteErr)
			if _, err = client.Compact(ctx, deleted.Header.Revision, clientv3.WithCompactPhysical()); errors.Is(err, rpctypes.ErrCompacted) {
				err = nil
			}
		default:
			_, err = client.Defragment(ctx, f.etcd.Members[0].ClientURL)
		}
		f.check(err)
	}
}

// Each round goes on from the etcd that the last one restored, with another codec, key and bump.
func TestAnyHistoryComesBackEqual(t *testing.T) {
	for seed, minor := range tools.EtcdMinors {
		t.Run("etcd "+string(minor), func(t *testing.T) {
			f, r := setup(t, etcdtest.Options{Minor: minor}), rand.New(rand.NewPCG(uint64(seed), 0))
			for round, c := range codec.All {
				f.scramble(r)
				lock, keys, _ := f.newKey()
				if r.IntN(2) == 0 {
					lock = crypt.Lock{}
				}
				m, want := f.backUp(c, lock)
				req := f.request(m)
				req.Keys, req.Bump = keys, []*int64{new(int64(0)), nil, new(int64(1000))}[round%3]
				restored, result := f.boot(req, want)
				if result.Bump == 0 {
					f.expectSameHash(restored, want.Revision)
				}
				f.etcd.Stop()
				f.etcd = restored
			}
		})
	}
}

func (f *fixture) expectSameHash(restored *etcdtest.Cluster, revision int64) {
	want, err := f.etcd.Client.HashKV(f.Context(), f.etcd.Members[0].ClientURL, 0)
	f.check(err)
	got, err := restored.Client.HashKV(f.Context(), restored.Members[0].ClientURL, 0)
	f.check(err)
	if got.Hash != want.Hash || got.CompactRevision != want.CompactRevision {
		f.Errorf("HashKV at %d is %v, and was %v", revision, got, want)
	}
}

func TestOlderMinorsRestoreOntoTheNewest(t *testing.T) {
	for _, minor := range []tools.EtcdMinor{tools.Etcd35, tools.Etcd36} {
		f := setup(t, etcdtest.Options{Minor: minor})
		f.scramble(rand.New(rand.NewPCG(7, 0)))
		m, want := f.backUp(codec.Zstd, crypt.Lock{})
		f.minor = tools.Etcd37
		f.boot(f.request(m), want)
	}
}

func TestRestoringTwiceNeverRepeatsARevision(t *testing.T) {
	f := setup(t, etcdtest.Options{})
	write := func(c *etcdtest.Cluster, n int) (revision int64) {
		for i := range n {
			put, err := c.Client.Put(t.Context(), fmt.Sprint("key", i), "value")
			f.check(err)
			revision = put.Header.Revision
		}
		return revision
	}
	write(f.etcd, 99)
	m, want := f.backUp(codec.Zstd, crypt.Lock{})
	served := write(f.etcd, 400)
	clusterIDs := map[string]bool{m.Etcd.ClusterID: true}
	for range 2 {
		restored, result := f.boot(f.request(m), want)
		if result.Revision <= served {
			t.Fatalf("restored to revision %d after %d was served", result.Revision, served)
		}
		watch := <-restored.Client.Watch(t.Context(), "key", clientv3.WithPrefix(), clientv3.WithRev(served+1))
		if !errors.Is(watch.Err(), rpctypes.ErrCompacted) {
			t.Errorf("an old watch got %v", watch.Err())
		}
		served, clusterIDs[fmt.Sprintf("%x", watch.Header.ClusterId)] = write(restored, 10), true
	}
	if len(clusterIDs) != 3 {
		t.Errorf("a cluster ID was used again: %v", clusterIDs)
	}
}

func TestBumpBelowAKnownRevisionWarns(t *testing.T) {
	f := setup(t, etcdtest.Options{})
	m, _ := f.backUp(codec.Zstd, crypt.Lock{})
	f.check(f.etcd.Fill(t.Context(), 1, 1, etcdtest.KubernetesLike))
	f.backUp(codec.Zstd, crypt.Lock{})
	req := f.request(m)
	req.Bump = new(int64(0))
	if plan, err := restore.Plan(t.Context(), req); err != nil || !strings.Contains(fmt.Sprint(plan.Warnings), "already served 2") {
		t.Errorf("got %+v, %v", plan, err)
	}
	req.Bump = new(int64(1<<63 - 1))
	_ = f.refuses(req, "cannot raise revision")
}

func TestThreeMembersFormOneCluster(t *testing.T) {
	for _, minor := range tools.EtcdMinors {
		f := setup(t, etcdtest.Options{Minor: minor, Members: 3})
		f.check(f.etcd.Fill(t.Context(), 1<<20, 1, etcdtest.KubernetesLike))
		m, want := f.backUp(codec.Zstd, crypt.Lock{})
		f.etcd.Stop()

		restored := etcdtest.New(t, etcdtest.Options{Minor: minor, Members: 3, Prepare: func(c *etcdtest.Cluster, member *etcdtest.Member) error {
			req := f.request(m)
			req.DataDir, req.Member = member.DataDir, datadir.Member{Name: member.Name, InitialCluster: c.InitialCluster()}
			if _, err := restore.Run(t.Context(), req); !errors.Is(err, restore.ErrBumpNeeded) {
				t.Errorf("with no bump: %v", err)
			}
			req.Bump = new(int64(1e9))
			_, err := restore.Run(t.Context(), req)
			return err
		}})
		f.check(restored.Holds(t.Context(), want))
		members, err := restored.Client.MemberList(t.Context())
		f.check(err)
		for _, endpoint := range restored.Endpoints() {
			status, err := restored.Client.Status(t.Context(), endpoint)
			if f.check(err); len(members.Members) != 3 || status.Header.ClusterId != members.Header.ClusterId || status.Header.Revision != want.Revision+1e9 {
				t.Errorf("etcd %s: %s has %v, and the members are %v", minor, endpoint, status.Header, members)
			}
		}
		restored.Stop()
	}
}

func TestRestoredLeaseExpires(t *testing.T) {
	f := setup(t, etcdtest.Options{})
	lease, err := f.etcd.Client.Grant(t.Context(), 5)
	f.check(err)
	_, err = f.etcd.Client.Put(t.Context(), "leased", "value", clientv3.WithLease(lease.ID))
	f.check(err)
	m, want := f.backUp(codec.Zstd, crypt.Lock{})
	restored, result := f.boot(f.request(m), want)
	select {
	case w := <-restored.Client.Watch(t.Context(), "leased", clientv3.WithRev(result.Revision+1)):
		if len(w.Events) != 1 || w.Events[0].Type != clientv3.EventTypeDelete {
			t.Errorf("got %+v", w)
		}
	case <-time.After(time.Minute):
		t.Error("the key outlived its lease")
	}
}

func TestBackupUnderANoSpaceAlarmRestoresWritable(t *testing.T) {
	f := setup(t, etcdtest.Options{Flags: []string{"--quota-backend-bytes", "4000000"}})
	if err := f.etcd.Fill(t.Context(), 32<<20, 1, etcdtest.Incompressible); !errors.Is(err, rpctypes.ErrNoSpace) {
		t.Fatalf("filling etcd gave %v", err)
	}
	_, err := f.etcd.Client.Delete(t.Context(), "settles the writes still in flight")
	f.check(err)
	m, want := f.backUp(codec.Zstd, crypt.Lock{})
	restored, result := f.boot(f.request(m), want)
	_, err = restored.Client.Put(t.Context(), "new", "value")
	if err != nil || !strings.Contains(fmt.Sprint(result.Warnings), "NOSPACE") {
		t.Errorf("the write gave %v, and the warnings are %q", err, result.Warnings)
	}
}

func TestCorruptAlarmIsKeptAndReported(t *testing.T) {
	f := setup(t, etcdtest.Options{})
	_, err := pb.NewMaintenanceClient(f.etcd.Client.ActiveConnection()).Alarm(t.Context(),
		&pb.AlarmRequest{Action: pb.AlarmRequest_ACTIVATE, MemberID: 1, Alarm: pb.AlarmType_CORRUPT})
	f.check(err)
	req := f.fromFile(f.etcdctlSave(), false)
	result, err := restore.Run(t.Context(), req)
	f.check(err)
	db, err := datadir.Inspect(req.DataDir + "/member/snap/db")
	if err != nil || !db.Corrupt || !strings.Contains(fmt.Sprint(result.Warnings), "CORRUPT") {
		t.Errorf("got %+v, %v, warnings %q", db, err, result.Warnings)
	}
}

func TestLeasesKeepTheirTTLsInALogWithMoreThanAreHeldInMemory(t *testing.T) {
	f := setup(t, etcdtest.Options{})
	_, err := f.etcd.Client.Put(t.Context(), "k", "v")
	f.check(err)
	m, _ := f.backUp(codec.Zstd, crypt.Lock{})
	const many = 100_001
	leases := make([]changelog.Lease, many)
	for i := range leases {
		leases[i] = changelog.Lease{ID: int64(i + 1), TTL: 3600}
	}
	timeline := catalog.Timeline{ID: "t", Cluster: m.Cluster}
	log := changelog.NewBuilder(timeline, m.Revision, 0, nil)
	for i, named := range [][]changelog.Lease{leases, {{ID: 1}, {ID: 2, TTL: 7200}, {ID: many + 1}}} {
		number := m.Revision + 1 + int64(i)
		value, err := proto.Marshal(&mvccpb.KeyValue{Key: []byte("k"), CreateRevision: m.Revision, ModRevision: number, Version: int64(i + 2)})
		f.check(err)
		log.Add(changelog.Revision{Number: number, Leases: named, Records: []changelog.Record{{Value: value}}})
	}
	log.Finish(time.Now())
	segment, err := log.Put(t.Context(), f.repo.Store, codec.Zstd, crypt.Lock{})
	f.check(err)

	req := f.request(m)
	c := req.Source.Chain()
	c.Log = changelog.Span{Store: f.repo.Store, Timeline: timeline.ID, Segments: []catalog.Segment{segment}, After: m.Revision, Until: segment.Last}
	req.Source = restore.FromChain(c)
	_, err = restore.Run(t.Context(), req)
	f.check(err)
	restored := etcdtest.New(t, etcdtest.From(f.minor, req.DataDir))
	for id, want := range map[clientv3.LeaseID]int64{1: 3600, 2: 7200, many: 3600, many + 1: 60} {
		if got, err := restored.Client.TimeToLive(t.Context(), id); err != nil || got.GrantedTTL != want {
			t.Errorf("lease %d: want a TTL of %d, got %+v, %v", id, want, got, err)
		}
	}
}
