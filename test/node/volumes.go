package node

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/wait"
)

const storageClass = "directories"

// provideVolumes stands in for a storage driver: each claim of the default class gets a directory, and any size that
// it asks for. What fails is tried again.
func (n *Node) provideVolumes(ctx context.Context) error {
	go wait.UntilWithContext(ctx, func(ctx context.Context) {
		var claims corev1.PersistentVolumeClaimList
		_ = n.Client.List(ctx, &claims)
		for _, claim := range claims.Items {
			switch wanted := claim.Spec.Resources.Requests; {
			case *claim.Spec.StorageClassName != storageClass:
			case claim.Status.Phase == corev1.ClaimPending:
				_ = n.provision(ctx, &claim)
			case claim.Status.Capacity.Storage().Cmp(*wanted.Storage()) < 0:
				claim.Status.Capacity = wanted
				_ = n.Client.Status().Update(ctx, &claim)
			}
		}
	}, 300*time.Millisecond)
	return n.Client.Create(ctx, &storagev1.StorageClass{
		Name: storageClass, Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"},
		Provisioner: "example.com/directories", AllowVolumeExpansion: new(true),
	})
}

// VolumeDir is where a claim's files are.
func (n *Node) VolumeDir(claim *corev1.PersistentVolumeClaim) string {
	return filepath.Join(n.dir, "volumes", string(claim.UID))
}

func (n *Node) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	dir := n.VolumeDir(claim)
	if err := errors.Join(os.MkdirAll(dir, 0o777), os.Chmod(dir, 0o777)); err != nil {
		return err
	}
	return n.Client.Create(ctx, &corev1.PersistentVolume{Name: string(claim.UID), Spec: corev1.PersistentVolumeSpec{
		StorageClassName: storageClass, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests,
		ClaimRef:               &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: dir}},
	}})
}
