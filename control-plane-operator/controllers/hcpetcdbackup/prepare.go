package hcpetcdbackup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	hyperv1 "github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/restorer"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/backup"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

// prepare reads everything that an attempt needs. It runs for each attempt, so changed keys and Secrets apply at once.
func (j *job) prepare(ctx context.Context) (req backup.Request, err error) {
	spec := j.request.Spec
	var planes hyperv1.HostedControlPlaneList
	if err := j.live.List(ctx, &planes, client.InNamespace(j.request.Namespace)); err != nil {
		return req, waiting(err)
	}
	if j.cluster, err = j.findCluster(ctx, planes.Items); err != nil {
		return req, err
	}
	if j.request.Labels[naming.RestoreLabel] == "" && restorer.Record(ctx, j.live, j.cluster).Restore.Holds() {
		return req, waiting(errors.New("the cluster is being restored"))
	}
	switch ready := meta.FindStatusCondition(j.cluster.Status.Conditions, hyperv1.Ready); {
	case j.cluster.Spec.Unmanaged == nil || j.cluster.Annotations[naming.ClusterAnnotation] == "":
	case ready == nil || ready.Reason == hyperv1.ClaimFailedReason || ready.Reason == hyperv1.StatusUnknownReason:
		return req, waiting(errors.New("it is not known yet whether this etcd serves another HostedCluster"))
	case ready.Reason == hyperv1.EtcdClaimedReason:
		return req, rejected(errors.New(ready.Message))
	}
	keys, err := j.encryption(ctx, planes.Items)
	if err != nil {
		return req, err
	}
	binding, err := destination.Bind(spec.Storage, keys)
	if err != nil {
		return req, rejected(err)
	}
	if req.Codec, err = destination.Codec(spec.Compression); err != nil {
		return req, rejected(err)
	}

	var secret corev1.Secret
	if err := j.live.Get(ctx, client.ObjectKey{Namespace: j.request.Namespace, Name: binding.SecretName()}, &secret); apierrors.IsNotFound(err) {
		return req, absent(fmt.Errorf("the credentials Secret %q is not in namespace %s", binding.SecretName(), j.request.Namespace))
	} else if err != nil {
		return req, waiting(err)
	}
	to, err := binding.Open(&secret, j.pod)
	if err != nil {
		return req, err
	}
	if req.Etcd, err = etcdaccess.Config(ctx, j.live, j.cluster); err != nil {
		return req, fmt.Errorf("%w: %w", member.ErrUnhealthy, err)
	}
	if req.Bundle, err = recovery.Read(ctx, j.live, j.cluster); err != nil {
		return req, waiting(err)
	}
	req.Repository, req.Lock = to.Repository, to.Lock
	req.Cluster, req.Source = string(j.cluster.UID), client.ObjectKeyFromObject(j.cluster).String()
	req.ID = catalog.NewID(j.request.CreationTimestamp.Time, string(j.request.UID))
	return req, nil
}

func (j *job) findCluster(ctx context.Context, planes []hyperv1.HostedControlPlane) (*hyperv1.HCPEtcdCluster, error) {
	var clusters hyperv1.HCPEtcdClusterList
	namespace, name := j.request.Namespace, j.request.Spec.EtcdClusterName
	if err := j.live.List(ctx, &clusters, client.InNamespace(namespace)); err != nil {
		return nil, waiting(err)
	}
	for _, plane := range planes {
		if !slices.ContainsFunc(clusters.Items, func(cluster hyperv1.HCPEtcdCluster) bool { return metav1.IsControlledBy(&cluster, &plane) }) {
			return nil, waiting(fmt.Errorf("HostedControlPlane %s has no HCPEtcdCluster yet", plane.Name))
		}
	}
	cluster, err := etcdaccess.Named(clusters.Items, namespace, name)
	if errors.Is(err, etcdaccess.ErrSeveral) {
		return nil, rejected(err)
	} else if err != nil {
		return nil, absent(rejected(err))
	}
	return cluster, nil
}

// encryption reads a cluster's keys where their owner writes them. The copies further down may lag behind.
func (j *job) encryption(ctx context.Context, planes []hyperv1.HostedControlPlane) (hyperv1.HCPEtcdBackupConfig, error) {
	i := slices.IndexFunc(planes, func(plane hyperv1.HostedControlPlane) bool { return metav1.IsControlledBy(j.cluster, &plane) })
	if i < 0 {
		return *j.cluster.Spec.BackupConfig(), nil
	}
	spec := planes[i].Spec
	if namespace, name, ok := strings.Cut(planes[i].Annotations[naming.ClusterAnnotation], "/"); ok {
		var hosted hyperv1.HostedCluster
		// A control plane whose HostedCluster is gone, and with it the right to look, can still be backed up.
		if err := j.live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &hosted); err == nil {
			spec = hosted.Spec
		} else if !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
			return hyperv1.HCPEtcdBackupConfig{}, waiting(err)
		}
	}
	return *spec.Etcd.BackupConfig(), nil
}
