// Package gardenertest writes backups in the form that Gardener's etcd-backup-restore does.
package gardenertest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/envelope"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// Writer stores what an etcd has under a prefix.
type Writer struct {
	Etcd  *clientv3.Client
	Store store.Store
	// Codec is gzip, zlib, lzw or none.
	Codec string
	// Clock is the time of the next object, and moves on by ten seconds with each.
	Clock time.Time
}

func (w *Writer) put(ctx context.Context, kind string, from, to int64, content []byte) (name string, _ error) {
	compression, err := codec.Named(w.Codec)
	if err != nil {
		return "", err
	}
	var stored bytes.Buffer
	if _, err := envelope.Write(ctx, &stored, compression, crypt.Lock{}, func(out io.Writer) error { _, err := out.Write(content); return err }); err != nil {
		return "", err
	}
	name = fmt.Sprintf("v2/%s-%08d-%08d-%d%s", kind, from, to, w.Clock.Unix(), strings.Replace(compression.Extension, ".lzw", ".Z", 1))
	w.Clock = w.Clock.Add(10 * time.Second)
	_, err = w.Store.Put(ctx, name, &stored)
	return name, err
}

// Full stores a snapshot of the present, under the name of a revision that may be earlier.
func (w *Writer) Full(ctx context.Context, revision int64) (name string, _ error) {
	stream, err := w.Etcd.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	content, err := io.ReadAll(stream)
	if err != nil {
		return "", err
	}
	return w.put(ctx, "Full", 0, revision, content)
}

// Delta stores the events of those revisions. Revision to is dated five seconds before the object, and each earlier one
// a millisecond before the next.
func (w *Writer) Delta(ctx context.Context, from, to int64) (name string, _ error) {
	type event struct {
		Event *clientv3.Event `json:"etcdEvent"`
		Time  time.Time       `json:"time"`
	}
	var events []event
	watching, stop := context.WithCancel(ctx)
	defer stop()
	for response := range w.Etcd.Watch(watching, "", clientv3.WithPrefix(), clientv3.WithRev(from)) {
		for _, e := range response.Events {
			if e.Kv.ModRevision <= to {
				events = append(events, event{e, w.Clock.Add(-5*time.Second - time.Duration(to-e.Kv.ModRevision)*time.Millisecond)})
			}
			if e.Kv.ModRevision >= to {
				stop()
			}
		}
	}
	text, err := json.Marshal(events)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(text)
	return w.put(ctx, "Incr", from, to, append(text, sum[:]...))
}
