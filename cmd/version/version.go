// Package version is "holdfast version".
package version

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/cmd/internal/cli"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// release is set by "make dist". Other builds have what Go has stamped on them.
var release string

type report struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	// Format is the newest stored format that it reads, and the one that it writes.
	Format int `json:"storedFormat"`
}

// NewCommand returns the command.
func NewCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print this program's version", Args: cobra.NoArgs}
	output := cli.AddOutputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		r := report{Version: release, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Format: catalog.Format}
		if build, ok := debug.ReadBuildInfo(); ok {
			r.Version = cmp.Or(r.Version, build.Main.Version)
		}
		return cli.Report(cmd.OutOrStdout(), *output, r, [][]string{{"Version:", r.Version}, {"Built with:", r.Go + " for " + r.Platform}, {"Stored format:", fmt.Sprint(r.Format)}})
	}
	return cmd
}
