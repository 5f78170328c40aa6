package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// ErrCompacted marks revisions that etcd no longer has.
var ErrCompacted = errors.New("etcd has compacted its history")

// Session is a connection to one member, for following its changes.
type Session struct {
	Member
	client *clientv3.Client
	stubs  stubs
}

// Open connects to a member that a probe has found.
func (c Config) Open(ctx context.Context, m Member) (*Session, error) {
	client, err := c.Dial(ctx, m.Endpoint)
	if err != nil {
		return nil, plain(err)
	}
	return &Session{Member: m, client: client, stubs: stubsOf(client)}, nil
}

// Close ends every call.
func (s *Session) Close() { _ = s.client.Close() }

// Current is the cluster's revision, with every write that has been acknowledged.
func (s *Session) Current(ctx context.Context) (int64, error) {
	revision, err := s.stubs.current(ctx)
	return revision, plain(err)
}

// GrantedTTL is a lease's in seconds, or 0 if the lease is gone.
func (s *Session) GrantedTTL(ctx context.Context, lease int64) (int64, error) {
	answer, err := pb.NewLeaseClient(s.client.ActiveConnection()).LeaseTimeToLive(ctx, &pb.LeaseTimeToLiveRequest{ID: lease})
	return answer.GetGrantedTTL(), plain(err)
}

// HashKV is etcd's checksum of its history from the last compaction up to a revision.
func (s *Session) HashKV(ctx context.Context, revision int64) (sum uint32, compacted int64, _ error) {
	answer, err := s.stubs.HashKV(ctx, &pb.HashKVRequest{Revision: revision})
	return answer.GetHash(), max(answer.GetCompactRevision(), 0), plain(err)
}

// Watch follows the whole keyspace from a revision on. Each call of next returns one or more whole revisions.
//
// It does not use the etcd client's watch, which reads on into memory however slow its consumer is. This one stops
// reading, and etcd keeps the rest. Fragments bound a message however much there is to catch up.
func (s *Session) Watch(ctx context.Context, from int64) (next func() ([][]*mvccpb.Event, error), _ error) {
	stream, err := pb.NewWatchClient(s.client.ActiveConnection()).Watch(clientv3.WithRequireLeader(ctx))
	if err == nil {
		err = stream.Send(&pb.WatchRequest{RequestUnion: &pb.WatchRequest_CreateRequest{CreateRequest: &pb.WatchCreateRequest{
			Key: []byte{0}, RangeEnd: []byte{0}, StartRevision: from, Fragment: true,
		}}})
	}
	var open []*mvccpb.Event
	return func() (revisions [][]*mvccpb.Event, _ error) {
		for len(revisions) == 0 {
			response, err := stream.Recv()
			switch {
			case err != nil:
				return nil, cmp.Or(context.Cause(ctx), plain(err))
			case response.GetCompactRevision() > 0:
				return nil, fmt.Errorf("%w up to revision %d", ErrCompacted, response.GetCompactRevision())
			case response.GetCanceled():
				return nil, fmt.Errorf("etcd has ended the watch: %s", response.GetCancelReason())
			case response.GetHeader().GetClusterId() != s.ClusterID:
				return nil, ErrMixedClusters
			}
			for _, event := range response.GetEvents() {
				if len(open) > 0 && open[0].GetKv().GetModRevision() != event.GetKv().GetModRevision() {
					revisions, open = append(revisions, open), nil
				}
				open = append(open, event)
			}
			if len(open) > 0 && !response.GetFragment() {
				revisions, open = append(revisions, open), nil
			}
		}
		return revisions, nil
	}, plain(err)
}
