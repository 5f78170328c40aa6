package datadir

import (
	"bytes"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/etcdutl/v3/snapshot"
	"go.etcd.io/etcd/server/v3/storage/schema"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// identity is what ties a database to its cluster's log: the members, and its position in that log.
type identity struct {
	members, meta []record
}

type record struct {
	key, value []byte
}

// bootstrap has etcdutl restore an empty database into dataDir, and returns what that put into the database. So the
// log is written by etcd's own code, while the real database is spared etcdutl's copy, second hash and four opens.
func bootstrap(seed, dataDir string, member Placement, token string) (_ identity, err error) {
	defer recoverInto(&err)
	if err := writeSeed(seed); err != nil {
		return identity{}, err
	}
	// etcd reports a failed write by logging it as fatal, which would end the process without a word.
	logger := zap.NewNop().WithOptions(zap.WithFatalHook(panicHook{}), zap.WithPanicHook(panicHook{}))
	if err := snapshot.NewV3(logger).Restore(snapshot.RestoreConfig{
		SnapshotPath: seed, SkipHashCheck: true, OutputDataDir: dataDir,
		Name: member.Name, PeerURLs: member.PeerURLs, InitialCluster: member.InitialCluster, InitialClusterToken: token,
	}); err != nil {
		return identity{}, err
	}

	var id identity
	err = transact(databaseIn(dataDir), false, func(tx *bolt.Tx) error {
		id = identity{members: records(tx.Bucket(schema.Members.Name())), meta: records(tx.Bucket(schema.Meta.Name()))}
		return nil
	})
	return id, err
}

func writeSeed(path string) error {
	return transact(path, true, func(tx *bolt.Tx) (err error) {
		for _, name := range [][]byte{schema.Meta.Name(), schema.Members.Name(), schema.MembersRemoved.Name(), schema.Cluster.Name()} {
			_, createErr := tx.CreateBucket(name)
			err = errors.Join(err, createErr)
		}
		return err
	})
}

// records copies a small bucket out of its transaction.
func records(bucket *bolt.Bucket) []record {
	var all []record
	if bucket != nil {
		c := bucket.Cursor()
		for key, value := c.First(); key != nil; key, value = c.Next() {
			all = append(all, record{bytes.Clone(key), bytes.Clone(value)})
		}
	}
	return all
}

type panicHook struct{}

func (panicHook) OnWrite(entry *zapcore.CheckedEntry, fields []zapcore.Field) {
	for _, f := range fields {
		if err, ok := f.Interface.(error); ok {
			panic(fmt.Errorf("%s: %w", entry.Message, err))
		}
	}
	panic(entry.Message)
}
