package tools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
)

const azuriteVersion = "3.38.0"

// Azurite returns the command line that starts Microsoft's emulator of Azure Blob Storage.
func Azurite(ctx context.Context) ([]string, error) {
	bin, err := conda(ctx, "nodejs=26")
	if err != nil {
		return nil, err
	}
	dir, err := cached("azurite-"+azuriteVersion, func(dir string) error {
		cmd := exec.CommandContext(ctx, filepath.Join(bin, "npm"), "install", "--prefix", dir,
			"--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts", "azurite@"+azuriteVersion)
		cmd.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		_, err := run(cmd)
		return err
	})
	return []string{filepath.Join(bin, "node"), filepath.Join(dir, "node_modules", ".bin", "azurite-blob")}, err
}
