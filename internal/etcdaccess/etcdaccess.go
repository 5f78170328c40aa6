// Package etcdaccess turns an HCPEtcdCluster into what its clients need to reach it.
package etcdaccess

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// ClientSecret names the Secret that holds a client's certificates.
func ClientSecret(cluster *hyperv1.HCPEtcdCluster) string {
	if external := cluster.Spec.Unmanaged; external != nil {
		return external.TLS.ClientSecret.Name
	}
	return naming.EtcdOf(cluster).ClientSecret()
}

// Endpoints lists an external etcd's members, or a managed one's Service.
func Endpoints(cluster *hyperv1.HCPEtcdCluster) []string {
	external := cluster.Spec.Unmanaged
	if external == nil {
		return []string{fmt.Sprintf("https://%s:%d", naming.EtcdOf(cluster).ClientHost(), cluster.Spec.Managed.Ports.Client)}
	}
	var urls []string
	for _, endpoint := range append([]hyperv1.EtcdEndpoint{external.Endpoint}, external.AdditionalEndpoints...) {
		if url := strings.TrimSuffix(string(endpoint), "/"); !slices.Contains(urls, url) {
			urls = append(urls, url)
		}
	}
	return urls
}

// Config reaches each member. It reads the Secrets anew, so that renewed credentials need no restart.
func Config(ctx context.Context, from client.Reader, cluster *hyperv1.HCPEtcdCluster) (config member.Config, err error) {
	var secret corev1.Secret
	if err := from.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: ClientSecret(cluster)}, &secret); err != nil {
		return config, fmt.Errorf("reading the etcd client Secret: %w", err)
	}
	if config.TLS, err = etcdtls.Config(&secret); err != nil {
		return config, err
	}
	if external := cluster.Spec.Unmanaged; external != nil {
		if config.Endpoints = Endpoints(cluster); external.AuthSecret.Name != "" {
			config.Username, config.Password, err = user(ctx, from, client.ObjectKey{Namespace: cluster.Namespace, Name: external.AuthSecret.Name})
		}
		return config, err
	}
	var pods corev1.PodList
	if err := from.List(ctx, &pods, client.InNamespace(cluster.Namespace), client.MatchingLabels(naming.EtcdOf(cluster).Selector())); err != nil {
		return config, err
	}
	if config = OfPods(cluster, config, pods.Items); len(config.Endpoints) == 0 {
		return config, errors.New("no member's pod is running")
	}
	return config, nil
}

// OfPods points config at a managed etcd's pods.
func OfPods(cluster *hyperv1.HCPEtcdCluster, config member.Config, pods []corev1.Pod) member.Config {
	names := naming.EtcdOf(cluster)
	config.Endpoints, config.Addresses = nil, map[string]string{}
	for _, pod := range pods {
		if pod.Status.PodIP != "" && pod.DeletionTimestamp == nil {
			config.Endpoints = append(config.Endpoints, names.URL(pod.Name, int32(cluster.Spec.Managed.Ports.Client)))
			config.Addresses[names.Host(pod.Name)] = pod.Status.PodIP
		}
	}
	return config
}

// user drops the line end that a file or a shell adds to a value.
func user(ctx context.Context, from client.Reader, key client.ObjectKey) (name, password string, _ error) {
	var secret corev1.Secret
	if err := from.Get(ctx, key, &secret); err != nil {
		return "", "", fmt.Errorf("reading the etcd user's Secret: %w", err)
	}
	value := func(key string) string { return strings.TrimRight(string(secret.Data[key]), "\r\n") }
	if name, password = value(corev1.BasicAuthUsernameKey), value(corev1.BasicAuthPasswordKey); name == "" || password == "" {
		return "", "", fmt.Errorf("the Secret %q needs the keys username and password", key.Name)
	}
	return name, password, nil
}
