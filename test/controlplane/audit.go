package controlplane

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
)

// Request is a call that a ServiceAccount made, from the API server's audit log.
type Request struct {
	Verb           string
	User           struct{ Username string }
	ObjectRef      struct{ Resource, Subresource, Namespace, Name string }
	ResponseStatus struct{ Code int }
	Annotations    struct {
		// Decision is the authorizer's: "allow" or "forbid".
		Decision string `json:"authorization.k8s.io/decision"`
	}
}

// Writes reports whether the request asked for a change, even one that changed nothing.
func (r Request) Writes() bool {
	return !slices.Contains([]string{"get", "list", "watch"}, r.Verb)
}

// Requests lists every call that ServiceAccounts have made so far, oldest first.
func (cp *ControlPlane) Requests() ([]Request, error) {
	log, err := os.ReadFile(cp.auditLog())
	if err != nil {
		return nil, err
	}
	var requests []Request
	for line := range bytes.Lines(log[:bytes.LastIndexByte(log, '\n')+1]) { // The last line may be half written.
		var r Request
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, err
		}
		requests = append(requests, r)
	}
	return requests, nil
}
