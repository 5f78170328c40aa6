package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/test/process"
	"github.com/hcp-holdfast/holdfast/test/tools"
)

const restartDelay = 300 * time.Millisecond

// pod is one replica of a Deployment: its first container, run as a local process.
type pod struct {
	cp         *ControlPlane
	deployment *appsv1.Deployment
	name       string
	deleted    chan struct{}

	probeAddress, metricsAddress string
	process                      atomic.Pointer[process.Process]
	ready                        atomic.Bool
}

// run keeps the process running until the pod is deleted or ctx ends.
func (p *pod) run(ctx context.Context) {
	for {
		if err := p.start(ctx); err != nil {
			p.note(err)
		} else {
			p.supervise(ctx)
		}
		select {
		case <-ctx.Done():
			return
		case <-p.deleted:
			return
		case <-time.After(restartDelay):
		}
	}
}

func (p *pod) start(ctx context.Context) (err error) {
	// A dry run puts the pod through admission, so it must pass the namespace's pod security level.
	spec := &corev1.Pod{ObjectMeta: *p.deployment.Spec.Template.ObjectMeta.DeepCopy(), Spec: *p.deployment.Spec.Template.Spec.DeepCopy()}
	spec.Namespace, spec.Name = p.deployment.Namespace, p.name
	if err := p.cp.Client.Create(ctx, spec, client.DryRunAll); err != nil {
		return err
	}
	container := spec.Spec.Containers[0]
	argv := append(container.Command, container.Args...)
	if len(container.Command) == 0 || filepath.Dir(argv[0]) != "/usr/local/bin" {
		return fmt.Errorf("the command %q is not one of Holdfast's, in /usr/local/bin", container.Command)
	}
	binary, err := tools.Build(ctx, tools.Program(filepath.Base(argv[0])))
	if err != nil {
		return err
	}
	for _, address := range []*string{&p.probeAddress, &p.metricsAddress} {
		if *address == "" {
			if *address, err = process.FreeAddress(); err != nil {
				return err
			}
		}
	}
	args, err := p.projectTokens(ctx, spec, argv[1:])
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, binary, append(args, "--health-probe-bind-address="+p.probeAddress, "--metrics-bind-address="+p.metricsAddress)...)
	if cmd.Env, err = p.environment(ctx, spec); err != nil {
		return err
	}
	started, err := process.Start(cmd, p.cp.logPath(p.deployment.Namespace, p.deployment.Name))
	if err == nil {
		p.process.Store(started)
	}
	return err
}

// environment holds the container's variables and its ServiceAccount's kubeconfig, and nothing of this process's.
func (p *pod) environment(ctx context.Context, spec *corev1.Pod) ([]string, error) {
	token, err := p.token(ctx, spec)
	if err != nil {
		return nil, err
	}
	kubeconfig := filepath.Join(p.home(), "kubeconfig")
	env := append([]string{"HOME=" + p.home(), "KUBECONFIG=" + kubeconfig, "AWS_EC2_METADATA_DISABLED=true"}, p.cp.PodEnv...)
	fields := map[string]string{"metadata.name": spec.Name, "metadata.namespace": spec.Namespace}
	for _, v := range spec.Spec.Containers[0].Env {
		if v.ValueFrom != nil {
			if v.ValueFrom.FieldRef == nil || fields[v.ValueFrom.FieldRef.FieldPath] == "" {
				return nil, fmt.Errorf("variable %s: only a pod's name and namespace can be resolved", v.Name)
			}
			v.Value = fields[v.ValueFrom.FieldRef.FieldPath]
		}
		env = append(env, v.Name+"="+v.Value)
	}
	return env, p.cp.writeKubeconfig(kubeconfig, token, spec.Namespace)
}

func (p *pod) home() string { return filepath.Join(p.cp.dir, "pods", p.name) }

// supervise probes the process until it ends, and ends it if the pod is deleted.
func (p *pod) supervise(ctx context.Context) {
	defer p.ready.Store(false)
	running := p.process.Load()
	for {
		period := 50 * time.Millisecond
		if p.ready.Load() {
			period = 2 * time.Second
		}
		select {
		case <-running.Exited():
			return
		case <-p.deleted:
			running.Stop(time.Duration(*p.deployment.Spec.Template.Spec.TerminationGracePeriodSeconds) * time.Second)
			return
		case <-time.After(period):
			p.ready.Store(p.probe(ctx))
		}
	}
}

func (p *pod) probe(ctx context.Context) bool {
	probe := p.deployment.Spec.Template.Spec.Containers[0].ReadinessProbe
	if probe == nil || probe.HTTPGet == nil {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.probeAddress+probe.HTTPGet.Path, nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// note puts a failure to start into the Deployment's log, where whoever waits for it will look.
func (p *pod) note(failure error) {
	log, err := os.OpenFile(p.cp.logPath(p.deployment.Namespace, p.deployment.Name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	defer log.Close()
	fmt.Fprintf(log, "kubelet: starting %s: %v\n", p.name, failure)
}

// Log is everything that a Deployment's replicas have printed, across restarts.
func (cp *ControlPlane) Log(namespace, deployment string) string {
	out, err := os.ReadFile(cp.logPath(namespace, deployment))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err.Error()
	}
	return strings.TrimSpace(string(out))
}

func exited(p *process.Process) bool {
	select {
	case <-p.Exited():
		return true
	default:
		return false
	}
}
