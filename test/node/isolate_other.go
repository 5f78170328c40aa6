//go:build !linux

package node

import (
	"context"
	"fmt"
	"os"
)

// Main fails.
func Main(func(context.Context) error, func(*Node) int) int {
	fmt.Fprintln(os.Stderr, "Real pods need Linux.")
	return 1
}
