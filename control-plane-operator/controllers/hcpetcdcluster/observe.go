package hcpetcdcluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/manifests/etcd"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
	"github.com/hcp-holdfast/holdfast/internal/launcher"
	"github.com/hcp-holdfast/holdfast/internal/podspec"
	"github.com/hcp-holdfast/holdfast/internal/volume"
)

const probeTimeout = 3 * time.Second

func (p *pass) readParts(ctx context.Context) error {
	var pods corev1.PodList
	var claims corev1.PersistentVolumeClaimList
	inside := client.InNamespace(p.make.Namespace)
	if err := errors.Join(p.client.List(ctx, &pods, inside, client.MatchingLabels(p.make.Selector())), p.client.List(ctx, &claims, inside)); err != nil {
		return err
	}
	for ordinal := range etcdplan.MaxMembers {
		if i := slices.IndexFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Name == p.make.Pod(ordinal) }); i >= 0 {
			p.pods[ordinal] = &pods.Items[i]
		}
		if i := slices.IndexFunc(claims.Items, func(claim corev1.PersistentVolumeClaim) bool { return claim.Name == p.make.Claim(ordinal) }); i >= 0 {
			p.claims[ordinal] = &claims.Items[i]
		}
	}
	p.access = etcdaccess.OfPods(p.cluster, p.access, pods.Items)
	p.access.Timeout = probeTimeout
	return nil
}

// observe fills in the view's members, and their seats if there is quorum.
func (p *pass) observe(ctx context.Context) {
	p.view.Members = make([]etcdplan.Member, etcdplan.MaxMembers)
	var probes sync.WaitGroup
	for ordinal := range p.view.Members {
		probes.Go(func() { p.view.Members[ordinal] = p.observeMember(ctx, ordinal) })
	}
	probes.Wait()

	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	for _, source := range p.view.Where(func(m etcdplan.Member) bool { return m.Probe.Err == nil }) {
		seats, err := p.admin(source).Seats(ctx)
		if err != nil {
			p.view.Members[source.Ordinal].Probe.Err = fmt.Errorf("listing the members: %w", err)
			continue
		}
		for _, seat := range seats {
			if i := slices.IndexFunc(p.view.Members, func(m etcdplan.Member) bool { return p.make.PeerURL(m.Ordinal) == seat.PeerURL }); i >= 0 {
				p.view.Members[i].Seat = seat
			} else {
				p.view.Strangers = append(p.view.Strangers, seat.PeerURL)
			}
		}
		return
	}
}

func (p *pass) observeMember(ctx context.Context, ordinal int) etcdplan.Member {
	m := etcdplan.Member{Name: p.make.Pod(ordinal), Ordinal: ordinal, Pod: describePod(p.pods[ordinal])}
	if m.Pod.Obstacle != "" {
		m.Probe.Err = errors.New(m.Pod.Obstacle)
		return m
	}
	only := p.access
	only.Endpoints = []string{p.admin(m).Endpoint}
	if m.Probe = only.Probe(ctx)[0]; m.Probe.ID != 0 {
		return m
	}
	m.Distrusts = strings.Contains(m.Probe.Err.Error(), "tls: ") // gRPC keeps only the text.
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if report, err := launcher.Ask(ctx, p.access.HTTP(), p.launcherURL(m)); err == nil && report.Name == m.Name {
		m.Waiting, m.Empty, m.Probe.Err = true, report.Empty, errors.New("etcd has exited: see the pod's log")
		if m.Empty {
			m.Probe.Err = errors.New("it has no data")
		}
	}
	return m
}

func describePod(pod *corev1.Pod) etcdplan.Pod {
	switch {
	case pod == nil:
		return etcdplan.Pod{Obstacle: "it has no pod"}
	case pod.DeletionTimestamp != nil:
		return etcdplan.Pod{Exists: true, Terminating: true, Obstacle: "its pod is being deleted"}
	}
	return etcdplan.Pod{
		Exists: true, Placed: pod.Status.PodIP != "", Serving: podspec.Ready(pod), Obstacle: podspec.Obstacle(pod),
		Unpulled: podspec.Unpulled(pod), Generation: volume.Generation(pod.Annotations[etcd.GenerationAnnotation]),
		Crashing: slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses), func(c corev1.ContainerStatus) bool {
			return c.RestartCount >= 3 && c.LastTerminationState.Terminated != nil && time.Since(c.LastTerminationState.Terminated.FinishedAt.Time) < 10*time.Minute
		}),
	}
}

// markOutdated takes the revision of the template that the API server has accepted.
func (p *pass) markOutdated(revision string) {
	for ordinal, pod := range p.pods {
		p.view.Members[ordinal].Pod.Outdated = pod != nil && pod.Annotations[etcd.RevisionAnnotation] != revision
	}
}

func (p *pass) admin(m etcdplan.Member) member.Admin {
	return member.Admin{Config: p.access, Endpoint: p.make.URL(m.Name, int32(p.make.Spec.Ports.Client))}
}

func (p *pass) launcherURL(m etcdplan.Member) string {
	return p.make.URL(m.Name, int32(p.make.Spec.Ports.Metrics))
}
