package controlplane

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
)

// token is one of the pod's ServiceAccount that outlasts any run, since nothing renews it.
func (p *pod) token(ctx context.Context, spec *corev1.Pod, audiences ...string) (string, error) {
	account := &corev1.ServiceAccount{Namespace: spec.Namespace, Name: spec.Spec.ServiceAccountName}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{Audiences: audiences, ExpirationSeconds: new(int64(365 * 24 * 3600))}}
	err := p.cp.Client.SubResource("token").Create(ctx, account, request)
	return request.Status.Token, err
}

// projectTokens writes the tokens of projected volumes under the pod's home, and points the arguments there.
func (p *pod) projectTokens(ctx context.Context, spec *corev1.Pod, args []string) ([]string, error) {
	for _, mount := range spec.Spec.Containers[0].VolumeMounts {
		volume := spec.Spec.Volumes[slices.IndexFunc(spec.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]
		if volume.Projected == nil {
			continue
		}
		dir := filepath.Join(p.home(), mount.Name)
		for _, source := range volume.Projected.Sources {
			if want := source.ServiceAccountToken; want != nil && want.Audience != "" {
				token, err := p.token(ctx, spec, want.Audience)
				if err := errors.Join(err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, want.Path), []byte(token), 0o600)); err != nil {
					return nil, err
				}
			}
		}
		for i, arg := range args {
			args[i] = strings.Replace(arg, "="+mount.MountPath, "="+dir, 1)
		}
	}
	return args, nil
}
