package command

import (
	"bytes"
	"fmt"
	"os"
)

// PeakMemory is a live process's highest resident size so far, or 0 where there is no /proc.
func PeakMemory(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, field, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes int64
	_, _ = fmt.Sscan(string(field), &kibibytes)
	return kibibytes << 10
}
