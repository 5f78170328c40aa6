package member

import (
	"context"
	"errors"
	"fmt"
	"slices"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// ErrNotYet marks a change of membership that etcd finds unsafe for now, such as while a learner catches up.
var ErrNotYet = errors.New("etcd is not ready for it")

// Seat is an entry in etcd's membership.
type Seat struct {
	ID      uint64
	Name    string
	PeerURL string
	Learner bool
}

// Admin changes a cluster through one of its members. Its calls are not retried.
type Admin struct {
	Config   Config
	Endpoint string
}

// stubs are the services of one connection.
type stubs struct {
	pb.ClusterClient
	pb.MaintenanceClient
	pb.KVClient
}

func stubsOf(client *clientv3.Client) stubs {
	conn := client.ActiveConnection()
	return stubs{pb.NewClusterClient(conn), pb.NewMaintenanceClient(conn), pb.NewKVClient(conn)}
}

// current makes a linearizable read, and returns its revision.
func (s stubs) current(ctx context.Context) (int64, error) {
	read, err := s.Range(clientv3.WithRequireLeader(ctx), &pb.RangeRequest{Key: []byte("health"), CountOnly: true})
	return read.GetHeader().GetRevision(), err
}

func (a Admin) call(ctx context.Context, work func(stubs) error) error {
	client, err := a.Config.Dial(ctx, a.Endpoint)
	if err != nil {
		return plain(err)
	}
	defer client.Close()
	err = work(stubsOf(client))
	if slices.Contains([]error{rpctypes.ErrUnhealthy, rpctypes.ErrMemberLearnerNotReady, rpctypes.ErrMemberNotEnoughStarted}, rpctypes.Error(err)) {
		return fmt.Errorf("%w: %w", ErrNotYet, plain(err))
	}
	return plain(err)
}

// Seats is the membership, with every change that has been acknowledged.
func (a Admin) Seats(ctx context.Context) (seats []Seat, err error) {
	err = a.call(ctx, func(s stubs) error {
		list, err := s.MemberList(clientv3.WithRequireLeader(ctx), &pb.MemberListRequest{Linearizable: true})
		seats = seatsOf(list.GetMembers())
		return err
	})
	return seats, err
}

func seatsOf(members []*pb.Member) []Seat {
	seats := make([]Seat, len(members))
	for i, m := range members {
		seats[i] = Seat{ID: m.GetID(), Name: m.GetName(), PeerURL: m.GetPeerURLs()[0], Learner: m.GetIsLearner()}
	}
	return seats
}

// AddLearner returns the membership with the new seat.
func (a Admin) AddLearner(ctx context.Context, peerURL string) (seats []Seat, err error) {
	err = a.call(ctx, func(s stubs) error {
		added, err := s.MemberAdd(ctx, &pb.MemberAddRequest{PeerURLs: []string{peerURL}, IsLearner: true})
		seats = seatsOf(added.GetMembers())
		return err
	})
	return seats, err
}

// Promote gives a learner a vote.
func (a Admin) Promote(ctx context.Context, id uint64) error {
	return a.call(ctx, func(s stubs) error {
		_, err := s.MemberPromote(ctx, &pb.MemberPromoteRequest{ID: id})
		return err
	})
}

// Remove takes a member's seat.
func (a Admin) Remove(ctx context.Context, id uint64) error {
	return a.call(ctx, func(s stubs) error {
		_, err := s.MemberRemove(ctx, &pb.MemberRemoveRequest{ID: id})
		return err
	})
}

// MoveLeader must be asked of the leader.
func (a Admin) MoveLeader(ctx context.Context, to uint64) error {
	return a.call(ctx, func(s stubs) error {
		_, err := s.MoveLeader(ctx, &pb.MoveLeaderRequest{TargetID: to})
		return err
	})
}

// Defragment rewrites this member's database, and returns its new size. The member goes on with it even if ctx ends.
func (a Admin) Defragment(ctx context.Context) (size int64, err error) {
	err = a.call(ctx, func(s stubs) error {
		if _, err := s.Defragment(ctx, &pb.DefragmentRequest{}); err != nil {
			return err
		}
		state, err := s.Status(ctx, &pb.StatusRequest{})
		size = state.GetDbSize()
		return err
	})
	return size, err
}

// Compact drops the history before a revision, and returns once this member has freed its pages.
func (a Admin) Compact(ctx context.Context, revision int64) error {
	return a.call(ctx, func(s stubs) error {
		_, err := s.Compact(ctx, &pb.CompactionRequest{Revision: revision, Physical: true})
		if errors.Is(rpctypes.Error(err), rpctypes.ErrCompacted) {
			return nil
		}
		return err
	})
}

// DisarmNoSpace clears every member's NOSPACE alarm, and no other.
func (a Admin) DisarmNoSpace(ctx context.Context) error {
	return a.call(ctx, func(s stubs) error {
		raised, err := s.Alarm(ctx, &pb.AlarmRequest{Action: pb.AlarmRequest_GET, Alarm: pb.AlarmType_NOSPACE})
		for _, alarm := range raised.GetAlarms() {
			if err == nil {
				_, err = s.Alarm(ctx, &pb.AlarmRequest{Action: pb.AlarmRequest_DEACTIVATE, MemberID: alarm.GetMemberID(), Alarm: pb.AlarmType_NOSPACE})
			}
		}
		return err
	})
}

// Claim writes a key unless it exists, and returns the value that it then has. If it exists, nothing is proposed.
func (a Admin) Claim(ctx context.Context, key, value string) (holder string, err error) {
	err = a.call(ctx, func(s stubs) error {
		read := &pb.RangeRequest{Key: []byte(key)}
		found, err := s.Range(ctx, read)
		if err == nil && len(found.GetKvs()) == 0 {
			_, err = s.Txn(ctx, &pb.TxnRequest{
				Compare: []*pb.Compare{{Key: read.Key, Target: pb.Compare_CREATE, TargetUnion: &pb.Compare_CreateRevision{}}},
				Success: []*pb.RequestOp{{Request: &pb.RequestOp_RequestPut{RequestPut: &pb.PutRequest{Key: read.Key, Value: []byte(value)}}}},
			})
			if err == nil {
				found, err = s.Range(ctx, read)
			}
		}
		for _, kv := range found.GetKvs() {
			holder = string(kv.GetValue())
		}
		return err
	})
	return holder, err
}
