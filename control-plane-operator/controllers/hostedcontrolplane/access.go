package hostedcontrolplane

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/pki"
)

func (p *pass) applyService(ctx context.Context) (err error) {
	service := &corev1.Service{}
	if held, err := p.holds(ctx, kube.APIServer, service); held {
		return err
	}
	if !p.paused {
		if service, err = apply.Service(ctx, p.client, p.owner, p.make.Service(), nil, nil); err != nil {
			return err
		}
	}
	p.service, p.endpoint = service, endpointOf(service, p.make.Publishing())
	return nil
}

// endpointOf is zero until a load balancer has an address.
func endpointOf(service *corev1.Service, strategy v1beta1.ServicePublishingStrategy) v1beta1.APIEndpoint {
	switch strategy.Type {
	case v1beta1.NodePort:
		return v1beta1.APIEndpoint{Host: string(strategy.NodePort.Address), Port: service.Spec.Ports[0].NodePort}
	case v1beta1.LoadBalancer:
		for _, ingress := range service.Status.LoadBalancer.Ingress {
			return v1beta1.APIEndpoint{Host: cmp.Or(string(strategy.LoadBalancer.Hostname), ingress.Hostname, ingress.IP), Port: kube.Port}
		}
		return v1beta1.APIEndpoint{}
	}
	return v1beta1.APIEndpoint{Host: service.Spec.ClusterIP, Port: kube.Port}
}

func urlOf(endpoint v1beta1.APIEndpoint) string {
	return "https://" + net.JoinHostPort(endpoint.Host, strconv.Itoa(int(endpoint.Port)))
}

// hosts is every name by which the API server may be called, from either cluster or from outside.
func (p *pass) hosts() []string {
	inNamespace := kube.APIServer + "." + p.hcp.Namespace + ".svc"
	hosts := []string{
		p.endpoint.Host, p.service.Spec.ClusterIP, kube.APIServer, inNamespace, inNamespace + ".cluster.local", "localhost", "127.0.0.1",
		"kubernetes", "kubernetes.default", "kubernetes.default.svc", "kubernetes.default.svc.cluster.local",
	}
	for _, network := range p.hcp.Spec.Networking.ServiceNetwork {
		if prefix, err := netip.ParsePrefix(network.CIDR); err == nil {
			hosts = append(hosts, prefix.Addr().Next().String())
		}
	}
	return slices.DeleteFunc(hosts, func(host string) bool { return host == "" })
}

// applyPKI gives its Secret no owner. Like the volumes, the CA must outlast a HostedControlPlane that is made anew.
func (p *pass) applyPKI(ctx context.Context) (err error) {
	p.pki, err = apply.Secret(ctx, p.client, p.owner, metav1.ObjectMeta{Namespace: p.hcp.Namespace, Name: kube.PKISecret}, func(data map[string][]byte) (err error) {
		issuer := pki.NewIssuer(data, p.hcp.Annotations[v1beta1.RenewCertificatesAnnotation], time.Now())
		issuer.CA("ca")
		issuer.Leaf("apiserver", "ca", pki.Identity{Name: kube.APIServer, Hosts: p.hosts()})
		issuer.Leaf("admin", "ca", pki.Identity{Name: "system:admin", Groups: []string{"system:masters"}})
		issuer.Leaf("controller-manager", "ca", pki.Identity{Name: "system:kube-controller-manager"})
		issuer.CA("front-proxy-ca")
		issuer.Leaf(kube.FrontProxyName, "front-proxy-ca", pki.Identity{Name: kube.FrontProxyName})
		issuer.SigningKey("service-account")
		data[kube.ControllerManagerKubeconfig], err = p.kubeconfigOf(data, "controller-manager", v1beta1.APIEndpoint{Host: kube.APIServer, Port: kube.Port})
		return errors.Join(err, issuer.Err())
	})
	return err
}

func (p *pass) applyKubeconfig(ctx context.Context) error {
	if p.endpoint.Host == "" || p.awaitsPKI() {
		return nil
	}
	_, err := apply.Secret(ctx, p.client, p.owner, p.make.Meta(naming.AdminKubeconfig), func(data map[string][]byte) (err error) {
		data[v1beta1.KubeconfigKey], err = p.kubeconfigOf(p.pki, "admin", p.endpoint)
		return err
	})
	if err == nil {
		p.kubeconfig = naming.AdminKubeconfig
	}
	return err
}

// awaitsPKI reports whether a restore has yet to replace the CA, so that a kubeconfig would not last.
func (p *pass) awaitsPKI() bool {
	managed := p.etcd.Spec.Managed
	return managed != nil && managed.Storage.RestoreFrom != nil && managed.Storage.RestoreFrom.ReusePKI && p.etcd.Status.ClusterID == ""
}

// kubeconfigOf names its entries for the control plane, so that those of several can be merged.
func (p *pass) kubeconfigOf(certificates map[string][]byte, user string, endpoint v1beta1.APIEndpoint) ([]byte, error) {
	pair, cluster := pki.Stored(certificates, user), p.hcp.Namespace
	name := user + "@" + cluster
	return clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{cluster: {Server: urlOf(endpoint), CertificateAuthorityData: pki.Stored(certificates, "ca").Cert}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {ClientCertificateData: pair.Cert, ClientKeyData: pair.Key}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: cluster, AuthInfo: name}},
		CurrentContext: name,
	})
}
