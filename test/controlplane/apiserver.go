package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hcp-holdfast/holdfast/test/certs"
	"github.com/hcp-holdfast/holdfast/test/etcdtest"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const (
	loopback       = "127.0.0.1"
	serviceRange   = "10.96.0.0/16"
	serviceAddress = "10.96.0.1"
)

// auditPolicy records what ServiceAccounts, and so the operators, ask of the API server.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- level: Metadata
  userGroups: [system:serviceaccounts]
`

func (cp *ControlPlane) auditLog() string { return filepath.Join(cp.dir, "audit.log") }

func (cp *ControlPlane) startAPIServer(ctx context.Context) error {
	bin, err := tools.Kubernetes(ctx)
	if err != nil {
		return err
	}
	cp.Kubectl = filepath.Join(bin, "kubectl")
	etcd, err := etcdtest.Start(ctx, filepath.Join(cp.dir, "etcd"), etcdtest.Options{Flags: []string{"--unsafe-no-fsync"}})
	if err != nil {
		return err
	}
	cp.Etcd, cp.stops = etcd, append(cp.stops, etcd.Stop)

	args, err := cp.configureAPIServer(etcd)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), filepath.Join(bin, "kube-apiserver"), append(args, cp.flags...)...)
	server, err := process.Start(cmd, filepath.Join(cp.dir, "kube-apiserver.log"))
	if err != nil {
		return err
	}
	cp.stops = append(cp.stops, server.Kill)

	clients, err := kubernetes.NewForConfig(cp.Config)
	if err != nil {
		return err
	}
	return server.Await(ctx, func(ctx context.Context) error {
		return errors.Join(
			clients.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error(),
			clients.RESTClient().Get().AbsPath("/api/v1/namespaces/default").Do(ctx).Error(),
		)
	})
}

// configureAPIServer writes the server's files, sets Config, and returns the server's flags.
func (cp *ControlPlane) configureAPIServer(etcd *etcdtest.Cluster) ([]string, error) {
	address, err1 := process.FreeAddress()
	serving, err2 := certs.New(cp.host, serviceAddress)
	_, port, err3 := net.SplitHostPort(address)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	endpoints := "lease"
	if cp.host == loopback {
		endpoints = "none" // A Service cannot lead to loopback.
	}
	cp.Config = &rest.Config{
		Host: "https://" + net.JoinHostPort(cp.host, port), BearerToken: rand.Text(), CAData: serving.CA, QPS: -1,
	}
	tokens, policy := filepath.Join(cp.dir, "tokens.csv"), filepath.Join(cp.dir, "audit-policy.yaml")
	files, err1 := serving.Write(cp.dir)
	cp.CAFile, cp.SigningKeyFile = files.CA, files.Key
	return []string{
		"--bind-address", cp.host, "--secure-port", port, "--advertise-address", cp.host, "--endpoint-reconciler-type", endpoints,
		"--tls-cert-file", files.Cert, "--tls-private-key-file", files.Key,
		"--etcd-servers", etcd.Endpoints()[0],
		"--etcd-cafile", etcd.Files.CA, "--etcd-certfile", etcd.Files.Cert, "--etcd-keyfile", etcd.Files.Key,
		"--token-auth-file", tokens, "--authorization-mode", "RBAC",
		"--service-account-issuer", cp.Config.Host,
		"--service-account-key-file", files.Cert, "--service-account-signing-key-file", files.Key,
		"--service-cluster-ip-range", serviceRange,
		// OpenShift enables this plugin, which asks for more RBAC of whoever sets an owner reference.
		"--enable-admission-plugins", "OwnerReferencesPermissionEnforcement",
		"--audit-policy-file", policy, "--audit-log-path", cp.auditLog(),
	}, errors.Join(err1,
		os.WriteFile(tokens, []byte(cp.Config.BearerToken+",admin,admin,system:masters\n"), 0o600),
		os.WriteFile(policy, []byte(auditPolicy), 0o600),
	)
}
