// Package etcdtest runs real etcd servers on loopback, with client TLS.
package etcdtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"

	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// Options describes a cluster. The zero value is one new member of the newest minor.
type Options struct {
	Minor   tools.EtcdMinor
	Members int
	// Flags are added to each member's command line.
	Flags []string
	// Certs are shared with another cluster. The default is new ones.
	Certs certs.Bundle
	// Prepare may fill a member's data directory before its first start.
	Prepare func(c *Cluster, m *Member) error
}

// Cluster is a running etcd.
type Cluster struct {
	Members []*Member
	Certs   certs.Bundle
	Files   certs.Files
	TLS     *tls.Config
	// Client reaches every member.
	Client *clientv3.Client

	dir, binary, token string
	flags              []string
}

// Member is one etcd server.
type Member struct {
	*process.Process
	Name, ClientURL, PeerURL, DataDir string
	// ListenPeerURL is where it listens, if PeerURL is that of a proxy.
	ListenPeerURL string
}

// New starts a cluster that ends with the test.
func New(t testing.TB, opts Options) *Cluster {
	t.Helper()
	c, err := Start(t.Context(), t.TempDir(), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Stop)
	return c
}

// Start starts a cluster whose files are under dir, and waits for its quorum.
func Start(ctx context.Context, dir string, opts Options) (*Cluster, error) {
	binary, err := tools.Etcd(ctx, cmp.Or(opts.Minor, tools.Etcd37))
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: dir, binary: binary, token: rand.Text(), flags: opts.Flags}
	if err := errors.Join(os.MkdirAll(dir, 0o700), c.useCertificates(opts.Certs), c.addMembers(max(opts.Members, 1))); err != nil {
		return nil, err
	}
	for _, m := range c.Members {
		if opts.Prepare != nil {
			if err := opts.Prepare(c, m); err != nil {
				return nil, err
			}
		}
	}
	if err := c.Resume(ctx, c.Members...); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// From is the options of one member that starts on an existing data directory.
func From(minor tools.EtcdMinor, dataDir string) Options {
	return Options{Minor: minor, Prepare: func(_ *Cluster, m *Member) error {
		m.DataDir = dataDir
		_, err := os.Stat(filepath.Join(dataDir, "member", "wal")) // Without a WAL, etcd would start empty.
		return err
	}}
}

func (c *Cluster) addMembers(n int) error {
	for i := range n {
		client, err1 := process.FreeAddress()
		peer, err2 := process.FreeAddress()
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		name := fmt.Sprintf("m%d", i)
		c.Members = append(c.Members, &Member{
			Name: name, ClientURL: "https://" + client, PeerURL: "http://" + peer, DataDir: filepath.Join(c.dir, name),
		})
	}
	return nil
}

// RenewCertificates replaces the CA and the key pair. Members use them from their next start.
func (c *Cluster) RenewCertificates() error {
	return c.useCertificates(certs.Bundle{})
}

func (c *Cluster) useCertificates(bundle certs.Bundle) (err error) {
	if c.Certs = bundle; bundle.CA == nil {
		if c.Certs, err = certs.New(); err != nil {
			return err
		}
	}
	if c.Files, err = c.Certs.Write(c.dir); err != nil {
		return err
	}
	c.TLS, err = c.Certs.TLS()
	return err
}

// Resume starts stopped members on whatever their data directories hold, waits until they serve, and renews Client.
func (c *Cluster) Resume(ctx context.Context, members ...*Member) (err error) {
	for _, m := range members {
		args := append([]string{
			"--name", m.Name, "--data-dir", m.DataDir, "--log-level", "warn",
			"--listen-client-urls", m.ClientURL, "--advertise-client-urls", m.ClientURL,
			"--listen-peer-urls", cmp.Or(m.ListenPeerURL, m.PeerURL), "--initial-advertise-peer-urls", m.PeerURL,
			"--initial-cluster", c.InitialCluster(), "--initial-cluster-token", c.token,
			"--client-cert-auth", "--trusted-ca-file", c.Files.CA, "--cert-file", c.Files.Cert, "--key-file", c.Files.Key,
			"--heartbeat-interval", "50", "--election-timeout", "500",
		}, c.flags...)
		cmd := exec.CommandContext(context.WithoutCancel(ctx), c.binary, args...)
		if m.Process, err = process.Start(cmd, filepath.Join(c.dir, m.Name+".log")); err != nil {
			return err
		}
	}
	for _, m := range members {
		if err := m.Await(ctx, func(ctx context.Context) error { return c.serves(ctx, m) }); err != nil {
			return err
		}
	}
	c.closeClient()
	c.Client, err = c.Dial(c.Endpoints()...)
	return err
}

func (c *Cluster) serves(ctx context.Context, m *Member) error {
	// A plain connection first: gRPC would wait out its backoff after a refused one.
	conn, err := (&tls.Dialer{Config: c.TLS}).DialContext(ctx, "tcp", strings.TrimPrefix(m.ClientURL, "https://"))
	if err != nil {
		return err
	}
	_ = conn.Close()
	client, err := c.Dial(m.ClientURL)
	if err != nil {
		return err
	}
	defer client.Close()
	_, err = client.Get(ctx, "ready")
	return err
}

// Dial returns a new client of the given endpoints.
func (c *Cluster) Dial(endpoints ...string) (*clientv3.Client, error) {
	return clientv3.New(clientv3.Config{Endpoints: endpoints, TLS: c.TLS, Logger: zap.NewNop()})
}

// Endpoints lists the members' client URLs.
func (c *Cluster) Endpoints() []string {
	urls := make([]string, len(c.Members))
	for i, m := range c.Members {
		urls[i] = m.ClientURL
	}
	return urls
}

// InitialCluster is the value of etcd's --initial-cluster.
func (c *Cluster) InitialCluster() string {
	peers := make([]string, len(c.Members))
	for i, m := range c.Members {
		peers[i] = m.Name + "=" + m.PeerURL
	}
	return strings.Join(peers, ",")
}

// ClientFlags are the flags with which etcdctl and holdfast reach the cluster.
func (c *Cluster) ClientFlags() []string {
	return []string{"--endpoints", strings.Join(c.Endpoints(), ","), "--cacert", c.Files.CA, "--cert", c.Files.Cert, "--key", c.Files.Key}
}

// Stop kills every member.
func (c *Cluster) Stop() {
	c.closeClient()
	for _, m := range c.Members {
		if m.Process != nil {
			m.Kill()
		}
	}
}

func (c *Cluster) closeClient() {
	if c.Client != nil {
		_ = c.Client.Close()
	}
}
