// Package node runs a test binary beside a one-node Kubernetes cluster with real pods, in network, mount and PID
// namespaces of their own. No packet leaves them, and everything in them ends with the binary. It needs root on Linux,
// and Debian's containerd, runc, containernetworking-plugins, iproute2 and iptables.
//
// Volumes are directories. There are no cgroups, so resource limits are not enforced, and nothing enforces a
// NetworkPolicy.
package node
