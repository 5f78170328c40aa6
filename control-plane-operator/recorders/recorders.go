// Package recorders lets a backup find the recorder that its cluster's policy runs.
package recorders

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hcp-holdfast/holdfast/internal/engine/record"
)

// Running has them by the UID of their HCPEtcdCluster. The zero value is empty.
type Running struct {
	mu  sync.Mutex
	all map[types.UID]entry
}

type entry struct {
	repository string
	recorder   *record.Recorder
}

// Set notes a recorder and the URL of its repository or, with nil, that there is none.
func (r *Running) Set(cluster types.UID, repository string, recorder *record.Recorder) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.all == nil {
		r.all = map[types.UID]entry{}
	}
	if r.all[cluster] = (entry{repository, recorder}); recorder == nil {
		delete(r.all, cluster)
	}
}

// Get returns the one that writes to that repository, or nil.
func (r *Running) Get(cluster types.UID, repository string) *record.Recorder {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found := r.all[cluster]; found.repository == repository {
		return found.recorder
	}
	return nil
}

// States has one for each recorder.
func (r *Running) States() (states []record.State) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, running := range r.all {
		states = append(states, running.recorder.State())
	}
	return states
}
