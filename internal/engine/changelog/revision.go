// Package changelog is the stored form of an etcd's changes: segments, each of which holds whole revisions in order.
package changelog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// Precision is how long before a moment a write must have been acknowledged for a restore to that moment to be sure
// to hold it. It is usually there after a few milliseconds. No write made after the moment ever is.
const Precision = 3 * time.Second

// Revision is one transaction.
type Revision struct {
	Number int64
	// It was made after After, and by By, on the recorder's clock.
	After, By time.Time
	// Leases are those of its keys that the segment has not named before.
	Leases  []Lease
	Records []Record
}

// Record is one change, byte for byte as etcd's database has it.
type Record struct {
	// Value is an mvccpb.KeyValue. A tombstone's has only the key.
	Value     []byte
	Tombstone bool
}

// Lease is one as it was granted. TTL is in seconds, and 0 if the lease was gone before the recorder could ask.
type Lease struct{ ID, TTL int64 }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// MarkOf is the mark of a revision that has these records.
func MarkOf(records []Record) catalog.Mark {
	var sum uint32
	for _, r := range records {
		sum = crc32.Update(sum, castagnoli, r.Value)
	}
	return catalog.Mark(sum)
}

// Late reports whether the revision's time is not known to the Precision.
func (r Revision) Late() bool { return r.By.Sub(r.After) > Precision }

// appendTo starts with a byte that no codec starts with, so that a segment without compression is told apart.
func (r Revision) appendTo(b []byte) []byte {
	b = binary.AppendUvarint(append(b, revisionTag), uint64(r.By.UnixMicro()))
	b = binary.AppendUvarint(b, uint64(r.By.UnixMicro()-r.After.UnixMicro()))
	b = binary.AppendUvarint(b, uint64(len(r.Leases)))
	for _, lease := range r.Leases {
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(lease.ID)), uint64(lease.TTL))
	}
	b = binary.AppendUvarint(b, uint64(len(r.Records)))
	for _, record := range r.Records {
		length := uint64(len(record.Value)) << 1
		if record.Tombstone {
			length |= 1
		}
		b = append(binary.AppendUvarint(b, length), record.Value...)
	}
	return b
}

const revisionTag = 'R'

// decoder remembers that its data ran out, and gives zeros from then on.
type decoder struct {
	data  []byte
	short bool
	// items is what counts towards maxItems so far.
	items uint64
}

// count reads how many records or leases follow. Each takes more memory than bytes, so their number is bounded too.
func (d *decoder) count() uint64 {
	n := d.number()
	d.items += min(n, maxItems+1)
	d.short = d.short || d.items > maxItems
	return n
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	d.take(uint64(size))
	d.short = d.short || size <= 0
	return n
}

func (d *decoder) take(n uint64) []byte {
	if d.short = d.short || n > uint64(len(d.data)); d.short {
		return nil
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

// next decodes a revision, whose records point into the data.
func (d *decoder) next(number int64) (Revision, error) {
	d.items += revisionItems
	tag, by := d.number(), int64(d.number())
	r := Revision{Number: number, By: time.UnixMicro(by).UTC(), After: time.UnixMicro(by - int64(d.number())).UTC()}
	for n := d.count(); n > 0 && !d.short; n-- {
		r.Leases = append(r.Leases, Lease{ID: int64(d.number()), TTL: int64(d.number())})
	}
	for n := d.count(); n > 0 && !d.short; n-- {
		length := d.number()
		record := Record{Value: d.take(length >> 1), Tombstone: length&1 == 1}
		if kv, err := ParseKeyValue(record.Value); err != nil || !record.Tombstone && kv.ModRevision != number {
			return r, fmt.Errorf("a record of revision %d cannot be decoded, or is of another", number)
		}
		r.Records = append(r.Records, record)
	}
	if d.items > maxItems {
		return r, errTooManyItems
	}
	if d.short || tag != revisionTag || len(r.Records) == 0 {
		return r, fmt.Errorf("revision %d cannot be decoded", number)
	}
	return r, nil
}

// KeyValue is etcd's message of that name. Key and Value point into the record.
type KeyValue struct {
	Key, Value                                  []byte
	CreateRevision, ModRevision, Version, Lease int64
}

// Event is a decoded record. A deletion has only its key and its ModRevision.
type Event struct {
	KeyValue
	Deleted bool
}

// Event decodes a record of that revision.
func (r Record) Event(revision int64) (Event, error) {
	kv, err := ParseKeyValue(r.Value)
	kv.ModRevision = revision
	return Event{kv, r.Tombstone}, err
}

// ParseKeyValue makes none of the copies that the generated decoder does.
func ParseKeyValue(record []byte) (kv KeyValue, _ error) {
	for len(record) > 0 {
		field, kind, size := protowire.ConsumeField(record)
		if size < 0 {
			return kv, protowire.ParseError(size)
		}
		var content []byte
		var number uint64
		switch body := record[protowire.SizeTag(field):size]; kind {
		case protowire.BytesType:
			content, _ = protowire.ConsumeBytes(body)
		case protowire.VarintType:
			number, _ = protowire.ConsumeVarint(body)
		}
		switch record = record[size:]; field {
		case 1:
			kv.Key = content
		case 2:
			kv.CreateRevision = int64(number)
		case 3:
			kv.ModRevision = int64(number)
		case 4:
			kv.Version = int64(number)
		case 5:
			kv.Value = content
		case 6:
			kv.Lease = int64(number)
		}
	}
	if len(kv.Key) == 0 {
		return kv, errors.New("it has no key")
	}
	return kv, nil
}
