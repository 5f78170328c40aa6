// Package member talks to the members of a live etcd, one at a time.
package member

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var (
	// ErrUnhealthy marks an etcd that cannot give a current snapshot now.
	ErrUnhealthy = errors.New("etcd is unhealthy")
	// ErrDenied marks an etcd that refuses the user. Trying again does not help.
	ErrDenied = errors.New("etcd refuses the user")
	// ErrMixedClusters marks endpoints that do not all belong to one etcd.
	ErrMixedClusters = errors.New("the endpoints belong to different etcd clusters")
)

const (
	// DefaultTimeout is the default of Config.Timeout.
	DefaultTimeout = 5 * time.Second
	// DefaultStallTimeout is the default of Config.StallTimeout.
	DefaultStallTimeout = 30 * time.Second

	// stragglerWait is how long the other members get to answer once one is known to be healthy.
	stragglerWait = 500 * time.Millisecond
	// streamWindow is how much of a snapshot may be in flight: enough for 1 Gbit/s over a round trip of 30 ms.
	streamWindow = 4 << 20
)

// The alarms that etcd raises.
const (
	NoSpaceAlarm = "NOSPACE"
	CorruptAlarm = "CORRUPT"
)

// Config says how to reach an etcd.
type Config struct {
	Endpoints          []string
	TLS                *tls.Config
	Username, Password string
	// Addresses leads from an endpoint's host to an IP address, where DNS would be slow to follow a change.
	Addresses map[string]string
	// Patient has a probe wait for every member until Timeout, even once one is known to be healthy.
	Patient bool
	// Timeout is how long a member has to answer a probe.
	Timeout time.Duration
	// StallTimeout is how long a snapshot stream may stay silent.
	StallTimeout time.Duration
}

// Member is what a probe of one endpoint found.
type Member struct {
	Endpoint string
	// Err says why the member is not healthy. A healthy one has answered a linearizable read, so it has quorum and
	// has applied every write acknowledged before the probe.
	Err error

	// These are known once the member has answered at all.
	ID, ClusterID uint64
	// StorageVersion is that of the cluster's data. etcd 3.5 does not tell it.
	Version, StorageVersion string
	Leader, Learner         bool
	// Size is that of the database's file, of which SizeInUse holds data.
	Size, SizeInUse int64
	// Alarms names those that the cluster has raised.
	Alarms []string
	// Revision is the revision of the linearizable read.
	Revision int64
}

// Survey is a probe of each endpoint, in their order.
type Survey []Member

// Probe asks all the endpoints at once.
func (c Config) Probe(ctx context.Context) Survey {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, DefaultTimeout))
	defer cancel()
	survey := make(Survey, len(c.Endpoints))
	healthy := make(chan bool)
	for i, endpoint := range c.Endpoints {
		go func() {
			m := &survey[i]
			m.Endpoint = endpoint
			m.Err = plain(c.probe(ctx, m))
			healthy <- m.Err == nil
		}()
	}
	for range c.Endpoints {
		if <-healthy && !c.Patient {
			defer time.AfterFunc(stragglerWait, cancel).Stop()
		}
	}
	return survey
}

// probe uses the gRPC stubs, which fail at once with the cause. The etcd client's own calls would retry a refused
// connection or a bad certificate until the deadline, and then report only the deadline.
func (c Config) probe(ctx context.Context, m *Member) error {
	client, err := c.Dial(ctx, m.Endpoint)
	if err != nil {
		return err
	}
	defer client.Close()
	state, err := pb.NewMaintenanceClient(client.ActiveConnection()).Status(ctx, &pb.StatusRequest{})
	if err != nil {
		return err
	}
	m.ID, m.ClusterID, m.Version = state.GetHeader().GetMemberId(), state.GetHeader().GetClusterId(), state.GetVersion()
	m.Leader, m.Learner, m.Size, m.SizeInUse = state.GetLeader() == m.ID, state.GetIsLearner(), state.GetDbSize(), state.GetDbSizeInUse()
	m.StorageVersion = state.GetStorageVersion()
	for _, alarm := range []string{CorruptAlarm, NoSpaceAlarm} {
		if strings.Contains(strings.Join(state.GetErrors(), " "), alarm) {
			m.Alarms = append(m.Alarms, alarm)
		}
	}
	if m.Learner {
		return errors.New("it is a learner")
	}
	m.Revision, err = stubsOf(client).current(ctx)
	return err
}

// DialContext connects to a member's host and port, by way of Addresses.
func (c Config) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if host, port, err := net.SplitHostPort(address); err == nil && c.Addresses[host] != "" {
		address = net.JoinHostPort(c.Addresses[host], port)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// Dial returns a client of one member.
func (c Config) Dial(ctx context.Context, endpoint string) (*clientv3.Client, error) {
	options := []grpc.DialOption{
		grpc.WithStaticStreamWindowSize(streamWindow), grpc.WithStaticConnWindowSize(streamWindow), grpc.WithReadBufferSize(256 << 10),
	}
	if c.Addresses != nil {
		options = append(options, grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) { return c.DialContext(ctx, "tcp", address) }))
	}
	return clientv3.New(clientv3.Config{
		Context: ctx, Endpoints: []string{endpoint}, TLS: c.TLS, Username: c.Username, Password: c.Password,
		DialTimeout: cmp.Or(c.Timeout, DefaultTimeout), Logger: zap.NewNop(), DialOptions: options,
	})
}

// plain drops gRPC's wrapping from an error, and words every kind of time-out alike.
func plain(err error) error {
	if err == nil {
		return nil
	}
	s := status.Convert(err)
	if s.Code() == codes.DeadlineExceeded || s.Code() == codes.Canceled || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return errors.New("no answer in time")
	}
	for _, denial := range []error{rpctypes.ErrAuthFailed, rpctypes.ErrUserEmpty, rpctypes.ErrPermissionDenied} {
		if s.Message() == denial.Error() {
			return fmt.Errorf("%w: %s", ErrDenied, s.Message())
		}
	}
	return errors.New(s.Message())
}

// Healthy lists the healthy members, followers first so that the leader is spared a snapshot. It fails if there is
// none, or if the endpoints lead to more than one cluster, since there is then no telling which is meant.
func (s Survey) Healthy() ([]Member, error) {
	var followers, leaders []Member
	var clusters []uint64
	var membership []string
	for _, m := range s {
		if m.ClusterID != 0 {
			clusters = append(clusters, m.ClusterID)
			membership = append(membership, fmt.Sprintf("%s is in %x", m.Endpoint, m.ClusterID))
		}
		switch {
		case m.Err != nil:
		case m.Leader:
			leaders = append(leaders, m)
		default:
			followers = append(followers, m)
		}
	}
	if len(slices.Compact(clusters)) > 1 {
		return nil, fmt.Errorf("%w: %w: %s", ErrUnhealthy, ErrMixedClusters, strings.Join(membership, ", "))
	}
	if len(followers)+len(leaders) == 0 {
		if i := slices.IndexFunc(s, func(m Member) bool { return errors.Is(m.Err, ErrDenied) }); i >= 0 {
			return nil, fmt.Errorf("%s: %w", s[i].Endpoint, s[i].Err)
		}
		return nil, fmt.Errorf("%w: %s", ErrUnhealthy, s.Faults())
	}
	return append(followers, leaders...), nil
}

// Faults lists what is wrong with each member that is not healthy.
func (s Survey) Faults() string {
	var faults []string
	for _, m := range s {
		if m.Err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", m.Endpoint, m.Err))
		}
	}
	return strings.Join(faults, "; ")
}
