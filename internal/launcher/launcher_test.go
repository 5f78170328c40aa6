package launcher

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/process"
)

// running is a launcher whose etcd notes its flags and exits.
type running struct {
	Launcher
	url, flags string
	client     *http.Client
	ended      chan error
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func clientOf(t *testing.T, bundle certs.Bundle) *http.Client {
	t.Helper()
	config, err := bundle.TLS()
	must(t, err)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: config}}
}

func start(t *testing.T, withData bool, patience time.Duration) running {
	t.Helper()
	dir := t.TempDir()
	bundle, err1 := certs.New()
	files, err2 := bundle.Write(dir)
	address, err3 := process.FreeAddress()
	must(t, errors.Join(err1, err2, err3))
	r := running{url: "https://" + address, flags: filepath.Join(dir, "flags"), client: clientOf(t, bundle), ended: make(chan error, 1)}
	r.Launcher = Launcher{
		Name: "m0", DataDir: filepath.Join(dir, "data"), Command: []string{"sh", "-c", `echo "$@" >> "$0"`, r.flags},
		Address: address, CA: files.CA, Cert: files.Cert, Key: files.Key, Patience: patience,
	}
	if wal := filepath.Join(r.DataDir, "member", "wal"); withData {
		must(t, errors.Join(os.MkdirAll(wal, 0o700), os.WriteFile(filepath.Join(wal, "0.wal"), nil, 0o600)))
	}
	go func() { r.ended <- r.Run(t.Context()) }()
	return r
}

func (r running) await(t *testing.T) (report Report) {
	t.Helper()
	must(t, controlplane.Await(t.Context(), func(ctx context.Context) (err error) {
		report, err = Ask(ctx, r.client, r.url)
		return err
	}))
	return report
}

func (r running) awaitFlags(t *testing.T, want string) {
	t.Helper()
	must(t, controlplane.Await(t.Context(), func(context.Context) error {
		if got, _ := os.ReadFile(r.flags); string(got) != want {
			return errors.New("etcd was started with: " + string(got))
		}
		return nil
	}))
}

func TestAnEmptyMemberStartsOnlyOnItsOwnOrder(t *testing.T) {
	r := start(t, false, time.Millisecond)
	if report := r.await(t); !report.Empty {
		t.Errorf("got %+v", report)
	}
	order := Order{Name: "m0", InitialCluster: "m0=a", Token: "t"}
	anonymous := r.client.Transport.(*http.Transport).Clone() //nolint:forcetypeassert // clientOf made it.
	anonymous.TLSClientConfig.Certificates = []tls.Certificate{}
	if Send(t.Context(), &http.Client{Transport: anonymous}, r.url, order) == nil || Send(t.Context(), r.client, r.url, Order{Name: "m1"}) == nil {
		t.Error("it takes an order from a stranger, or for another member")
	}
	must(t, Send(t.Context(), r.client, r.url, order))
	r.awaitFlags(t, "--initial-cluster=m0=a --initial-cluster-state=new --initial-cluster-token=t\n")
}

func TestAMemberWithDataStartsAtOnceAndNeverFoundsACluster(t *testing.T) {
	r := start(t, true, time.Minute)
	if r.await(t).Empty || Send(t.Context(), r.client, r.url, Order{Name: "m0", Token: "t"}) == nil {
		t.Error("it passes for empty")
	}
	must(t, Send(t.Context(), r.client, r.url, Order{Name: "m0", InitialCluster: "m0=a,m1=b"}))
	r.awaitFlags(t, "--initial-cluster-state=existing\n--initial-cluster=m0=a,m1=b --initial-cluster-state=existing\n")
	_, err := os.Stat(r.DataDir + ".old/member/wal/0.wal")
	must(t, err)
}

func TestWithoutAnOrderItLeavesTheRestartToTheKubelet(t *testing.T) {
	if err := <-start(t, true, 10*time.Millisecond).ended; err == nil || !strings.Contains(err.Error(), "etcd has exited") {
		t.Errorf("got %v", err)
	}
}
