package extract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hcp-holdfast/holdfast/cmd/internal/browse"
	"github.com/hcp-holdfast/holdfast/internal/engine/changelog"
	"github.com/hcp-holdfast/holdfast/internal/engine/keyspace"
)

// storedKey is as etcdctl's JSON has it, with the key and the value in base64. In YAML they are text, or !!binary.
type storedKey[T []byte | string] struct {
	Key            T     `json:"key" yaml:"key"`
	CreateRevision int64 `json:"create_revision" yaml:"create_revision"`
	ModRevision    int64 `json:"mod_revision" yaml:"mod_revision"`
	Version        int64 `json:"version" yaml:"version"`
	Value          T     `json:"value,omitempty" yaml:"value"`
	Lease          int64 `json:"lease,omitempty" yaml:"lease,omitempty"`
}

func storedKeyOf[T []byte | string](kv changelog.KeyValue) storedKey[T] {
	return storedKey[T]{T(kv.Key), kv.CreateRevision, kv.ModRevision, kv.Version, T(kv.Value), kv.Lease}
}

func printKeys(s *browse.Session, state keyspace.State, asJSON bool) (err error) {
	if len(state.Values) == 0 {
		return errNothing(state)
	}
	list := browse.NewList[storedKey[[]byte]](s.Out, fmt.Sprintf(`{"header": {"revision": %d}, "count": %d, "kvs": `, state.Revision, len(state.Values)))
	for _, key := range slices.Sorted(maps.Keys(state.Values)) {
		var text string
		if asJSON {
			err = list.Add(storedKeyOf[[]byte](state.Values[key]))
		} else if text, err = browse.YAML(storedKeyOf[string](state.Values[key])); err == nil {
			_, err = fmt.Fprintf(s.Out, "---\n%s", text)
		}
		if err := cmp.Or(err, s.Interrupted()); err != nil {
			return err
		}
	}
	if asJSON {
		list.Close()
	}
	return nil
}
