package snapfile

import "encoding/binary"

// Names in etcd's database.
const (
	KeyBucket           = "key"
	MetaBucket          = "meta"
	ScheduledCompactKey = "scheduledCompactRev"
	FinishedCompactKey  = "finishedCompactRev"
)

// A record's key is its revision, an underscore, and its place in the transaction. A tombstone's has one byte more.
const revisionKeySize = 8 + 1 + 8

func isRevisionKeySize(n int) bool {
	return n == revisionKeySize || n == revisionKeySize+1
}

// ParseRevision reads the revision from a record's key or a compaction marker. It returns 0 for anything else.
func ParseRevision(key []byte) int64 {
	if !isRevisionKeySize(len(key)) || key[8] != '_' {
		return 0
	}
	return int64(binary.BigEndian.Uint64(key))
}

// RevisionKey is the key of the first record of a revision.
func RevisionKey(revision int64) []byte {
	return AppendRecordKey(nil, revision, 0, false)
}

// AppendRecordKey appends the key of a revision's record at that place.
func AppendRecordKey(key []byte, revision int64, place int, tombstone bool) []byte {
	key = binary.BigEndian.AppendUint64(append(binary.BigEndian.AppendUint64(key, uint64(revision)), '_'), uint64(place))
	if tombstone {
		key = append(key, 't')
	}
	return key
}

// IsTombstone reports whether a record's key is that of a deletion.
func IsTombstone(key []byte) bool { return len(key) > revisionKeySize }
