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
	key := make([]byte, revisionKeySize)
	binary.BigEndian.PutUint64(key, uint64(revision))
	key[8] = '_'
	return key
}
