package hcpetcdbackup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
)

// prepare reads everything that an attempt needs. It runs for each attempt, so changed keys and Secrets apply at once.
func (j *job) prepare(ctx context.Context) (req backup.Request, err error) {
	spec := j.request.Spec
	if j.cluster, err = j.findCluster(ctx); err != nil {
		return req, err
	}
	binding, err := destination.Bind(spec.Storage, j.cluster.Spec.Unmanaged.Backup)
	if err != nil {
		return req, rejected(err)
	}
	if req.Codec, err = codec.Named(cmp.Or(string(spec.Compression), codec.Zstd.Name)); err != nil {
		return req, rejected(err)
	}

	var secret corev1.Secret
	if err := j.live.Get(ctx, client.ObjectKey{Namespace: j.request.Namespace, Name: binding.SecretName()}, &secret); apierrors.IsNotFound(err) {
		return req, absent(fmt.Errorf("the credentials Secret %q is not in namespace %s", binding.SecretName(), j.request.Namespace))
	} else if err != nil {
		return req, waiting(err)
	}
	to, err := binding.Open(&secret)
	if err != nil {
		return req, err
	}
	if req.Etcd, err = etcdaccess.Config(ctx, j.live, j.cluster); err != nil {
		return req, fmt.Errorf("%w: %w", member.ErrUnhealthy, err)
	}
	req.Repository, req.Lock = to.Repository, to.Lock
	req.Cluster, req.Source = string(j.cluster.UID), client.ObjectKeyFromObject(j.cluster).String()
	req.ID = catalog.NewID(j.request.CreationTimestamp.Time, string(j.request.UID))
	return req, nil
}

func (j *job) findCluster(ctx context.Context) (*hyperv1.HCPEtcdCluster, error) {
	var clusters hyperv1.HCPEtcdClusterList
	var planes hyperv1.HostedControlPlaneList
	namespace, name := j.request.Namespace, j.request.Spec.EtcdClusterName
	if err := errors.Join(j.live.List(ctx, &planes, client.InNamespace(namespace)), j.live.List(ctx, &clusters, client.InNamespace(namespace))); err != nil {
		return nil, waiting(err)
	}
	if err := checkSettled(planes.Items, clusters.Items); err != nil {
		return nil, waiting(err)
	}
	names := make([]string, len(clusters.Items))
	for i, cluster := range clusters.Items {
		if names[i] = cluster.Name; cluster.Name == name || name == "" && len(clusters.Items) == 1 {
			return &cluster, nil
		}
	}
	switch {
	case len(names) == 0:
		return nil, absent(rejected(fmt.Errorf("namespace %s has no HCPEtcdCluster", namespace)))
	case name == "":
		return nil, rejected(fmt.Errorf("namespace %s has several HCPEtcdClusters: set spec.etcdClusterName to one of %s", namespace, strings.Join(names, ", ")))
	}
	return nil, absent(rejected(fmt.Errorf("namespace %s has no HCPEtcdCluster %q, only %s", namespace, name, strings.Join(names, ", "))))
}

// checkSettled keeps a backup from overtaking a new key on its way from a HostedControlPlane to its HCPEtcdCluster.
func checkSettled(planes []hyperv1.HostedControlPlane, clusters []hyperv1.HCPEtcdCluster) error {
	for _, plane := range planes {
		settled := false
		for _, cluster := range clusters {
			settled = settled || metav1.IsControlledBy(&cluster, &plane) &&
				equality.Semantic.DeepEqual(cluster.Spec.Unmanaged.Backup, plane.Spec.Etcd.Unmanaged.Backup)
		}
		if !settled {
			return fmt.Errorf("HostedControlPlane %s has not yet passed its backup settings to its HCPEtcdCluster", plane.Name)
		}
	}
	return nil
}
