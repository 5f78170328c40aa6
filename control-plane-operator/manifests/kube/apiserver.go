package kube

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

const (
	// EncryptionKey is the key of EncryptionSecret that the API server reads.
	EncryptionKey = "config.yaml"
	// EncryptionAnnotation is the hash of that key as a pod was started with it.
	EncryptionAnnotation = "hypershift.openshift.io/encryption"
	// FrontProxyName is who the API server is to the servers that it aggregates.
	FrontProxyName = "front-proxy-client"

	etcdDir       = "/etc/kubernetes/etcd/"
	encryptionDir = "/etc/kubernetes/encryption/"
)

// Inputs is what the API server needs beyond the spec.
type Inputs struct {
	PKI        map[string][]byte
	Etcd       *v1beta1.HCPEtcdCluster
	EtcdClient *corev1.Secret
	// Encryption is the value of EncryptionKey.
	Encryption []byte
}

// EtcdServers is the flag that leads an API server to an etcd.
func EtcdServers(etcd *v1beta1.HCPEtcdCluster) string {
	return "--etcd-servers=" + strings.Join(etcdaccess.Endpoints(etcd), ",")
}

// APIServerDeployment is replaced pod by pod whenever one of its inputs changes.
func (m Manifests) APIServerDeployment(in Inputs) *appsv1.Deployment {
	d := m.deployment(APIServer, "250m", "512Mi", Port, in.PKI,
		"ca.crt", "apiserver.crt", "apiserver.key", "service-account.key", "front-proxy-ca.crt", "front-proxy-client.crt", "front-proxy-client.key")
	template, layout := &d.Spec.Template, etcdtls.LayoutOf(in.EtcdClient)
	template.Labels[naming.EtcdClientLabel] = naming.EtcdOf(in.Etcd).Name
	template.Annotations[naming.EtcdCredentialsAnnotation] = etcdtls.Hash(in.EtcdClient)
	template.Annotations[EncryptionAnnotation] = apply.Hash(in.Encryption)
	podspec.Mount(&template.Spec, "etcd", etcdDir, podspec.SecretKeys(in.EtcdClient.Name, layout.Keys()...))
	podspec.Mount(&template.Spec, "encryption", encryptionDir, podspec.SecretKeys(EncryptionSecret, EncryptionKey))

	c := &template.Spec.Containers[0]
	// The official program carries this capability, and cannot be run without it, whatever its port.
	c.SecurityContext.Capabilities.Add = []corev1.Capability{"NET_BIND_SERVICE"}
	c.Args = []string{
		fmt.Sprintf("--secure-port=%d", Port), "--tls-cert-file=" + pkiDir + "apiserver.crt", "--tls-private-key-file=" + pkiDir + "apiserver.key",
		"--client-ca-file=" + pkiDir + "ca.crt", "--authorization-mode=Node,RBAC", "--enable-admission-plugins=NodeRestriction",
		"--allow-privileged=true", "--profiling=false", "--service-cluster-ip-range=" + m.serviceNetwork(),
		// A pod's address means nothing inside the hosted cluster.
		"--endpoint-reconciler-type=none",

		EtcdServers(in.Etcd), "--etcd-cafile=" + etcdDir + layout.CA, "--etcd-certfile=" + etcdDir + layout.Cert, "--etcd-keyfile=" + etcdDir + layout.Key,
		"--encryption-provider-config=" + encryptionDir + EncryptionKey,

		"--service-account-issuer=" + m.Spec.IssuerURL, "--service-account-jwks-uri=" + strings.TrimSuffix(m.Spec.IssuerURL, "/") + "/openid/v1/jwks",
		"--service-account-key-file=" + pkiDir + "service-account.key", "--service-account-signing-key-file=" + pkiDir + "service-account.key",

		"--requestheader-client-ca-file=" + pkiDir + "front-proxy-ca.crt", "--requestheader-allowed-names=" + FrontProxyName,
		"--requestheader-username-headers=X-Remote-User", "--requestheader-group-headers=X-Remote-Group", "--requestheader-extra-headers-prefix=X-Remote-Extra-",
		"--proxy-client-cert-file=" + pkiDir + "front-proxy-client.crt", "--proxy-client-key-file=" + pkiDir + "front-proxy-client.key",

		// It serves until the Service has let go of it, and then does not wait for watches to end.
		"--shutdown-delay-duration=3s", "--shutdown-send-retry-after=true",
	}
	c.StartupProbe = podspec.Probe(corev1.URISchemeHTTPS, "https", "/livez?exclude=etcd", 1, 600)
	c.LivenessProbe = podspec.Probe(corev1.URISchemeHTTPS, "https", "/livez?exclude=etcd", 20, 6)
	c.ReadinessProbe = podspec.Probe(corev1.URISchemeHTTPS, "https", "/readyz", 2, 10)
	return d
}
