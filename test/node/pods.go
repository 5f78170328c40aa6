package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Signal sends a signal, such as KILL or STOP, to every process of a pod's first container.
func (n *Node) Signal(ctx context.Context, pod *corev1.Pod, signal string) error {
	if len(pod.Status.ContainerStatuses) == 0 {
		return fmt.Errorf("the pod %s has no container", pod.Name)
	}
	return ctr(ctx, "tasks", "kill", "--all", "--signal=SIG"+signal, strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "containerd://"))
}

// Logs is what the kubelet still has of the output of a namespace's pods, by container. prefix starts their names.
func (n *Node) Logs(namespace, prefix string) map[string]string {
	logs := map[string]string{}
	files, _ := filepath.Glob(filepath.Join(n.dir, "pods", namespace+"_"+prefix+"*", "*", "*.log")) // The pattern is valid.
	for _, file := range files {
		if text, err := os.ReadFile(file); err == nil {
			pod := strings.Split(filepath.Base(filepath.Dir(filepath.Dir(file))), "_")[1]
			logs[pod+"/"+filepath.Base(filepath.Dir(file))] += string(text)
		}
	}
	return logs
}
