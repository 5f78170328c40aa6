package command

import (
	"bytes"
	"fmt"
	"os"
)

// PeakMemory is a live process's highest resident size so far, or 0 where there is no /proc.
func PeakMemory(pid int) int64 { return statusOf(pid, "VmHWM:") }

// Memory is its resident size now.
func Memory(pid int) int64 { return statusOf(pid, "VmRSS:") }

// Heap is its resident size now, without the files that it has mapped.
func Heap(pid int) int64 { return statusOf(pid, "RssAnon:") }

func statusOf(pid int, name string) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, field, _ := bytes.Cut(status, []byte(name))
	var kibibytes int64
	_, _ = fmt.Sscan(string(field), &kibibytes)
	return kibibytes << 10
}
