package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"

	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// Snapshot describes a stream that arrived whole and passed its checks.
type Snapshot struct {
	Size     int64
	Revision int64
}

// Stream writes a snapshot of a healthy member to w. It returns nil only if etcd's checksum holds and the snapshot has
// every write that the probe saw; otherwise what was written must be thrown away. A fault of the member is
// ErrUnhealthy. progress may be nil.
func (c Config) Stream(ctx context.Context, m Member, w io.Writer, progress func(done, total int64)) (Snapshot, error) {
	fault := func(err error) (Snapshot, error) {
		if ctx.Err() != nil {
			return Snapshot{}, context.Cause(ctx)
		}
		if errors.Is(err, ErrDenied) {
			return Snapshot{}, fmt.Errorf("the snapshot from %s, which needs the role root: %w", m.Endpoint, err)
		}
		return Snapshot{}, fmt.Errorf("%w: the snapshot from %s: %w", ErrUnhealthy, m.Endpoint, err)
	}
	receive, stop, err := c.open(ctx, m.Endpoint)
	if err != nil {
		return fault(err)
	}
	defer stop()

	checker, scanner := snapfile.NewChecker(), snapfile.NewScanner(m.Revision)
	checks := io.MultiWriter(checker, scanner)
	for message := new(chunk); ; {
		if err := receive(message); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fault(err)
		}
		if _, err := checks.Write(message.blob); err != nil {
			return fault(err)
		}
		total := checker.Size() + int64(message.remaining)
		if total > snapfile.MaxSize {
			return Snapshot{}, fmt.Errorf("the database of %s has %d bytes: the limit is %d GiB", m.Endpoint, total, snapfile.MaxSize>>30)
		}
		if _, err := w.Write(message.blob); err != nil {
			return Snapshot{}, err
		}
		if progress != nil {
			progress(checker.Size(), total)
		}
	}
	if err := checker.Check(); err != nil {
		return fault(err)
	}
	revision, err := scanner.Revision()
	if err != nil {
		return fault(err)
	}
	return Snapshot{Size: checker.Size(), Revision: revision}, nil
}

// open starts the stream. The stall timer runs only inside receive, so a slow store is never blamed on the member.
func (c Config) open(ctx context.Context, endpoint string) (receive func(*chunk) error, stop func(), err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	patience := cmp.Or(c.StallTimeout, DefaultStallTimeout)
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("it sent nothing for %s", patience)) })
	defer stall.Stop()
	explain := func(err error) error {
		if err == nil || err == io.EOF { //nolint:errorlint // gRPC ends a stream with io.EOF itself.
			return err
		}
		return cmp.Or(context.Cause(ctx), plain(err))
	}

	client, err := c.Dial(ctx, endpoint)
	if err != nil {
		defer cancel(nil)
		return nil, nil, explain(err)
	}
	stop = func() {
		cancel(nil)
		_ = client.Close()
	}
	stream, err := pb.NewMaintenanceClient(client.ActiveConnection()).Snapshot(ctx, &pb.SnapshotRequest{}, grpc.ForceCodecV2(newChunkCodec()))
	if err != nil {
		defer stop()
		return nil, nil, explain(err)
	}
	return func(message *chunk) error {
		stall.Reset(patience)
		defer stall.Stop()
		return explain(stream.RecvMsg(message))
	}, stop, nil
}
