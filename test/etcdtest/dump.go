package etcdtest

import (
	"context"
	"crypto/sha256"
	"fmt"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// Record is everything that etcd keeps of one key, with the value as its digest.
type Record struct {
	Key                                         string
	Value                                       [sha256.Size]byte
	CreateRevision, ModRevision, Version, Lease int64
}

// Dump is every key at one revision, in order.
type Dump struct {
	Revision int64
	Records  []Record
}

// Dump reads every key at a revision, or at the present one for 0.
func (c *Cluster) Dump(ctx context.Context, revision int64) (Dump, error) {
	dump := Dump{Revision: revision}
	for from := "\x00"; ; {
		page, err := c.Client.Get(ctx, from, clientv3.WithFromKey(), clientv3.WithRev(dump.Revision), clientv3.WithLimit(10000))
		if err != nil {
			return Dump{}, err
		}
		if dump.Revision == 0 {
			dump.Revision = page.Header.Revision
		}
		for _, kv := range page.Kvs {
			dump.Records = append(dump.Records, Record{string(kv.Key), sha256.Sum256(kv.Value), kv.CreateRevision, kv.ModRevision, kv.Version, kv.Lease})
			from = string(kv.Key) + "\x00"
		}
		if !page.More {
			return dump, nil
		}
	}
}

// Holds reports the first difference between the cluster's present keys and want.
func (c *Cluster) Holds(ctx context.Context, want Dump) error {
	got, err := c.Dump(ctx, 0)
	if err != nil {
		return err
	}
	for i := range min(len(got.Records), len(want.Records)) {
		if got.Records[i] != want.Records[i] {
			return fmt.Errorf("key %d differs:\n got %+v\nwant %+v", i, got.Records[i], want.Records[i])
		}
	}
	if len(got.Records) != len(want.Records) {
		return fmt.Errorf("there are %d keys, not %d", len(got.Records), len(want.Records))
	}
	return nil
}
