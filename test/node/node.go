package node

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/test/controlplane"
	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const (
	// Address is the node's, at which pods reach servers that a test starts.
	Address = "10.200.0.1"
	// Image is what "make image" has built and the node has loaded.
	Image = "localhost/holdfast:e2e"

	nodeName = "node"
	cniDir   = "/usr/lib/cni"
)

//go:embed config
var config embed.FS

// Node is a management cluster whose pods are real.
type Node struct {
	*controlplane.ControlPlane
	dir string
}

func start(ctx context.Context, dir string, images []string) (n *Node, err error) {
	n = &Node{dir: dir}
	if n.ControlPlane, err = controlplane.StartOn(ctx, dir, Address); err != nil {
		return nil, err
	}
	kubernetes, err1 := tools.KubernetesNode(ctx)
	coredns, err2 := tools.CoreDNS(ctx)
	if err := errors.Join(err1, err2, n.writeConfig()); err != nil {
		return nil, err
	}
	containerd, err := n.run(ctx, "containerd", "--config=containerd.toml")
	if err != nil {
		return nil, err
	}
	for _, image := range images {
		if err := containerd.Await(ctx, func(context.Context) error { return ctr(ctx, "images", "import", image) }); err != nil {
			return nil, err
		}
	}
	access := "--kubeconfig=" + n.Kubeconfig
	for program, args := range map[string][]string{
		"kube-controller-manager": {
			access, "--leader-elect=false", "--secure-port=0", "--flex-volume-plugin-dir=volume-plugins", "--kube-api-qps=200", "--kube-api-burst=200",
			"--root-ca-file=" + n.CAFile, "--service-account-private-key-file=" + n.SigningKeyFile,
		},
		"kube-scheduler": {access, "--leader-elect=false", "--secure-port=0"},
		"kubelet":        {access, "--config=kubelet.yaml", "--node-ip=" + Address},
		"kube-proxy": {
			access, "--cluster-cidr=10.244.0.0/24", "--oom-score-adj=0", "--conntrack-max-per-core=0",
			"--conntrack-tcp-timeout-established=0", "--conntrack-tcp-timeout-close-wait=0",
		},
	} {
		if _, err := n.run(ctx, filepath.Join(kubernetes, program), args...); err != nil {
			return nil, err
		}
	}
	if _, err := n.run(ctx, coredns, "-conf=Corefile"); err != nil {
		return nil, err
	}
	if err := n.provideVolumes(ctx); err != nil {
		return nil, err
	}
	return n, n.awaitNode(ctx)
}

func (n *Node) writeConfig() error {
	fill := strings.NewReplacer("$DIR", n.dir, "$ADDRESS", Address, "$CNI", cniDir, "$PAUSE", tools.PauseImage)
	files, err := fs.Glob(config, "config/*")
	for _, file := range files {
		text, readErr := config.ReadFile(file)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(n.dir, filepath.Base(file)), []byte(fill.Replace(string(text))), 0o600))
	}
	return err
}

func (n *Node) run(ctx context.Context, program string, args ...string) (*process.Process, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = n.dir
	return process.Start(cmd, filepath.Join(n.dir, filepath.Base(program)+".log"))
}

func ctr(ctx context.Context, args ...string) error {
	if out, err := exec.CommandContext(ctx, "ctr", append([]string{"--namespace=k8s.io"}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("ctr %s: %w: %s", args[0], err, out)
	}
	return nil
}

// awaitNode waits until the node takes pods.
func (n *Node) awaitNode(ctx context.Context) error {
	node := &corev1.Node{Name: nodeName}
	return n.AwaitObject(ctx, node, func() error {
		if len(node.Spec.Taints) > 0 {
			return fmt.Errorf("it has the taints %v", node.Spec.Taints)
		}
		return nil
	})
}
