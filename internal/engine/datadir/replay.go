package datadir

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/server/v3/lease/leasepb"
	"go.etcd.io/etcd/server/v3/storage/schema"
	"google.golang.org/protobuf/proto"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/snapfile"
)

// unknownTTL is given to a lease that was gone before the recorder could ask. Without a lease, its keys would never expire.
const unknownTTL = 60

const leasesInMemory = 100_000

// Replay appends the log's records as etcd would have written them, and grants the leases that they name.
func (db *Database) Replay(ctx context.Context, keys crypt.Keyring, log changelog.Span) error {
	records, ttls := batch{db: db}, map[int64]int64{}
	err := log.Read(ctx, keys, db.Mark, func(r changelog.Revision) error {
		for _, lease := range r.Leases {
			if _, known := ttls[lease.ID]; !known || lease.TTL > 0 {
				ttls[lease.ID] = lease.TTL
			}
		}
		if len(ttls) >= leasesInMemory {
			if err := db.update(func(tx *bolt.Tx) error { return grant(tx, ttls) }); err != nil {
				return err
			}
			clear(ttls)
		}
		for place, record := range r.Records {
			if err := records.put(schema.Key.Name(), snapfile.AppendRecordKey(make([]byte, 0, 18), r.Number, place, record.Tombstone), record.Value); err != nil {
				return err
			}
		}
		db.Revision, db.Mark = r.Number, 0
		return context.Cause(ctx)
	})
	if err != nil {
		return err
	}
	if err := records.flush(); err != nil {
		return err
	}
	return db.update(func(tx *bolt.Tx) error { return grant(tx, ttls) })
}

func leaseKey(id int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(id)) }

func grant(tx *bolt.Tx, ttls map[int64]int64) error {
	leases, err := tx.CreateBucketIfNotExists(schema.Lease.Name())
	for _, id := range slices.Sorted(maps.Keys(ttls)) {
		lease := &leasepb.Lease{ID: id, TTL: ttls[id]}
		if err != nil || lease.TTL <= 0 && leases.Get(leaseKey(id)) != nil {
			continue
		}
		if lease.TTL <= 0 {
			lease.TTL = unknownTTL
		}
		var value []byte
		if value, err = proto.Marshal(lease); err == nil {
			err = leases.Put(leaseKey(id), value)
		}
	}
	return err
}
