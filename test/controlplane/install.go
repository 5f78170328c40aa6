package controlplane

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

// Image is what Install names as Holdfast's image. Nothing pulls it: Deployments run the programs in bin/.
const Image = "example.com/holdfast:test"

// Install builds Holdfast, calls RunWorkloads, and runs "holdfast install --image Image" with further arguments,
// such as "--feature-set=TechPreviewNoUpgrade". It returns once the hypershift-operator is ready.
func (cp *ControlPlane) Install(ctx context.Context, args ...string) error {
	for _, program := range []tools.Program{tools.HypershiftOperator, tools.ControlPlaneOperator} {
		if _, err := tools.Build(ctx, program); err != nil {
			return err
		}
	}
	if err := cp.RunWorkloads(ctx); err != nil {
		return err
	}
	return cp.InstallImage(ctx, Image, args...)
}

// InstallImage only runs "holdfast install".
func (cp *ControlPlane) InstallImage(ctx context.Context, image string, args ...string) error {
	holdfast, err := tools.Build(ctx, tools.Holdfast)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, holdfast, append([]string{"install", "--image", image}, args...)...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+cp.Kubeconfig)
	install, err := process.Start(cmd, cp.logPath("holdfast", "install"))
	if err != nil {
		return err
	}
	if <-install.Exited(); !cmd.ProcessState.Success() {
		return fmt.Errorf("holdfast install: %s\n%s", cmd.ProcessState, install.Log())
	}
	return nil
}
