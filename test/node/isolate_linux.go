package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/hcp-holdfast/holdfast/test/tools"
)

// These pass from the binary to its copy in the namespaces.
const dirVariable, imagesVariable = "HOLDFAST_NODE_DIR", "HOLDFAST_NODE_IMAGES"

// Main is the body of a TestMain, and returns its exit code. It starts the binary again in namespaces of its own, and
// there calls run once the node is ready. fetch is called before that, while there is still a network.
func Main(fetch func(context.Context) error, run func(*Node) int) int {
	ctx := context.Background()
	var code int
	var err error
	if dir := os.Getenv(dirVariable); dir == "" || os.Getpid() != 1 {
		err = runIsolated(ctx, fetch)
	} else if err = furnish(ctx); err == nil {
		var n *Node
		if n, err = start(ctx, dir, filepath.SplitList(os.Getenv(imagesVariable))); err == nil {
			code = run(n)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "The node:", err)
		return 1
	}
	return code
}

func runIsolated(ctx context.Context, fetch func(context.Context) error) error {
	if os.Geteuid() != 0 {
		return errors.New("real pods need root")
	}
	for _, program := range []string{"containerd", "runc", "ip", "iptables", cniDir + "/bridge"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("install containerd, runc, containernetworking-plugins, iproute2 and iptables: %w", err)
		}
	}
	images, err1 := tools.StockImages(ctx)
	own, err2 := tools.HoldfastImage(ctx, Image)
	_, err3 := tools.CoreDNS(ctx)
	dir, err4 := os.MkdirTemp("", "holdfast-node-")
	if err := errors.Join(err1, err2, err3, err4, fetch(ctx)); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "/proc/self/exe", os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), dirVariable+"="+dir, imagesVariable+"="+strings.Join(append(images, own), string(filepath.ListSeparator)), "NO_PROXY=*", "no_proxy=*")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWPID, Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS | syscall.CLONE_NEWUTS, Pdeathsig: syscall.SIGKILL,
	}
	if err := cmd.Run(); err != nil {
		return errors.Join(fmt.Errorf("%w; its logs are in %s", err, dir), os.RemoveAll(filepath.Join(dir, "containerd")))
	}
	return os.RemoveAll(dir)
}

// furnish sets up the namespaces. Go has made every mount private, so none of this reaches the host.
func furnish(ctx context.Context) error {
	err := errors.Join(syscall.Sethostname([]byte(nodeName)), syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_SHARED, ""), syscall.Mount("proc", "/proc", "proc", 0, ""))
	for _, dir := range []string{"/run", "/var/log", "/var/lib"} {
		err = errors.Join(err, syscall.Mount("tmpfs", dir, "tmpfs", 0, ""))
	}
	// The kubelet would set these for the whole machine. It gets files that already say what it wants.
	for _, dir := range []string{"/proc/sys/vm", "/proc/sys/kernel"} {
		err = errors.Join(err, syscall.Mount(dir, dir, "", syscall.MS_BIND, ""), syscall.Mount("", dir, "", syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	}
	if err != nil {
		return err
	}
	for setting, value := range map[string]string{"vm/overcommit_memory": "1", "kernel/panic": "10", "kernel/panic_on_oops": "1"} {
		file := filepath.Join("/run", filepath.Base(setting))
		err = errors.Join(err, os.WriteFile(file, []byte(value), 0o644), syscall.Mount(file, "/proc/sys/"+setting, "", syscall.MS_BIND, ""))
	}
	// The default route ends at a bridge with no ports.
	ip := exec.CommandContext(ctx, "ip", "-batch", "-")
	ip.Stdin = strings.NewReader("link set lo up\nlink add eth0 type bridge\naddress add " + Address + "/24 dev eth0\nlink set eth0 up\nroute add default dev eth0\n")
	if out, ipErr := ip.CombinedOutput(); ipErr != nil {
		return fmt.Errorf("ip: %w: %s", ipErr, out)
	}
	return errors.Join(err, os.WriteFile("/proc/sys/net/ipv4/ip_forward", []byte("1"), 0o644))
}
