package restorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/etcdplan"
	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// chooseBundles names the chain's own backup, and then the newest whose bundle opens: the log may hold Secrets under a
// later key. A damaged one is passed over, since staging names any key that is then missing.
func chooseBundles(ctx context.Context, c chain.Chain, keys crypt.Keyring) (ids []string, _ error) {
	unsettled := func(err error) bool {
		return errors.Is(err, bundle.ErrNotFetched) || errors.Is(err, store.ErrUnavailable) || err != nil && ctx.Err() != nil
	}
	own, err := bundle.Open(ctx, c.Base, keys)
	if errors.Is(err, crypt.ErrNoKey) || unsettled(err) {
		return nil, reworded{err}
	} else if own != nil {
		ids = append(ids, c.Base.ID)
	}
	for _, m := range slices.Backward(c.Inventory.Snapshots) {
		if m.Bundle.Fingerprint != c.Base.Bundle.Fingerprint && m.TakenAt.After(c.Base.TakenAt) && len(c.Log.Segments) > 0 {
			if later, err := bundle.Open(ctx, m, keys); later != nil {
				return append(ids, m.ID), nil
			} else if unsettled(err) && !errors.Is(err, store.ErrNotFound) { // That one has been pruned since the listing.
				return nil, reworded{err}
			}
		}
	}
	return ids, nil
}

// openBundles gives all that a restore has chosen, or none.
func openBundles(ctx context.Context, from source, restore *etcdplan.Restore) (bundles []*bundle.Bundle, _ error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	for _, id := range restore.Bundles {
		m, err := from.Repository.Read(ctx, catalog.Ref{Cluster: restore.Cluster, ID: id})
		if err != nil {
			return nil, fmt.Errorf("the recovery bundle of backup %s: %w", id, err)
		}
		b, err := bundle.Open(ctx, m, from.Keys)
		if b == nil {
			return nil, reworded{cmp.Or(err, fmt.Errorf("backup %s no longer has a recovery bundle", id))}
		}
		bundles = append(bundles, b)
	}
	return bundles, nil
}

func (p *Pass) checkKeys(ctx context.Context, r *request, bundles []*bundle.Bundle) error {
	switch {
	case r.reusePKI && p.hcp == nil:
		return errors.New("reusePKI is for a HostedCluster, and this etcd has none")
	case r.reusePKI && len(bundles) == 0:
		return errors.New("reusePKI needs an undamaged recovery bundle, which only a HostedCluster's backups under an age or Key Vault key have")
	}
	_, err := p.atRest(ctx, bundles)
	return err
}

// atRest names the keys that the API server has, or will be given from the bundles.
func (p *Pass) atRest(ctx context.Context, bundles []*bundle.Bundle) ([]string, error) {
	if p.hcp == nil {
		return nil, nil
	}
	own, err := recovery.Read(ctx, p.Client.Finder(), p.Cluster)
	if err != nil || own == nil {
		return nil, errors.Join(pending("the control plane's keys are not in place"), err)
	}
	return recovery.KeyNames(append(slices.Clone(bundles), own)...)
}

func (p *Pass) installKeys(ctx context.Context, r *request) error {
	if p.hcp == nil || p.restore().Plan.Survivor != "" {
		return nil
	}
	from, err := p.open(ctx, r)
	if err != nil {
		return err
	}
	bundles, err := openBundles(ctx, from, p.restore())
	if err == nil {
		err = p.checkKeys(ctx, r, bundles)
	}
	if err == nil && r.reusePKI {
		err = recovery.ReusePKI(ctx, p.Client, p.hcp, bundles[0])
	}
	if err != nil {
		return err
	}
	return recovery.AddKeys(ctx, p.Client, p.hcp, bundles)
}
