package drill

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/client/pkg/v3/types"
	"go.etcd.io/etcd/pkg/v3/traceutil"
	"go.etcd.io/etcd/server/v3/config"
	"go.etcd.io/etcd/server/v3/etcdserver"
	"go.etcd.io/etcd/server/v3/features"
	"go.etcd.io/etcd/server/v3/storage/mvcc"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
)

// throwaway is an etcd server in this process. It listens on nothing.
type throwaway struct{ *etcdserver.EtcdServer }

func boot(ctx context.Context, dataDir string) (_ throwaway, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	logger := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewProductionEncoderConfig()), os.Stderr, zap.PanicLevel))
	urls := types.MustNewURLs([]string{datadir.DefaultPeerURL})
	server, err := etcdserver.NewServer(config.ServerConfig{
		Name: datadir.DefaultName, DataDir: dataDir, PeerURLs: urls, ClientURLs: urls, InitialPeerURLsMap: types.URLsMap{datadir.DefaultName: urls},
		TickMs: 10, ElectionTicks: 10, InitialElectionTickAdvance: true, QuotaBackendBytes: -1, UnsafeNoFsync: true, BackendFreelistType: bolt.FreelistMapType,
		CompactionBatchLimit: 50000, CompactionSleepInterval: time.Microsecond, MaxRequestBytes: 1 << 20, WarningApplyDuration: time.Hour,
		AuthToken: "simple", BcryptCost: 10, MaxLearners: 1, V2Deprecation: config.V2DeprDefault,
		Logger: logger, ServerFeatureGate: features.NewDefaultServerFeatureGate(datadir.DefaultName, logger),
	})
	if err != nil {
		return throwaway{}, err
	}
	server.Start()
	select {
	case <-server.ReadyNotify():
		return throwaway{server}, nil
	case <-server.StopNotify():
		return throwaway{}, errors.New("it stopped")
	case <-ctx.Done():
		server.HardStop()
		return throwaway{}, context.Cause(ctx)
	}
}

// hash is HashKV at a revision, once the history is compacted up to another. It is not comparable if that is past.
func (e throwaway) hash(revision, compacted int64) (sum uint32, comparable bool, _ error) {
	if compacted > 0 {
		done, err := e.KV().Compact(traceutil.TODO(), compacted)
		if err != nil && !errors.Is(err, mvcc.ErrCompacted) {
			return 0, false, err
		}
		<-done
	}
	hash, _, err := e.KV().HashStorage().HashByRev(revision)
	if errors.Is(err, mvcc.ErrCompacted) {
		return 0, false, nil
	}
	return hash.Hash, max(hash.CompactRevision, 0) == compacted, err
}

// content is a checksum of the keys at a revision, whatever history lies behind them.
func (e throwaway) content(ctx context.Context, revision int64) (sum uint32, _ error) {
	for from := []byte{0}; ; {
		page, err := e.KV().Range(ctx, from, []byte{}, mvcc.RangeOptions{Rev: revision, Limit: 5000})
		if err != nil || len(page.KVs) == 0 {
			return sum, err
		}
		for _, kv := range page.KVs {
			record, err := proto.Marshal(kv)
			if err != nil {
				return 0, err
			}
			sum, from = crc32.Update(sum, crc32.IEEETable, record), append(slices.Clone(kv.GetKey()), 0)
		}
	}
}
