package hostedcontrolplane

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/kube"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/etcdtls"
	"github.com/hcp-holdfast/holdfast/internal/naming"
	"github.com/hcp-holdfast/holdfast/internal/pause"
	"github.com/hcp-holdfast/holdfast/internal/pki"
)

// etcdSpec fills in what a managed etcd takes from its control plane.
func etcdSpec(spec *v1beta1.HostedClusterSpec) v1beta1.EtcdSpec {
	spec = spec.DeepCopy()
	if managed := spec.Etcd.Managed; managed != nil {
		replicas := int32(1)
		if spec.ControllerAvailabilityPolicy == v1beta1.HighlyAvailable {
			replicas = 3
		}
		managed.Replicas = cmp.Or(managed.Replicas, &replicas)
		managed.ImageRepository, managed.PullSecret = cmp.Or(managed.ImageRepository, spec.ImageRepository), cmp.Or(managed.PullSecret, spec.PullSecret)
		if len(managed.NodeSelector) == 0 {
			managed.NodeSelector = spec.NodeSelector
		}
		if len(managed.Tolerations) == 0 {
			managed.Tolerations = spec.Tolerations
		}
	}
	return spec.Etcd
}

// stopping reports whether the spec asks for an etcd of no members.
func (p *pass) stopping() bool {
	managed := p.hcp.Spec.Etcd.Managed
	return managed != nil && managed.Replicas != nil && *managed.Replicas == 0
}

func (p *pass) applyEtcd(ctx context.Context) error {
	if held, err := p.holds(ctx, naming.EtcdCluster, &v1beta1.HCPEtcdCluster{}); held {
		return err
	}
	hcp, spec := p.hcp, etcdSpec(&p.hcp.Spec)
	wanted := &v1beta1.HCPEtcdCluster{ObjectMeta: p.make.Meta(naming.EtcdCluster), Spec: spec}
	wanted.Annotations = map[string]string{naming.ClusterAnnotation: cmp.Or(hcp.Annotations[naming.ClusterAnnotation], client.ObjectKeyFromObject(hcp).String())}
	if request := hcp.Annotations[v1beta1.RenewCertificatesAnnotation]; request != "" {
		wanted.Annotations[v1beta1.RenewCertificatesAnnotation] = request
	}
	etcd, err := apply.Edit(ctx, p.client, p.owner, wanted, func(etcd *v1beta1.HCPEtcdCluster) error {
		switch had := cmp.Or(hcp.Status.EtcdClusterID, v1beta1.Word(hcp.Annotations[naming.EtcdClusterIDAnnotation])); {
		case etcd.UID == "" && had != "":
			etcd.Annotations[naming.EtcdClusterIDAnnotation] = string(had)
		case p.paused:
			etcd.Spec = pause.Etcd(&etcd.Spec, &spec)
		case etcd.UID != "" && p.stopping() && len(p.apiServer.pods) > 0:
			// The API server stops first, while it can still finish its work.
		default:
			etcd.Spec = spec
			apply.Annotate(&etcd.ObjectMeta, naming.PolicyGroupAnnotation, hcp.Annotations[naming.PolicyGroupAnnotation])
		}
		return nil
	})
	if err == nil {
		p.etcd, p.held = etcd, p.paused && !equality.Semantic.DeepEqual(etcd.Spec, spec)
	}
	return err
}

// applyEtcdCredentials returns the Secret for the API server to mount. A running pod sees its files change, so an
// external etcd's are copied to it only once that etcd has accepted them.
func (p *pass) applyEtcdCredentials(ctx context.Context) (*corev1.Secret, error) {
	source := &corev1.Secret{}
	if err := p.client.Find(ctx, client.ObjectKey{Namespace: p.hcp.Namespace, Name: etcdaccess.ClientSecret(p.etcd)}, source); err != nil {
		return nil, fmt.Errorf("reading the etcd client Secret: %w", err)
	}
	if p.etcd.Spec.Managed != nil {
		return source, nil
	}
	layout := etcdtls.LayoutOf(source)
	wanted := etcdtls.ForClients(pki.Domain{Roots: source.Data[layout.CA], Client: pki.Pair{Cert: source.Data[layout.Cert], Key: source.Data[layout.Key]}}).Data
	return apply.Edit(ctx, p.client, p.owner, &corev1.Secret{ObjectMeta: p.make.Meta(kube.EtcdSecret)}, func(mounted *corev1.Secret) (err error) {
		if maps.EqualFunc(mounted.Data, wanted, slices.Equal) {
			return nil
		}
		config := member.Config{Endpoints: etcdaccess.Endpoints(p.etcd)}
		if config.TLS, err = etcdtls.Config(source); err == nil {
			_, err = config.Probe(ctx).Healthy()
		}
		if err != nil {
			return fmt.Errorf("the API server does not get the certificates in Secret %q: %w", source.Name, err)
		}
		mounted.Data = wanted
		return nil
	})
}
