package datadir

import (
	"bytes"
	"regexp"

	bolt "go.etcd.io/bbolt"
	"go.etcd.io/etcd/server/v3/storage/schema"

	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
)

// atRestPattern is how kube-apiserver starts a value that it has encrypted.
var atRestPattern = regexp.MustCompile(`^k8s:enc:([a-z]{1,16}:v\d:[^:]{1,253}):`)

// AtRestKey names the key that a value is encrypted with as "provider:version:name", or is empty.
func AtRestKey(value []byte) string {
	if found := atRestPattern.FindSubmatch(value); found != nil {
		return string(found[1])
	}
	return ""
}

// AtRestKeys finds the keys that the present values are encrypted with. Each has the etcd
// key of one such value.
func (db *Database) AtRestKeys() (map[string]string, error) {
	under, marker := map[string]string{}, []byte("k8s:enc:")
	err := db.view(func(tx *bolt.Tx) error {
		return tx.Bucket(schema.Key.Name()).ForEach(func(_, record []byte) error {
			kv, _ := changelog.ParseKeyValue(record) // Only the empty record that a restore raised the revision with fails.
			// A later record replaces an earlier one, and that of a deletion has no value.
			if delete(under, string(kv.Key)); bytes.HasPrefix(kv.Value, marker) {
				if name := AtRestKey(kv.Value); name != "" {
					under[string(kv.Key)] = name
				}
			}
			return nil
		})
	})
	examples := map[string]string{}
	for key, name := range under {
		examples[name] = max(examples[name], key)
	}
	return examples, err
}
