package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/naming"
)

func (r *reconciler) observeExternal(ctx context.Context, cluster *v1beta1.HCPEtcdCluster) (found findings) {
	config, err := etcdaccess.Config(ctx, r.client.Live, cluster)
	if err != nil {
		found.reason, found.message = v1beta1.ClientSecretUnusableReason, err.Error()
		return found
	}
	found.status.CertificatesExpiryTime = &metav1.Time{Time: config.TLS.Certificates[0].Leaf.NotAfter}
	config.Patient, config.Timeout = true, probeTimeout
	survey := config.Probe(ctx)
	for _, probe := range survey {
		found.add(probe.Endpoint, probe)
	}
	switch healthy, err := survey.Healthy(); {
	case errors.Is(err, member.ErrMixedClusters):
		found.mismatch(err.Error())
	case err != nil:
		found.reason, found.message = v1beta1.QuorumUnavailableReason, err.Error()
	default:
		found.quorum(healthy[0].ClusterID)
		found.whole = len(healthy) == len(survey)
		if claimant := cluster.Annotations[naming.ClusterAnnotation]; claimant != "" {
			found.claim(ctx, member.Admin{Config: config, Endpoint: healthy[0].Endpoint}, claimant)
		}
	}
	return found
}

func (f *findings) claim(ctx context.Context, admin member.Admin, claimant string) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if holder, err := admin.Claim(ctx, naming.EtcdClaimKey, claimant); err != nil {
		f.reason, f.message = v1beta1.ClaimFailedReason, fmt.Sprintf("cannot read or write the key %s: %v", naming.EtcdClaimKey, err)
	} else if holder != claimant {
		f.reason = v1beta1.EtcdClaimedReason
		f.message = fmt.Sprintf("this etcd serves the HostedCluster %.320q, and cannot serve two: if that one is gone for good, delete the key %s", holder, naming.EtcdClaimKey)
	}
}
