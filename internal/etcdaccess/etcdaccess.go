// Package etcdaccess turns an HCPEtcdCluster into what the engine needs to reach it.
package etcdaccess

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
)

// Config reads the client Secret anew, so that renewed certificates need no restart.
func Config(ctx context.Context, live client.Reader, cluster *hyperv1.HCPEtcdCluster) (member.Config, error) {
	external := cluster.Spec.Unmanaged
	var secret corev1.Secret
	if err := live.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: external.TLS.ClientSecret.Name}, &secret); err != nil {
		return member.Config{}, fmt.Errorf("reading the etcd client Secret: %w", err)
	}
	tlsConfig, err := etcdtls.Config(&secret)
	if err != nil {
		return member.Config{}, err
	}
	config := member.Config{TLS: tlsConfig}
	for _, endpoint := range append([]hyperv1.EtcdEndpoint{external.Endpoint}, external.AdditionalEndpoints...) {
		if url := strings.TrimSuffix(string(endpoint), "/"); !slices.Contains(config.Endpoints, url) {
			config.Endpoints = append(config.Endpoints, url)
		}
	}
	return config, nil
}
