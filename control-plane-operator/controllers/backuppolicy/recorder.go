package backuppolicy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hcp-holdfast/holdfast/api/hypershift/v1beta1"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recorders"
	"github.com/hcp-holdfast/holdfast/internal/apply"
	"github.com/hcp-holdfast/holdfast/internal/destination"
	"github.com/hcp-holdfast/holdfast/internal/engine/member"
	"github.com/hcp-holdfast/holdfast/internal/engine/record"
	"github.com/hcp-holdfast/holdfast/internal/etcdaccess"
)

const flushTimeout = 10 * time.Second

// keeper is what passes from one reconcile of a cluster to the next. All of it can be had again from the store.
type keeper struct {
	uid     types.UID
	running *recorders.Running

	// to is the store as it was last opened, at opened, from a spec and credentials with these hashes.
	to                       destination.Destination
	credentials              map[string][]byte
	opened                   time.Time
	specHash, credentialHash string
	survey                   survey
	// identities are the files of private keys, to which one was last added at keysChanged.
	identities  map[string][]byte
	keysChanged time.Time
	// foldFailed is the snapshot from which a fold has failed.
	foldFailed string
	removedJob types.UID
	// refused is the outcome of a Job that could not be made, until it is in the status.
	refused *ending

	// stopping guards the rest, which the operator's exit uses too.
	stopping sync.Mutex
	recorder *record.Recorder
	cancel   context.CancelFunc
	// route is what the recorder leads from and to.
	route   string
	started time.Time
}

// open keeps the clients while nothing changes, and with them their sessions with the cloud. After a change of spec that
// does not work there are none, since the old may protect less than the cluster now asks.
func (p *pass) open(ctx context.Context) error {
	encryption := *p.cluster.Spec.BackupConfig()
	if hash := apply.Hash(p.policy.Storage) + apply.Hash(encryption); hash != p.specHash {
		p.to, p.specHash, p.credentialHash = destination.Destination{}, hash, ""
	}
	binding, err := destination.Bind(p.policy.Storage, encryption)
	if err != nil {
		return err
	}
	var secret corev1.Secret
	if err := p.client.Find(ctx, client.ObjectKey{Namespace: p.cluster.Namespace, Name: binding.SecretName()}, &secret); err != nil {
		return fmt.Errorf("reading the store's credentials: %w", err)
	}
	if hash := apply.Hash(secret.Data); hash != p.credentialHash {
		to, err := binding.Open(&secret, p.Pod)
		if err != nil {
			return err
		}
		p.to, p.credentials, p.credentialHash, p.opened = to, secret.Data, hash, p.now
	}
	if url := p.repository(); url != p.status.Repository || p.status.Cluster != v1beta1.Word(p.uid) {
		p.status = outlasting(p.status)
		p.status.Repository, p.status.Cluster = url, v1beta1.Word(p.uid)
	}
	return nil
}

// repository is the URL of the store, or empty if it is not open.
func (k *keeper) repository() string {
	if k.to.Repository.Store == nil {
		return ""
	}
	return k.to.Repository.Store.URL("")
}

func readiness(cluster *v1beta1.HCPEtcdCluster) metav1.Condition {
	return *cmp.Or(meta.FindStatusCondition(cluster.Status.Conditions, v1beta1.Ready), &metav1.Condition{})
}

func (p *pass) runRecorder(ctx context.Context) {
	var route string
	if p.logging() && p.repository() != "" && readiness(p.cluster).Reason != v1beta1.EtcdClaimedReason {
		route = fmt.Sprint(etcdaccess.Endpoints(p.cluster), p.repository())
	}
	if route != p.route {
		p.stopRecorder(ctx)
		p.route = route
	}
	if route == "" {
		return
	}
	compression, _ := destination.Codec(p.policy.Compression) // The API admits no other names.
	settings := record.Settings{
		Repository: p.to.Repository, Lock: p.to.Lock, Codec: compression,
		Interval: time.Duration(p.policy.ChangeLog.IntervalSeconds) * time.Second, MemoryLimit: int(p.policy.ChangeLog.MemoryLimit.Value()),
	}
	p.stopping.Lock()
	defer p.stopping.Unlock()
	if p.cancel != nil {
		p.recorder.Configure(settings)
		return
	}
	p.recorder, p.started = record.New(string(p.uid), p.connector(client.ObjectKeyFromObject(p.cluster)), settings), p.now
	ctx, p.cancel = context.WithCancel(context.WithoutCancel(ctx))
	p.running.Set(p.uid, p.repository(), p.recorder)
	go p.recorder.Run(ctx)
	go p.announce(ctx, p.recorder, p.cluster.DeepCopy())
}

// connector leads only to an etcd that has been seen to be this cluster's own.
func (r *reconciler) connector(key client.ObjectKey) func(context.Context) (member.Config, error) {
	return func(ctx context.Context) (member.Config, error) {
		cluster := &v1beta1.HCPEtcdCluster{}
		if err := r.client.Get(ctx, key, cluster); err != nil {
			return member.Config{}, err
		}
		if ready := readiness(cluster); cluster.DeletionTimestamp == nil && (ready.Status != metav1.ConditionTrue || ready.ObservedGeneration != cluster.Generation) {
			return member.Config{}, errors.New("its HCPEtcdCluster is not Ready")
		}
		config, err := etcdaccess.Config(ctx, r.client.Finder(), cluster)
		// Ready stands still during a deletion.
		if err == nil && cluster.DeletionTimestamp != nil && slices.ContainsFunc(config.Probe(ctx), func(m member.Member) bool {
			return m.ClusterID != 0 && etcdplan.Hex(m.ClusterID) != string(cluster.Status.ClusterID)
		}) {
			err = errors.New("its endpoints lead to another etcd than before")
		}
		return config, err
	}
}

// announce logs each new timeline, and has it get its snapshot at once.
func (r *reconciler) announce(ctx context.Context, recorder *record.Recorder, cluster *v1beta1.HCPEtcdCluster) {
	for last := (record.State{}); ctx.Err() == nil; {
		state, err := recorder.Await(ctx, func(s record.State) bool {
			return s.Timeline.ID != last.Timeline.ID || (s.EtcdErr == nil) != (last.EtcdErr == nil) || (s.StoreErr == nil) != (last.StoreErr == nil)
		})
		if last = state; err == nil {
			ctrl.LoggerFrom(ctx).Info("Recording", "timeline", state.Timeline.ID, "cause", state.Timeline.Cause, "revision", state.Stored, "fault", errors.Join(state.EtcdErr, state.StoreErr))
			select {
			case r.news <- event.GenericEvent{Object: cluster}:
			case <-ctx.Done():
			}
		}
	}
}

// stopRecorder stores what the recorder holds, if it can. The next one finds the rest in etcd.
func (k *keeper) stopRecorder(ctx context.Context) {
	k.stopping.Lock()
	defer k.stopping.Unlock()
	if k.cancel == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	if err := k.recorder.Flush(ctx, true); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Stopping the recorder")
	}
	k.running.Set(k.uid, "", nil)
	k.cancel()
	k.cancel = nil
}

// recording is the recorder's state, or zero if there is none.
func (k *keeper) recording() record.State {
	if k.route == "" {
		return record.State{}
	}
	return k.recorder.State()
}
