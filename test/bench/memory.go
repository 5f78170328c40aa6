package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// watchMemory runs a command, and returns its output and its peak resident size. The figure in wait's rusage would
// not do: on Linux it starts from the size of the parent.
func watchMemory(cmd *exec.Cmd) (output []byte, peak int64, err error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return nil, 0, err
	}
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, peakMemory(cmd.Process.Pid))
		case err := <-exited:
			if err != nil {
				return nil, 0, fmt.Errorf("%w: %s", err, &stderr)
			}
			return stdout.Bytes(), peak, nil
		}
	}
}

// peakMemory is a live process's highest resident size so far, or 0 where there is no /proc.
func peakMemory(pid int) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, field, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes int64
	_, _ = fmt.Sscan(string(field), &kibibytes)
	return kibibytes << 10
}
