package main

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/internal/fleet"
	"github.com/hcp-holdfast/holdfast/internal/metrics"
)

// serveFleetMetrics reports on every cluster from the cache, so that one scrape covers a fleet. A standby does too.
func serveFleetMetrics(from client.Reader) error {
	return ctrlmetrics.Registry.Register(metrics.Fleet(func() ([]fleet.Cluster, error) {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		var hosted v1beta1.HostedClusterList
		var etcds v1beta1.HCPEtcdClusterList
		if err := errors.Join(from.List(ctx, &hosted, client.UnsafeDisableDeepCopy), from.List(ctx, &etcds, client.UnsafeDisableDeepCopy)); err != nil {
			return nil, err
		}
		return fleet.Join(hosted.Items, etcds.Items, func(*v1beta1.HCPEtcdCluster) bool { return true }, time.Now()), nil
	}))
}
