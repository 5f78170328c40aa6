package restorer

import (
	"context"
	"errors"
	"slices"

	"github.com/hcp-holdfast/holdfast/control-plane-operator/recovery"
	"github.com/hcp-holdfast/holdfast/internal/engine/bundle"
	"github.com/hcp-holdfast/holdfast/internal/engine/chain"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// bundlesOf opens the chain's own bundle, and then the newest that opens: the log may hold Secrets under a later key.
// A damaged one is passed over, since staging names any key that is then missing. One that might open at another try
// never is: the API server must be given the keys that staging has counted on.
func bundlesOf(ctx context.Context, c chain.Chain, keys crypt.Keyring) (bundles []*bundle.Bundle, _ error) {
	unsettled := func(err error) bool {
		return errors.Is(err, bundle.ErrNotFetched) || errors.Is(err, store.ErrUnavailable) || err != nil && ctx.Err() != nil
	}
	own, err := bundle.Open(ctx, c.Base, keys)
	if errors.Is(err, crypt.ErrNoKey) || unsettled(err) {
		return nil, reworded{err}
	} else if own != nil {
		bundles = append(bundles, own)
	}
	for _, m := range slices.Backward(c.Inventory.Snapshots) {
		if m.Bundle.Fingerprint != c.Base.Bundle.Fingerprint && m.TakenAt.After(c.Base.TakenAt) && len(c.Log.Segments) > 0 {
			if later, err := bundle.Open(ctx, m, keys); later != nil {
				return append(bundles, later), nil
			} else if unsettled(err) && !errors.Is(err, store.ErrNotFound) { // That one has been pruned since the listing.
				return nil, reworded{err}
			}
		}
	}
	return bundles, nil
}

// bundles are those of the restore under way.
func (p *Pass) bundles(ctx context.Context, from source) ([]*bundle.Bundle, error) {
	restore := p.restore()
	if p.hcp == nil || restore.Plan.BackupID == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	c, err := chain.Pinned(ctx, from.Repository, restore.Cluster, string(restore.Plan.BackupID), restore.Plan.Revision)
	if err != nil {
		return nil, err
	}
	return bundlesOf(ctx, c, from.Keys)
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
	bundles, err := p.bundles(ctx, from)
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
