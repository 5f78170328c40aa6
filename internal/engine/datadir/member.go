package datadir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.etcd.io/etcd/client/pkg/v3/types"
)

// etcd's defaults.
const (
	DefaultName    = "default"
	DefaultPeerURL = "http://localhost:2380"
)

// Member is the restored member's place in its new cluster, in the terms of etcd's flags.
type Member struct {
	Name           string
	PeerURLs       []string
	InitialCluster string
	// Token, with the peer URLs, decides the cluster's ID.
	Token string
}

// Placement is a Member whose parts are all there and agree.
type Placement struct {
	Name           string   `json:"name"`
	PeerURLs       []string `json:"peerURLs"`
	InitialCluster string   `json:"initialCluster"`
	Members        int      `json:"members"`
}

// Complete fills in the name, and whichever of PeerURLs and InitialCluster follows from the other, and checks that
// they agree.
func (m Member) Complete() (Placement, error) {
	m.Name = cmp.Or(m.Name, DefaultName)
	var peers types.URLs
	var err error
	if len(m.PeerURLs) > 0 {
		if peers, err = types.NewURLs(m.PeerURLs); err != nil {
			return Placement{}, fmt.Errorf("the peer URLs: %w", err)
		}
	}
	if m.InitialCluster == "" {
		m.InitialCluster = m.Name + "=" + strings.ReplaceAll(cmp.Or(peers.String(), DefaultPeerURL), ",", ","+m.Name+"=")
	}
	cluster, err := types.NewURLsMap(m.InitialCluster)
	if err != nil {
		return Placement{}, fmt.Errorf("the initial cluster %q: %w", m.InitialCluster, err)
	}
	if urls := cluster.URLs(); len(slices.Compact(slices.Clone(urls))) < len(urls) {
		return Placement{}, fmt.Errorf("the initial cluster %q has a peer URL twice", m.InitialCluster)
	}
	own, ok := cluster[m.Name]
	if !ok {
		return Placement{}, fmt.Errorf("the initial cluster %q has no member named %q", m.InitialCluster, m.Name)
	}
	if peers != nil && peers.String() != own.String() {
		return Placement{}, fmt.Errorf("the initial cluster gives %s the peer URLs %s, not %s", m.Name, own, peers)
	}
	return Placement{Name: m.Name, PeerURLs: own.StringSlice(), InitialCluster: m.InitialCluster, Members: len(cluster)}, nil
}
